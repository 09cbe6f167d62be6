package translator

import (
	"slices"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/types"
)

// aggregate reads a stream as it is where it can. Pairs, and whatever can overflow, are first
// computed into a row that has just what the window needs.
func (q *query) aggregate(selected projection) feed {
	op := &graph.Aggregate{Window: q.Grouping.Window, Keys: slices.Clone(q.Grouping.Keys), Calls: slices.Clone(q.Grouping.Calls)}
	mayOverflow := slices.ContainsFunc((&graph.Node{Op: op}).Expressions(), expr.CanOverflow)
	var input feed
	if mayOverflow || q.pairsRows() {
		input = q.rows(hoistInputs(op), "values", q.Origins.Select)
	} else {
		input = q.events()
	}
	op.Items = selected.items
	return q.node(op, q.schema(selected.columns), "window", q.Origins.Grouping, input)
}

// hoistInputs makes op read a new row, and returns how to compute that row.
func hoistInputs(op *graph.Aggregate) projection {
	h := &hoister{positions: map[int]int{}, names: names{}}
	for i, key := range op.Keys {
		op.Keys[i] = h.hoist(key, "key")
	}
	op.Window.Open, op.Window.Close = h.condition(op.Window.Open, "opens"), h.condition(op.Window.Close, "closes")
	for i, call := range op.Calls {
		op.Calls[i].Arg = h.hoist(call.Arg, call.Name+"_of")
	}
	if len(h.items) == 0 {
		// count(*) needs no column, but a row has at least one.
		h.column(&expr.Literal{Typed: exprs.Typed(types.Boolean, true), Bool: true}, "pair")
	}
	return h.projection
}

type hoister struct {
	projection
	identities exprs.Identities
	positions  map[int]int
	names      names
}

// hoist moves e to the row, unless it is a constant.
func (h *hoister) hoist(e expr.Expr, name string) expr.Expr {
	// The widening of a sum's argument stays behind, so that other aggregates share the column.
	if cast, ok := e.(*expr.Cast); ok && !expr.OverflowsItself(cast) {
		return exprs.Cast(h.hoist(cast.Arg, name), cast.T)
	}
	if e != nil && len(expr.Operands(e)) > 0 {
		return h.column(e, name)
	}
	if column, ok := e.(*expr.Column); ok {
		return h.column(column, column.Name)
	}
	return e
}

// condition keeps a condition's early stop, which decides whether an overflow is reached.
func (h *hoister) condition(e expr.Expr, name string) expr.Expr {
	if e == nil {
		return nil
	}
	return h.column(exprs.Call(expr.IsTrue, types.Boolean, e), name)
}

func (h *hoister) column(e expr.Expr, name string) expr.Expr {
	i, found := h.positions[h.identities.Of(e)]
	if !found {
		i = len(h.items)
		h.positions[h.identities.Of(e)] = i
		h.items, h.columns = append(h.items, e), append(h.columns, graph.Column{Name: h.names.claim(name), Type: e.Type()})
	}
	return exprs.Column(expr.Left, h.columns, i)
}
