package graph

import "github.com/cqlgen/cqlgen/expr"

// Top holds the rows of one instant t until a timer at t + 1, and then passes them on in order. The
// windows that a timer closes at D have the time D - 1, so their rows are not delayed.
type Top struct {
	// Order sorts the rows, stably. It is evaluated as each arrives.
	Order []SortKey
	// Limit, unless 0, keeps the first so many.
	Limit int64
}

// Distinct passes a row on, unless one with its key passed less than Within before.
type Distinct struct {
	// Keys cannot overflow. NULL is a key like any other, and -0 is the key 0.
	Keys   []expr.Expr
	Within int64
}

// Without passes each left row on by a timer at its time + Within, unless a right row cancels it
// first. Rows that are due together come in the order that they arrived.
type Without struct {
	// Keys are indexed by expr.Side, and are like those of a JoinSide. A right row cancels each
	// waiting row that has its key and meets Condition. A left row with a NULL key is never cancelled.
	Keys [2][]expr.Expr
	// Condition may be nil. Where it overflows there is a reject, and the left row goes on waiting.
	Condition expr.Expr
	Within    int64
}

// Name implements Operator.
func (*Top) Name() string { return "Top" }

// Name implements Operator.
func (*Distinct) Name() string { return "Distinct" }

// Name implements Operator.
func (*Without) Name() string { return "Without" }
