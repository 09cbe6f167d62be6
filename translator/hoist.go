package translator

import (
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/types"
)

// hoister moves parts of an operator's expressions into a row that is computed ahead of it.
type hoister struct {
	projection
	identities exprs.Identities
	positions  map[int]int
	names      names
}

func newHoister() *hoister { return &hoister{positions: map[int]int{}, names: names{}} }

// row returns the row, which has a column even if count(*) needs none.
func (h *hoister) row() projection {
	if len(h.items) == 0 {
		h.column(exprs.Bool(true), "pair")
	}
	return h.projection
}

// attribute is for exprs.Rewrite. It moves each column that is read to the row.
func (h *hoister) attribute(e expr.Expr) expr.Expr {
	if column, ok := e.(*expr.Column); ok {
		return h.column(column, column.Name)
	}
	return nil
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
