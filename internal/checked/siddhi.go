package checked

import (
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
)

// SiddhiQuery is what a query has if it is written in SiddhiQL. Of the rest of its Query, only
// Position, Into and Origins are set.
//
// In a partition, every row that it reads has the instance key as one more column, the last.
type SiddhiQuery struct {
	// Partition is nil outside a partition.
	Partition *Partition
	// From has the streams that it reads, each once.
	From []*Stream
	// Sources has one stream or the two sides of a join, unless there is a Pattern.
	Sources []SiddhiSource
	// On is the condition of a join, or nil.
	On      expr.Expr
	Pattern *Pattern
	// MatchKey is the instance key of a match, or outside a partition, a constant.
	MatchKey expr.Expr
	// Selector reads the rows, pairs or matches. Its Items fill the columns of Into.
	Selector graph.Selector
}

// SiddhiSource is a stream with what its events pass through.
type SiddhiSource struct {
	Stream *Stream
	// Filter comes ahead of the window, and may be nil. It reads the left row, also in a join.
	Filter expr.Expr
	// Window is nil if there is none.
	Window          *graph.Retention
	Triggers, Outer bool
	Origin          graph.Origin
}

// Partition says which instances get the events of the streams that its queries read.
type Partition struct {
	// Key is the column that names the instance.
	Key graph.Column
	// Routes are only for the streams that give the partition its instances.
	Routes []Route
	// Inner has the streams that stay within an instance. Their Columns end with Key.
	Inner map[*Stream]bool
	// Broadcasts is set if a query reads a stream that has no Route and is not inner.
	Broadcasts bool
}

// Route sends the events of a stream that meet Condition to the instance Key.
type Route struct {
	Stream         *Stream
	Condition, Key expr.Expr
	Origin         graph.Origin
}
