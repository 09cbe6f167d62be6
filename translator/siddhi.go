package translator

import (
	"slices"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/checked"
	"github.com/cqlgen/cqlgen/internal/exprs"
)

// siddhiQuery builds the nodes of a query in SiddhiQL.
type siddhiQuery struct {
	*query
	*checked.SiddhiQuery
}

func (q siddhiQuery) translate() {
	var rows feed
	switch {
	case q.Pattern != nil:
		rows = q.matches()
	case len(q.Sources) == 2:
		rows = q.pairs()
	default:
		rows = q.selected(q.source(0, "filter"), q.Sources[0].Window, q.Selector)
	}
	if q.Partition != nil && q.Partition.Inner[q.Into] {
		q.writeInner(rows)
	} else {
		q.write(rows)
	}
}

func (q siddhiQuery) source(index int, role string) feed {
	source := q.Sources[index]
	return q.filter(q.input(source.Stream), source.Filter, role, source.Origin)
}

// selected applies a selector to rows, through a Window only if there is something to remember.
func (q siddhiQuery) selected(input feed, window *graph.Retention, selector graph.Selector) feed {
	if window == nil && len(selector.Calls) == 0 {
		input = q.filter(input, selector.Having, "having", q.Origins.Having)
		return q.project(input, projection{selector.Items, q.Into.Columns}, "select", q.Origins.Select)
	}
	op := &graph.Window{Instance: q.instance(input, expr.Left), Retention: q.retention(window, graph.Unbounded), Selector: selector}
	return q.node(op, q.schema(q.Into.Columns), "window", q.Origins.From, q.keepArrivalTimes(op, input))
}

// keepArrivalTimes lets eventTimestamp() give the time at which a batch's event came, by storing
// that in one more column. An expired event has the time at which it left.
func (q siddhiQuery) keepArrivalTimes(op *graph.Window, input feed) feed {
	if kind := op.Retention.Kind; op.Leaving || kind != graph.RowsBatch && kind != graph.TimeBatch && kind != graph.CronBatch {
		return input
	}
	own := input.node.Schema.Columns
	timed := projection{items: exprs.Columns(own)}
	op.Selector = rewriteSelector(op.Selector, func(e expr.Expr) expr.Expr {
		if call, ok := e.(*expr.Call); !ok || call.Func != expr.EventTime {
			return nil
		}
		if timed.columns == nil {
			timed.items, timed.columns = append(timed.items, e), withColumn(own, graph.Column{Name: "arrival", Type: e.Type()})
		}
		return exprs.Column(expr.Left, timed.columns, len(own))
	})
	if timed.columns == nil {
		return input
	}
	return q.project(input, timed, "arrival", q.Origins.Select)
}

// withColumn appends a column to a copy of columns, under a name that none of them has.
func withColumn(columns []graph.Column, added graph.Column) []graph.Column {
	taken := names{}
	for _, column := range columns {
		taken.claim(column.Name)
	}
	added.Name = taken.claim(added.Name)
	return append(slices.Clip(columns), added)
}

// retention gives a source that has no window one of the kind otherwise.
func (q siddhiQuery) retention(window *graph.Retention, otherwise graph.RetentionKind) graph.Retention {
	if window == nil {
		return graph.Retention{Kind: otherwise}
	}
	r := *window
	r.Restarts = r.Kind == graph.TimeBatch && !r.Aligned && q.Partition != nil && !q.Partition.Broadcasts
	return r
}

func (q siddhiQuery) pairs() feed {
	op := &graph.WindowJoin{PerEntry: true, Selector: q.Selector}
	var inputs [2]feed
	for side, source := range q.Sources {
		inputs[side] = q.source(side, sideNames[side])
		op.Sides[side] = graph.WindowSide{
			Instance: q.instance(inputs[side], expr.Side(side)), Retention: q.retention(source.Window, graph.SlidingRows),
			Triggers: source.Triggers, Outer: source.Outer,
		}
	}
	keys, rest := exprs.JoinKeys(exprs.Terms(expr.And, q.On))
	op.Sides[expr.Left].Keys, op.Sides[expr.Right].Keys = keys[expr.Left], keys[expr.Right]
	op.Condition = exprs.Logic(expr.And, rest...)
	return q.node(op, q.schema(q.Into.Columns), "join", q.Origins.From, inputs[:]...)
}

// matches lets the Pattern compute the results if it can, and else just the values that they need.
func (q siddhiQuery) matches() feed {
	var inputs []feed
	for _, stream := range q.From {
		inputs = append(inputs, q.input(stream))
	}
	if q.Selector.Having == nil && len(q.Selector.Calls) == 0 {
		return q.pattern(q.Pattern, inputs, projection{q.Selector.Items, q.Into.Columns}, q.Origins.From)
	}
	h := newHoister()
	selector := rewriteSelector(q.Selector, func(e expr.Expr) expr.Expr {
		switch leaf := e.(type) {
		case *expr.Literal, *expr.AggregateResult, *expr.Call, *expr.Cast, *expr.Logic, *expr.Case:
			return nil
		case *expr.Column:
			return h.column(e, leaf.Name)
		default:
			return h.column(e, "value")
		}
	})
	// The instance key comes last, and a row needs a column even if count() reads none.
	last := graph.Column{Name: "matched", Type: q.MatchKey.Type()}
	if q.Partition != nil {
		last = q.Partition.Key
	}
	last.Name = h.names.claim(last.Name)
	h.items, h.columns = append(h.items, q.MatchKey), append(h.columns, last)
	return q.selected(q.pattern(q.Pattern, inputs, h.projection, q.Origins.From), nil, selector)
}

// rewriteSelector copies a selector, with exprs.Rewrite applied to each of its expressions.
func rewriteSelector(s graph.Selector, replace func(expr.Expr) expr.Expr) graph.Selector {
	s.Where, s.Keys = exprs.Rewrite(s.Where, replace), exprs.RewriteAll(s.Keys, replace)
	s.Calls, s.Order = slices.Clone(s.Calls), slices.Clone(s.Order)
	for i, call := range s.Calls {
		s.Calls[i].Arg, s.Calls[i].Distinct = exprs.Rewrite(call.Arg, replace), exprs.RewriteAll(call.Distinct, replace)
	}
	s.Having, s.Items = exprs.Rewrite(s.Having, replace), exprs.RewriteAll(s.Items, replace)
	for i, key := range s.Order {
		s.Order[i].Value = exprs.Rewrite(key.Value, replace)
	}
	return s
}
