package translator

import (
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/checked"
)

func (q *query) pattern(*checked.Pattern, []feed, projection, graph.Origin) feed {
	panic("translator: the analyzer refuses patterns")
}
