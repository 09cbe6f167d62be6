package checked

import (
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
)

// Pattern is a pattern or a sequence. Its filters read the arriving event as the left row. They
// and its query's select list read Recalls as the right row, and the latter reads the instance key
// as expr.GroupKey 0.
type Pattern struct {
	IsSequence bool
	Stages     []Stage
	// Everys are in the order that they end, inner ones first.
	Everys []Every
	// Lifetime is as in the graph.
	Lifetime int64
	Recalls  []Recall
}

// Stage is a step with its count, or two steps joined by and or or.
type Stage struct {
	Steps    []*Step
	Either   bool
	Min, Max int
}

// Step waits for an event of one of the query's streams, or for there to be none.
type Step struct {
	Name   string
	Input  int
	Filter expr.Expr
	Absent bool
	For    int64
}

// Every covers the stages from First to Last.
type Every struct{ First, Last int }

// Recall is a value of one of the events that a step has taken. It is NULL if there is no such event.
type Recall struct {
	Step *Step
	// Index counts from the step's first event, or back from its last.
	Index    int
	FromLast bool
	// Column indexes the event's columns, or is Presence.
	Column int
	// Slot describes the value.
	Slot graph.Column
}

// Presence is the Column of a Recall that is TRUE if there is such an event.
const Presence = -1
