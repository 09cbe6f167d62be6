package frontend

import (
	"github.com/cqlgen/cqlgen/diag"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
)

// refuseClocksInPairs reports the joins whose aggregates depend on a clock. A pair is computed again
// when it leaves, so another value would be taken out of them than was put in.
func refuseClocksInPairs(g *graph.Graph, reporter *diag.Reporter) {
	for _, n := range g.Nodes {
		join, isJoin := n.Op.(*graph.WindowJoin)
		if !isJoin || len(join.Calls) == 0 || join.Departure() == graph.Never {
			continue
		}
		if exprs.Calls(append(join.Inputs(), join.Condition), expr.EventTime, expr.WallClock) {
			reporter.Errorf(spanOfLine(reporter.Source(), n.Origin.Line),
				"reading the time in the conditions, keys or aggregates of a join that aggregates is not supported").
				Hintf("store the time in an attribute with an earlier query, and use that")
		}
	}
}

func spanOfLine(source *diag.Source, line int) diag.Span {
	start := 0
	for source.Line(start) < line {
		start++
	}
	return diag.Span{Start: start, End: source.LineEnd(start)}
}
