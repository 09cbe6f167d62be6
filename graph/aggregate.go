package graph

import "github.com/cqlgen/cqlgen/expr"

// Aggregate keeps a window for each group, and yields one row whenever one closes with events in it.
//
// Only Items can overflow, so an event is never half added: a Map ahead computes whatever else could.
type Aggregate struct {
	Window ClosingWindow
	// Keys tell the groups apart. NULL is a key like any other, and -0 is the key 0.
	Keys  []expr.Expr
	Calls []AggregateCall
	// Items are the result's columns. In place of columns they read expr.GroupKey,
	// expr.AggregateResult and expr.WindowBound.
	Items []expr.Expr
}

// WindowKind says when a window closes.
type WindowKind string

// The kinds of window that close.
const (
	// TupleWindow closes when it holds Size events, then drops the oldest Advance of them.
	TupleWindow WindowKind = "TUPLEWINDOW"
	// TimeWindow closes Size after its oldest event, then drops the events of its first Advance.
	TimeWindow WindowKind = "TIMEWINDOW"
	// RangeWindow covers [k·Advance, k·Advance + Size) for every integer k.
	RangeWindow WindowKind = "RANGE"
	// BatchWindow runs from an event that meets Open to one that meets Close, both included.
	BatchWindow WindowKind = "BATCHWINDOW"
	// SessionWindow runs from an event until Size after its last one. Advance equals Size.
	SessionWindow WindowKind = "SESSIONWINDOW"
)

// ClosingWindow is the window of an Aggregate.
type ClosingWindow struct {
	Kind WindowKind
	// Size and Advance count events or milliseconds. Advance is at most Size.
	Size, Advance int64
	// Open and Close are the conditions of a BatchWindow.
	Open, Close expr.Expr
	// Calendar is nil, or says what the sizes of a RangeWindow count in place of milliseconds.
	Calendar *Calendar
}

// AggregateFunc names an aggregate by the state that it needs.
type AggregateFunc string

// The aggregates. All but CountRows, First and Last skip NULL. Over no values the counts are 0 and
// the others NULL.
const (
	// CountRows has no argument.
	CountRows     AggregateFunc = "count_rows"
	Count         AggregateFunc = "count"
	CountDistinct AggregateFunc = "countdistinct"
	// Sum, Avg and StdDev take a BigInt or a Double, and add exactly.
	Sum    AggregateFunc = "sum"
	Avg    AggregateFunc = "avg"
	StdDev AggregateFunc = "stddev"
	Min    AggregateFunc = "min"
	Max    AggregateFunc = "max"
	First  AggregateFunc = "firstval"
	Last   AggregateFunc = "lastval"
)

// AggregateCall is one aggregate of a window. No two of an Aggregate's calls are the same.
type AggregateCall struct {
	Func AggregateFunc
	Arg  expr.Expr
	// Name is a short description fit for naming a field, such as "sum_cost". It need not be unique.
	Name string
}
