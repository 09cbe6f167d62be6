package cql

import (
	"math"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/plan"
)

// ranking returns the ORDER BY and LIMIT that the query has.
func (q *query) ranking() (clauses []ast.Node) {
	if q.syntax.Order != nil {
		clauses = append(clauses, q.syntax.Order)
	}
	if q.syntax.Limit != nil {
		clauses = append(clauses, q.syntax.Limit)
	}
	return clauses
}

// checkTop checks ORDER BY and LIMIT under a window that closes. They see what HAVING sees.
func (h *having) checkTop(c check.Checker) {
	clauses := h.query.ranking()
	if len(clauses) == 0 {
		return
	}
	if h.query.grouping == nil && h.query.distinctWindow == nil {
		if !h.query.mayAggregate {
			h.query.shapef(clauses[0].Place(), "ORDER BY and LIMIT need a query that aggregates, since they act on the groups of a window").
				Hintf("add GROUP BY and an aggregate, or sort single events under a window such as [RANGE 1 MINUTE BATCH]")
		}
		return
	}
	h.top, h.query.places.top = &plan.TopN{}, h.query.Locate(h.query.syntax, h.query.into.Name, clauses...)
	if order := h.query.syntax.Order; order != nil && len(order.Keys) > check.MaxWidth {
		h.query.failf(order.Span, "ORDER BY has too many keys: the limit is %d", check.MaxWidth)
	} else if order != nil {
		h.clause = "ORDER BY"
		for _, key := range order.Keys {
			h.query.refusePosition(key)
			h.top.Order = append(h.top.Order, graph.SortKey{Value: c.Value(key.Value), Descending: key.Descending})
		}
	}
	if limit := h.query.syntax.Limit; limit != nil {
		h.top.Limit = h.query.count(limit.Count, "LIMIT", math.MaxInt32)
	}
	if h.query.distinctWindow != nil {
		return
	}
	if w := h.query.grouping.window; w != nil && !w.closesByTimer() {
		h.breakTiesByKey()
	} else if h.query.syntax.Group == nil {
		report := h.query.misleadf
		if h.query.syntax.Limit == nil && len(h.top.Order) > 0 && !h.top.Order[0].Descending && h.query.lineageOf(h.top.Order[0].Value).isTime {
			// Windows come in that order anyway.
			report = h.query.warnf
		}
		report(clauses[0].Place(), "%s has no effect, since without GROUP BY each window yields one row", h.query.Quote(clauses[0])).
			Hintf("it acts on the groups that close at one instant, and never ends a stream")
	}
}

func (q *query) refusePosition(key *ast.SortKey) {
	if _, isNumber := key.Value.(*ast.Number); isNumber {
		q.Errorf(key.Value.Place(), "ORDER BY %s sorts by a constant, not by a column's position", q.Quote(key.Value)).
			Hintf("name the column or repeat its expression")
	}
}

// breakTiesByKey is for windows that events close. Those that timers close come by key already.
func (h *having) breakTiesByKey() {
	for _, key := range h.query.grouping.group.KeyColumns {
		h.top.Order = append(h.top.Order, graph.SortKey{Value: h.column(key, key.Name)})
	}
}
