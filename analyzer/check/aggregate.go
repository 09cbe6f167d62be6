package check

import (
	"github.com/cqlgen/cqlgen/catalog"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/types"
)

// aggregation is a call of an aggregate in Flink SQL.
type aggregation struct {
	checker Checker
	group   *Group
	syntax  *ast.Call
	name    string
	args    []Operand
	// filter is nil if all rows count.
	filter expr.Expr
}

// aggregations spell out each of Flink SQL's aggregates, by the ID of its entry, in those that have accumulators.
var aggregations = map[string]func(a *aggregation) expr.Expr{
	"count": (*aggregation).count, "typed sum": (*aggregation).sum, "typed avg": (*aggregation).average,
	"min":               func(a *aggregation) expr.Expr { return a.extreme(graph.Min) },
	"max":               func(a *aggregation) expr.Expr { return a.extreme(graph.Max) },
	"first_value":       func(a *aggregation) expr.Expr { return a.endmost(graph.First) },
	"last_value":        func(a *aggregation) expr.Expr { return a.endmost(graph.Last) },
	"typed var_pop":     func(a *aggregation) expr.Expr { return a.averageTyped(a.ofDoubles("var_pop")) },
	"typed var_samp":    func(a *aggregation) expr.Expr { return a.averageTyped(a.ofDoubles("var_samp")) },
	"typed stddev_pop":  func(a *aggregation) expr.Expr { return a.deviation("var_pop") },
	"typed stddev_samp": func(a *aggregation) expr.Expr { return a.deviation("var_samp") },
	"percentile":        (*aggregation).percentile,
}

// FlinkAggregate adds to a group what a call needs, and returns its value in terms of the group's columns.
func (c Checker) FlinkAggregate(g *Group, syntax *ast.Call) expr.Expr {
	entry := catalog.SQL.Aggregate(syntax.Name.Text)
	a := &aggregation{checker: c, group: g, syntax: syntax, name: c.Dialect.Name(syntax), args: c.Operands(syntax.Args...)}
	if syntax.Filter != nil {
		a.filter = c.Condition(syntax.Filter, "FILTER")
	}
	if syntax.Star && entry.ID == string(graph.Count) {
		a.args = []Operand{{exprs.Bool(true), syntax}}
	}
	switch least, most := entry.Arity(); {
	case len(a.args) < least || len(a.args) > most:
		c.Errorf(syntax.Span, "%s takes %s, not %s", a.name, arity(least, most), givenArguments(syntax))
		return Invalid
	case len(syntax.Phrases) > 0 && !entry.TakesPhrases:
		return c.strayPhrase(syntax, syntax.Phrases[0])
	}
	param := entry.Param
	if entry.Picks != catalog.NoPick {
		param = catalog.Param{Takes: types.Scalars, Noun: "values that have an order"}
	}
	if !c.Want(a.name, param, a.args[0]) || !allValid(a.args) || a.filter != nil && !IsValid(a.filter) {
		return Invalid
	}
	if a.args[0].Expr == Null && !param.Takes.Has(types.Text) {
		a.args[0].Expr = Widen(Null, types.Integer)
	}
	return aggregations[entry.ID](a)
}

// filtered is NULL for the rows that do not count.
func (a *aggregation) filtered(x expr.Expr) expr.Expr {
	if a.filter == nil {
		return x
	}
	return exprs.CaseAs(x.Type(), nil, []expr.When{{Test: a.filter, Then: x}}, nullOf(x.Type()))
}

// call makes one of an aggregate that skips NULL.
func (a *aggregation) call(f graph.AggregateFunc, x expr.Expr) graph.AggregateCall {
	entry := catalog.AggregateOf(f)
	call := graph.AggregateCall{Func: f, Arg: a.filtered(x)}
	if kind := entry.ArgumentKind(x.Type().Kind); kind != x.Type().Kind {
		call.Arg = Widen(call.Arg, kind)
	}
	if a.syntax.Distinct && entry.Picks == catalog.NoPick {
		call.Distinct = call.Inputs()
	}
	return call
}

func (a *aggregation) of(f graph.AggregateFunc, x expr.Expr) expr.Expr {
	return a.checker.AddCall(a.group, a.syntax, a.call(f, x))
}

func (a *aggregation) count() expr.Expr {
	x := a.args[0].Expr
	if _, isConstant := x.(*expr.Literal); isConstant && x.Type().NotNull && a.filter == nil && !a.syntax.Distinct {
		return a.checker.AddCall(a.group, a.syntax, graph.AggregateCall{Func: graph.CountRows})
	}
	return a.of(graph.Count, x)
}

func (a *aggregation) sum() expr.Expr {
	total, t := a.of(graph.Sum, a.args[0].Expr), a.args[0].Type()
	if t.Kind == types.Decimal && IsValid(total) {
		return fitDecimal(total, decimalOf(maxPrecision, t.Scale))
	}
	return Widen(total, t.Kind)
}

func averageType(t types.Type) types.Type {
	if t.Kind == types.Decimal {
		return decimalOf(maxPrecision, max(t.Scale, leastScale))
	}
	return t
}

func (a *aggregation) averageTyped(x expr.Expr) expr.Expr {
	return a.checker.Coerced(x, averageType(a.args[0].Type()), false)
}

// average divides exact numbers in their own kind, so that of integers is truncated.
func (a *aggregation) average() expr.Expr {
	x := a.args[0]
	if x.Kind().IsFloating() {
		return a.averageTyped(a.of(graph.Avg, x.Expr))
	}
	switch total, count := a.of(graph.Sum, x.Expr), a.count(); {
	case !IsValid(total) || !IsValid(count):
		return Invalid
	case x.Kind() == types.Decimal:
		return decimalQuotient(total, Widen(count, types.Decimal), averageType(x.Type()))
	default:
		return a.averageTyped(called("quotient", total, count))
	}
}

func (a *aggregation) ofDoubles(f graph.AggregateFunc) expr.Expr {
	return a.of(f, a.checker.Coerced(a.args[0].Expr, types.Type{Kind: types.Double}, false))
}

func (a *aggregation) deviation(f graph.AggregateFunc) expr.Expr {
	if variance := a.ofDoubles(f); IsValid(variance) {
		return a.averageTyped(called(expr.Sqrt, variance))
	}
	return Invalid
}

func (a *aggregation) extreme(f graph.AggregateFunc) expr.Expr {
	if x := a.args[0]; x.Kind() == types.Boolean {
		return Widen(a.of(f, Widen(x.Expr, types.Byte)), types.Boolean)
	}
	return a.of(f, a.args[0].Expr)
}

// endmost is the first or the last value that is not NULL.
func (a *aggregation) endmost(f graph.AggregateFunc) expr.Expr {
	if a.syntax.Distinct && f == graph.Last {
		a.checker.Errorf(a.syntax.Span, "%s takes no DISTINCT", a.name)
		return Invalid
	}
	call := a.call(f, a.args[0].Expr)
	if !call.Arg.Type().NotNull {
		call.Condition = IsPresent(call.Arg)
	}
	return a.checker.AddCall(a.group, a.syntax, call)
}

func (a *aggregation) percentile() expr.Expr {
	list, isList := a.args[1].Syntax.(*ast.Constructor)
	if !isList || list.Sort != "ARRAY" {
		return a.percentileAt(a.args[1])
	}
	var results []expr.Expr
	for _, fraction := range a.checker.Operands(list.Items...) {
		results = append(results, a.percentileAt(fraction))
	}
	if !allValid(results) {
		return Invalid
	}
	all := exprs.Construct(types.ArrayOf(types.Type{Kind: types.Double}), results...)
	return exprs.CaseAs(all.Type(), nil, []expr.When{{Test: IsPresent(results[0]), Then: all}}, nullOf(all.Type()))
}

func (a *aggregation) percentileAt(fraction Operand) expr.Expr {
	constant, _ := a.checker.Coerced(fraction.Expr, types.Type{Kind: types.Double}, false).(*expr.Literal)
	if !fraction.Kind().IsNumber() || constant == nil || constant.Null || constant.Float < 0 || constant.Float > 1 {
		a.checker.Errorf(fraction.Syntax.Place(), "the fraction of %s must be a constant from 0 to 1, not %s", a.name, a.checker.Quote(fraction.Syntax)).
			Hintf("the 95th percentile of x is %s(x, 0.95)", a.name)
		return Invalid
	}
	call := a.call(graph.Percentile, a.args[0].Expr)
	call.Fraction = constant.Float
	return a.checker.AddCall(a.group, a.syntax, call)
}
