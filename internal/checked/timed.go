package checked

import (
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
)

// Without keeps the events of the first stream of From that none of the second follows in time.
type Without struct {
	// Condition reads both streams, and the rest of the query only the first.
	Condition expr.Expr
	Within    int64
}

// Distinct drops repeats among the rows that Where keeps. Its keys may overflow.
type Distinct struct {
	Keys   []expr.Expr
	Within int64
}

// Top orders the results that Having keeps, and reads its Columns.
type Top struct {
	graph.Top
	Origin graph.Origin
}
