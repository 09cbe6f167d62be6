package cql

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/analyzer/internal/bind"
	"github.com/cqlgen/cqlgen/catalog"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
	"github.com/cqlgen/cqlgen/types"
)

// The functions that are CQL's own.
const (
	countDistinct = "countdistinct"
	windowStart   = "window_start"
	windowEnd     = "window_end"
	previous      = "previous"
)

func functionName(call *ast.Call) string { return strings.ToLower(call.Name.Text) }

func isWindowBound(call *ast.Call) bool {
	return functionName(call) == windowStart || functionName(call) == windowEnd
}

// aggregate checks a call of an aggregate or of a window's bound.
func (g *grouping) aggregate(syntax *ast.Call) expr.Expr {
	if isWindowBound(syntax) {
		return g.bound(syntax)
	}
	name := functionName(syntax)
	a, c := cmp.Or(catalog.CQL.Aggregate(name), catalog.AggregateOf(graph.Count)), g.query.rowChecker("another aggregate, "+name)
	call := graph.AggregateCall{Func: graph.AggregateFunc(a.ID)}
	values, isValid := syntax.Args, true
	if a.TakesFraction {
		if len(values) < 2 || len(values) > 3 || syntax.Star {
			g.query.Errorf(syntax.Span, "%s takes a number, a fraction and at most a condition", name).Hintf("the median of x is %s(x, 0.5)", name)
			return check.Invalid
		}
		call.Fraction, isValid = fraction(c, name, values[1])
		values = slices.Concat(values[:1], values[2:])
	}
	args, condition := aggregateArguments(c, syntax, values, a)
	if call.Condition = condition; len(args) == 0 && call.Func == graph.Count && name != countDistinct {
		call.Func = graph.CountRows
	} else if call.Arg = c.AggregateArgument(syntax, a, args); !check.IsValid(call.Arg) || !isValid {
		return check.Invalid
	}
	switch {
	case !syntax.Distinct && name != countDistinct:
	case a.Picks == catalog.NoPick:
		call.Distinct = call.Inputs()
		for _, b := range g.query.scope.bindings {
			if syntax.Star {
				call.Distinct = append(call.Distinct, bind.Values(b.Columns())...)
			}
		}
	case a.KeepsNull:
		g.query.Errorf(syntax.Span, "%s takes no DISTINCT", name)
	}
	result := g.query.AddCall(&g.group, syntax, call)
	g.query.damaged = g.query.damaged || !check.IsValid(result)
	if len(call.Distinct) > 0 && result.Type().Kind == types.Decimal && args[0].Type().Precision > 0 {
		// Distinct values are kept without the zeros that end them.
		return exprs.Call(expr.Round, types.Decimal, result, &expr.Literal{Typed: exprs.Typed(types.BigInt, true), Int: int64(args[0].Type().Scale)})
	}
	return result
}

func fraction(c check.Checker, user string, syntax ast.Expr) (value float64, isValid bool) {
	number, isNumber := syntax.(*ast.Number)
	if isNumber {
		// A number that is out of range comes back infinite.
		value, _ = strconv.ParseFloat(number.Text, 64)
	}
	if isValid = isNumber && value >= 0 && value <= 1; !isValid && check.IsValid(c.Value(syntax)) {
		c.Errorf(syntax.Place(), "the fraction of %s must be a constant from 0 to 1, not %s", user, c.Quote(syntax)).
			Hintf("the 95th percentile of x is %s(x, 0.95)", user)
	}
	return math.Abs(value), isValid
}

// aggregateArguments checks x [, condition]. The condition becomes a part of x, which is then NULL for the
// rows that the aggregate is not to see. It is returned if the aggregate would see that NULL.
func aggregateArguments(c check.Checker, call *ast.Call, values []ast.Expr, a *catalog.Aggregate) (args []check.Operand, kept expr.Expr) {
	if call.Star && len(values) > 0 && !a.KeepsNull {
		values = append([]ast.Expr{&ast.Bool{Span: call.Span, Value: true}}, values...)
	}
	if len(values) != 2 {
		return c.Operands(values...), nil
	}
	place := "the second argument of "
	if a.TakesFraction {
		place = "the third argument of "
	}
	arg, condition := c.Value(values[0]), c.Condition(values[1], place+functionName(call))
	switch {
	case !check.IsValid(condition):
		arg = check.Invalid
	case check.IsValid(arg) && arg != check.Null && (!a.KeepsNull || expr.CanOverflow(arg)):
		chosen := exprs.Case(nil, []expr.When{{Test: condition, Then: arg}}, &expr.Literal{Typed: exprs.Typed(arg.Type().Kind, false), Null: true})
		t := arg.Type()
		arg = check.Convert(chosen, types.Type{Kind: t.Kind, Precision: t.Precision, Scale: t.Scale})
	}
	if a.KeepsNull {
		kept = check.IsTrue(condition)
	}
	return []check.Operand{{Expr: arg, Syntax: values[0]}}, kept
}

func (g *grouping) bound(call *ast.Call) expr.Expr {
	name := functionName(call)
	switch {
	case len(call.Args) > 0 || call.Star:
		g.query.Errorf(call.Span, "%s takes no arguments", name)
	case g.query.rolling != nil:
		g.query.shapef(call.Span, "%s() needs a time window that closes", name).
			Hintf("give the window a step, as in [RANGE 1 MINUTE SLIDE 1 MINUTE]")
	case g.window == nil || g.query.scope.isPartial() || g.query.clock.inDoubt || g.query.clock.unit == 0:
	case !g.window.closesByTimer():
		g.query.Errorf(call.Span, "%s() needs a time window", name).
			Hintf("in a window of events, use firstval and lastval of the time attribute")
	default:
		return g.windowBound(name, g.query.clock.kind, g.query.clock.unit)
	}
	return check.Invalid
}

// windowBound gives the start or end of the window as a value of a time attribute.
func (g *grouping) windowBound(name string, kind types.Kind, unit types.Unit) expr.Expr {
	if unit.PerMillisecond() > 0 || !holdsTime(kind) {
		return check.Widen(boundIn(g.windowBound(name, types.BigInt, types.Milliseconds), kind, unit), kind)
	}
	bound := &expr.WindowBound{Typed: exprs.Typed(max(kind, types.BigInt), true), End: name == windowEnd, Unit: unit}
	i := slices.IndexFunc(g.bounds, func(b plan.Bound) bool { return *b.Of == *bound })
	if i < 0 {
		i, g.bounds = len(g.bounds), append(g.bounds, plan.Bound{Of: bound, As: g.query.Plan.NewVariable(name, bound.T)})
	}
	return check.Widen(g.bounds[i].As, kind)
}
