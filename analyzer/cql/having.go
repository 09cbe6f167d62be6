package cql

import (
	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/analyzer/internal/bind"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
	"github.com/cqlgen/cqlgen/types"
)

// having checks HAVING, which filters the rows of the select list. What it needs beyond that list
// is added to the row, and dropped again after the filter.
type having struct {
	query *query
	// row names the columns.
	row        bind.Row
	columns    []*expr.Variable
	identities exprs.Identities
	// filled finds a column by the identity of the item that fills it.
	filled map[int]*expr.Variable
	// clause is the one being checked, since ORDER BY sees the same row.
	clause string

	// condition and top may be nil. The results fill the columns of the stream that is written.
	condition expr.Expr
	top       *plan.TopN
	results   []expr.Expr
}

func (q *query) checkHaving() {
	if q.syntax.Having == nil && q.ranking() == nil {
		return
	}
	h := &having{query: q, clause: "HAVING", filled: map[int]*expr.Variable{}}
	for i, column := range q.output.Columns {
		if h.results = append(h.results, h.add(q.items[i], column.Name)); q.items[i] == check.Null {
			h.results[i] = check.Null
		}
	}
	q.having = h
	c := q.checker(h.attribute, func(call *ast.Call) expr.Expr {
		var value expr.Expr
		if q.distinctWindow != nil {
			value = q.distinctWindow.aggregate(call)
		} else {
			value = q.grouping.aggregate(call)
		}
		return h.column(value, check.NameOf(value, functionName(call)))
	})
	if q.syntax.Having != nil {
		h.condition = c.Condition(q.syntax.Having.Test, "HAVING")
	}
	h.checkTop(c)
	if len(h.row.Columns) > check.MaxWidth {
		q.shapef(q.syntax.Select.Span, "this query has too many columns, with those that %s needs: the limit is %d", h.clause, check.MaxWidth)
	}
}

func (h *having) add(value expr.Expr, name string) *expr.Variable {
	column := h.query.Plan.NewVariable(name, value.Type())
	h.row.Add(name, column.T, 0)
	h.columns, h.filled[h.identities.Of(value)] = append(h.columns, column), column
	return column
}

// column returns the column that holds value, which it adds if there is none.
func (h *having) column(value expr.Expr, name string) expr.Expr {
	if !check.IsValid(value) {
		return check.Invalid
	}
	if column := h.filled[h.identities.Of(value)]; column != nil {
		return column
	}
	h.query.items = append(h.query.items, value)
	return h.add(value, h.row.FreeName(name))
}

func (h *having) attribute(reference *ast.Reference) expr.Expr {
	name := reference.Name
	if reference.Qualifier == nil {
		if column := h.outputColumn(name.Text); column != nil {
			return column
		}
	}
	input := h.query.scope.find(reference)
	if input != nil && h.query.grouping != nil {
		if grouped := h.query.grouping.regroup(input, func(expr.Expr) {}); check.IsValid(grouped) {
			return h.column(grouped, input.Name)
		}
	} else if input != nil && (reference.Qualifier != nil || h.query.naming.havingSeesOwnItems) {
		if selected := h.filled[h.identities.Of(input)]; selected != nil {
			return selected
		}
	}
	switch {
	case input == nil && reference.Qualifier != nil:
		return h.query.resolve(reference)
	case h.query.lostItems || h.query.output.Excused[plan.Fold(name.Text)] || input == nil && (h.query.output.Partial || h.query.grouping != nil && h.query.scope.isPartial()):
	case input != nil && h.query.grouping != nil && h.query.grouping.inDoubt():
	case input == nil:
		h.query.Errorf(name.Span, "%s names %s, which the output lacks", h.clause, name.Text).Suggest(name.Text, "the output has", h.query.output.Names)
	default:
		h.query.Errorf(reference.Span, "%s names %s, which the output lacks", h.clause, h.query.Quote(reference)).
			Hintf("%s sees the select list; to test an attribute of the input, use WHERE", h.clause)
	}
	return check.Invalid
}

// outputColumn finds a name among the attributes of the stream that the query adds to, and then
// among the query's own items. In StreamCQL those come first.
func (h *having) outputColumn(name string) expr.Expr {
	_, isOwn := h.query.output.Find(name)
	if target := h.query.into.row; !h.query.creates && target != nil && !h.query.output.Partial && (!isOwn || !h.query.naming.havingSeesOwnItems) {
		if i, found := target.Find(name); found && i < len(h.query.output.Columns) {
			column, kind := h.columns[i], target.Columns[i].Type.Kind
			// A narrower integer has the same value, and HAVING may be what keeps it in range.
			if !check.Castable(column.T.Kind, kind) || column.T.Kind.IsInteger() && kind.IsInteger() {
				return column
			}
			return check.Convert(column, types.Type{Kind: kind})
		}
	}
	if i, found := h.query.output.Find(name); found {
		return h.columns[i]
	}
	return nil
}
