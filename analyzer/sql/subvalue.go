package sql

import (
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/analyzer/internal/bind"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
	"github.com/cqlgen/cqlgen/types"
)

// clausesWithSubQueries are those whose rows can be joined to a sub-query's while they are being checked.
var clausesWithSubQueries = []string{"WHERE", "HAVING", innerCondition, selectClause, aggregateClause}

// subQuery checks one within an expression, which sees the columns of scope. It changes from into a join that has its value.
func (b *binder) subQuery(c check.Checker, from, scope *relation, clause string, e *ast.SubQuery) expr.Expr {
	isOver := false
	ast.Walk(e.Subject, func(part ast.Expr) {
		call, isCall := part.(*ast.Call)
		isOver = isOver || isCall && call.Over != nil
	})
	if !slices.Contains(clausesWithSubQueries, clause) || isOver {
		b.Errorf(e.Span, "a sub-query in %s is not supported", map[bool]string{false: clause, true: "a comparison with OVER"}[isOver]).
			Hintf("select its value in a query of its own, and read that in FROM")
		return check.Invalid
	}
	var value expr.Expr
	before := b.Errors()
	if e.Test == "" {
		value = b.scalar(from, scope, e)
	} else {
		value = b.quantified(from, scope, e, b.subjectsOf(c, e))
	}
	if b.Errors() > before || from.isPartial {
		return check.Invalid
	}
	return value
}

// attached produces the rows on the left of a join, with the value of a sub-query.
type attached struct{ *join }

// attach takes a join whose left side is from without its columns.
func attach(from *relation, j *join) {
	j.outer[expr.Left] = true
	from.producer, from.terms = &attached{j}, nil
}

func (a *attached) build(d demand) *plan.Node {
	left, own := a.sides[expr.Left], plan.SetOf(plan.Read(valuesOf(a.sides[expr.Right].columns)...))
	if a.mark != nil {
		own[a.mark.ID] = true
	}
	if len(d.without(own)) == len(d.columns()) {
		if rows, asks := left.producer.(asking); asks {
			left = rows.of
		}
		return left.meeting(d.terms, d.where).build(bind.Values(d.read)...)
	}
	a.sides[expr.Left] = left.reading(demand{terms: slices.Concat(d.terms, a.on), read: d.read}.without(own))
	return a.join.build(d)
}

// marked attaches a join that tells whether a row has a partner.
func marked(from *relation, j *join) expr.Expr {
	j.sifts, j.mark = true, j.binder.Plan.NewVariable("found", truthType)
	attach(from, j)
	return j.mark
}

func (b *binder) scalar(from, scope *relation, e *ast.SubQuery) expr.Expr {
	c, rows := b.correlate(scope, e.Query, e)
	if rows = c.lift(rows); rows.isPartial {
		return check.Invalid
	}
	selected := rows.visible()
	if len(selected) != 1 {
		b.Errorf(e.Span, "this sub-query stands for a value, but has %s", check.Counted(len(selected), "column")).Hintf("select one")
		return check.Invalid
	}
	hasOneRow := e.Query.Range != nil && e.Query.Range.Count != nil && wholeNumber(e.Query.Range.Count) <= 1
	if a, ok := rows.producer.(*aggregation); ok && len(a.sets) == 1 && a.isWhole(a.sets[0]) {
		mayBeNull := slices.DeleteFunc(slices.Clone(a.group.Results), func(v *expr.Variable) bool { return v.T.NotNull })
		hasOneRow, a.skipsEmpty = true, becomesNull(selected[0].value, plan.SetOf(mayBeNull))
	}
	if !hasOneRow {
		a := c.inner().aggregated(rows, e)
		rows = a.with(a.call(graph.Last, selected[0].value), a.call(graph.CountRows, nil))
	}
	j := c.join(from.having(nil), rows)
	attach(from, j)
	results := j.results(expr.Right)
	value := results[0].value
	if hasOneRow {
		return value
	}
	isOne := exprs.Call("is_one_row", types.Boolean, results[1].value)
	return exprs.CaseAs(value.Type(), nil, []expr.When{{Test: isOne, Then: value}}, &expr.Literal{Typed: expr.Typed{T: value.Type()}, Null: true})
}

// quantified checks EXISTS, IN, SOME and ALL.
func (b *binder) quantified(from, scope *relation, e *ast.SubQuery, subjects []check.Operand) expr.Expr {
	before := b.Errors()
	c, rows := b.correlate(scope, withoutDistinct(e.Query), e)
	tests := b.comparisons(e, subjects, rows)
	if rows.isPartial || b.Errors() > before || slices.ContainsFunc(tests, func(test expr.Expr) bool { return !check.IsValid(test) }) {
		return check.Invalid
	}
	var j *join
	if sought(e) == expr.Equal || !types.Scalars.Has(subjects[0].Kind()) || subjects[0].Kind() == types.Boolean {
		j = c.join(from.having(nil), c.partners(rows))
		j.on = append(j.on, b.comparisons(e, subjects, j.sides[expr.Right])...)
	} else if j = c.extremes(from.having(nil), c.lift(rows), e, subjects); j == nil {
		return check.Invalid
	}
	value := marked(from, j)
	if slices.ContainsFunc(tests, isNullable) {
		unknown := marked(from, b.unknownAmong(from.having(nil), scope, e, subjects))
		null := &expr.Literal{Typed: exprs.Typed(types.Boolean, false), Null: true}
		value = exprs.CaseAs(null.T, nil, []expr.When{{Test: value, Then: exprs.Bool(true)}, {Test: unknown, Then: null}}, exprs.Bool(false))
	}
	if e.Test == "ALL" {
		return exprs.Call(expr.Not, types.Boolean, value)
	}
	return value
}

// extremes compares a subject with the least and the greatest value of a sub-query, since one of those will do if any does.
func (c *correlation) extremes(left, rows *relation, e *ast.SubQuery, subjects []check.Operand) *join {
	if rows.isPartial {
		return nil
	}
	a, value := c.inner().aggregated(rows, e), rows.visible()[0].value
	var ends []column
	if f := sought(e); f != expr.Less && f != expr.LessOrEqual {
		ends = append(ends, a.call(graph.Min, value))
	}
	if f := sought(e); f != expr.Greater && f != expr.GreaterOrEqual {
		ends = append(ends, a.call(graph.Max, value))
	}
	j := c.join(left, a.with(ends...))
	var tests []expr.Expr
	for _, end := range ends {
		tests = append(tests, c.binder.comparisons(e, subjects, &relation{columns: []column{end}})...)
	}
	j.on = append(j.on, exprs.Logic(expr.Or, tests...))
	return j
}
