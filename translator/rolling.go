package translator

import (
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
)

// from returns the events of one of the query's streams that pass its prefilter.
func (q *query) from(index int) feed {
	events, prefilter := q.read(q.From[index]), q.Prefilters[index]
	return q.filter(events, renamed(prefilter.Condition, events.node.Schema.Columns), "prefilter", prefilter.Origin)
}

// rolling makes the results of a query from its deliveries.
func (q *query) rolling(selected projection) feed {
	op := q.Rolling.Window
	op.Items = selected.items
	var input feed
	switch {
	case q.Rolling.OfJoin:
		return q.windowJoin(op.Selector, selected.columns)
	case q.PairsRows():
		input = q.rows(hoistColumns(&op), "values", q.Origins.Select)
	default:
		input = q.events()
	}
	return q.node(&op, q.schema(selected.columns), "window", q.Origins.Grouping, input)
}

// hoistColumns makes op read one row, and returns how to compute that row from a pair.
func hoistColumns(op *graph.Window) projection {
	h := newHoister()
	r := &op.Retention
	r.Partition, r.At = exprs.RewriteAll(r.Partition, h.attribute), exprs.Rewrite(r.At, h.attribute)
	if len(r.Order) > 0 {
		r.Order = []graph.SortKey{{Value: exprs.Rewrite(r.Order[0].Value, h.attribute)}}
	}
	op.Selector = rewriteSelector(op.Selector, h.attribute)
	return h.row()
}

// windowJoin opens the side that does not trigger first, so that in a self-join an event meets itself.
func (q *query) windowJoin(selector graph.Selector, columns []graph.Column) feed {
	op := *q.Join.Windows
	op.Selector, op.Where = selector, q.Where
	var inputs [2]feed
	if op.Sides[expr.Right].Triggers {
		inputs[expr.Left], inputs[expr.Right] = q.from(0), q.from(1)
	} else {
		inputs[expr.Right], inputs[expr.Left] = q.from(1), q.from(0)
	}
	return q.node(&op, q.schema(columns), "join", q.Origins.Join, inputs[:]...)
}

func (q *query) combine(p projection) feed {
	var inputs []feed
	for i := range q.From {
		inputs = append(inputs, q.from(i))
	}
	op := &graph.Combine{Keys: q.Combine, Pairing: graph.Pairing{Condition: q.Where, Items: p.items}}
	return q.node(op, q.schema(p.columns), "combine", q.Origins.From, inputs...)
}
