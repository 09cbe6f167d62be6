package checked

import (
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
)

// Rolling is how a query makes results from deliveries: it has a window without a step, or it
// aggregates with none. Such a query has no Grouping and no Having.
type Rolling struct {
	// Window takes the rows that FROM yields and the query's Where keeps. It lacks its Items, which
	// are the query's.
	Window graph.Window
	// OfJoin is set if the Selector is that of the query's WindowJoin, which makes the deliveries.
	OfJoin bool
}

// Prefilter drops events of a source before any window has them.
type Prefilter struct {
	// Condition reads only that source, on whatever side.
	Condition expr.Expr
	Origin    graph.Origin
}
