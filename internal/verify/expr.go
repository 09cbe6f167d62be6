package verify

import (
	"fmt"
	"slices"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/types"
)

// visible is what an expression may read.
type visible struct {
	rows [2]*graph.Schema
	// further are the rows after the second.
	further []*graph.Schema
	group   *graph.Aggregate
}

func (v *verifier) inputs() (rows visible) {
	for i, input := range v.node.Inputs[:min(len(v.node.Inputs), len(rows.rows))] {
		rows.rows[i] = input.Schema
	}
	return rows
}

func (v *verifier) condition(e expr.Expr, rows visible) {
	if v.require(e != nil && e.Type().Kind == types.Boolean, "a condition is missing or not BOOLEAN") {
		v.expression(e, rows)
	}
}

func (v *verifier) expression(root expr.Expr, rows visible) {
	expr.Walk(root, func(e expr.Expr) {
		if e.Type().Kind == types.Invalid || !v.isWellTyped(e, rows) {
			v.require(false, fmt.Sprintf("%T %+v is ill typed", e, e))
		}
	})
}

func (v *verifier) isWellTyped(e expr.Expr, rows visible) bool {
	switch e := e.(type) {
	case *expr.Column:
		row := rows.row(e.Side)
		return row != nil && e.Index < len(row.Columns) && row.Columns[e.Index].Type == e.T
	case *expr.Literal:
		return e.Null != e.T.NotNull
	case *expr.GroupKey:
		return rows.group != nil && e.Index < len(rows.group.Keys) && rows.group.Keys[e.Index].Type() == e.T
	case *expr.AggregateResult:
		return rows.group != nil && e.Index < len(rows.group.Calls)
	case *expr.WindowBound:
		return rows.group != nil && v.node.UsesTime() && (e.T.Kind == types.BigInt || e.T.Kind == types.Timestamp)
	case *expr.Cast:
		return e.T != e.Arg.Type()
	case *expr.Logic:
		return len(e.Terms) >= 2 && allAre(types.Boolean, e.Terms...)
	case *expr.Case:
		test := types.Boolean
		if e.Operand != nil {
			test = e.Operand.Type().Kind
		}
		return allAre(e.T.Kind, e.Else) &&
			!slices.ContainsFunc(e.Whens, func(w expr.When) bool { return !allAre(test, w.Test) || !allAre(e.T.Kind, w.Then) })
	case *expr.Call:
		return isWellTypedCall(e)
	default:
		return false
	}
}

func isWellTypedCall(call *expr.Call) bool {
	kind, args := call.T.Kind, call.Args
	switch call.Func {
	case expr.Add, expr.Subtract, expr.Multiply, expr.Divide, expr.Remainder, expr.Negate, expr.Abs:
		return kind >= types.Integer && kind.IsNumber() && allAre(kind, args...)
	case expr.Round:
		return kind >= types.Integer && kind.IsNumber() && allAre(kind, args[0]) && allAre(types.BigInt, args[1:]...)
	case expr.Floor, expr.Ceil:
		return kind.IsNumber() && !kind.IsInteger() && allAre(kind, args...)
	case expr.Sqrt, expr.Pow, expr.Exp, expr.Ln, expr.Sin, expr.Cos, expr.Atan2, expr.DistanceKm:
		return kind == types.Double && allAre(kind, args...)
	case expr.Equal, expr.NotEqual, expr.Less, expr.LessOrEqual, expr.Greater, expr.GreaterOrEqual, expr.Between, expr.In, expr.IsNull:
		return kind == types.Boolean && allAre(args[0].Type().Kind, args...)
	case expr.Not, expr.IsTrue:
		return kind == types.Boolean && allAre(kind, args...)
	case expr.Coalesce, expr.NullIf, expr.Least, expr.Greatest:
		return allAre(kind, args...)
	case expr.Like, expr.Append, expr.Concat, expr.Length, expr.Lower, expr.Upper, expr.Trim, expr.Replace, expr.Position:
		return allAre(types.Text, args...)
	case expr.Substr:
		return allAre(types.Text, args[0]) && allAre(types.BigInt, args[1:]...)
	case expr.Year, expr.Month, expr.Day, expr.Hour, expr.Minute, expr.Second, expr.DayOfWeek, expr.WeekOfYear, expr.FormatTime:
		return allAre(types.Timestamp, args[0]) && allAre(types.Text, args[1])
	case expr.ParseTime, expr.AsObject:
		return allAre(types.Text, args...)
	case expr.TrimScale:
		return allAre(types.Decimal, args...)
	case expr.ObjectType:
		return allAre(types.Object, args...)
	case expr.EventTime, expr.WallClock:
		return kind == types.BigInt && len(args) == 0
	default:
		return false
	}
}

func allAre(kind types.Kind, list ...expr.Expr) bool {
	return !slices.ContainsFunc(list, func(e expr.Expr) bool { return e.Type().Kind != kind })
}
