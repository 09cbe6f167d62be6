package analyzer

import (
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/types"
)

// converting types toint and its kin. They are CAST, and go by way of BIGINT where that needs it.
func converting(to types.Kind) func(checker, expr.Func, []operand) expr.Expr {
	return func(c checker, f expr.Func, args []operand) expr.Expr {
		arg, from := args[0].Expr, args[0].kind()
		switch {
		case len(args) == 2:
			if text, layout := c.want(string(f), texts, args[0]), c.layout(string(f), args[1]); text && isValid(layout) {
				return widen(exprs.Call(expr.ParseTime, types.Timestamp, widen(arg, types.Text), layout), to)
			}
			return invalid
		case castable(from, to):
			return widen(arg, to)
		case to == types.Boolean && from.IsNumber():
			return exprs.Call(expr.GreaterOrEqual, to, exprs.Call(expr.Abs, from, arg), integerConstant(1, from))
		case to.IsNumber() || from.IsNumber():
			return widen(widen(arg, types.BigInt), to)
		default:
			c.Errorf(args[0].syntax.Place(), "%s cannot convert %s from %s to %s", f, c.quote(args[0].syntax), from, to)
			return invalid
		}
	}
}

// textLength types strlength, which counts NULL as empty.
func textLength(c checker, f expr.Func, args []operand) expr.Expr {
	if !c.want(string(f), texts, args...) {
		return invalid
	}
	length := exprs.Call(expr.Length, types.Integer, widen(args[0].Expr, types.Text))
	return exprs.Call(expr.Coalesce, types.Integer, length, integerConstant(0, types.Integer))
}

// convertObject goes by way of text, the only kind that expr.Cast converts to or from an object.
func convertObject(e expr.Expr, to types.Type) expr.Expr {
	from, text := e.Type().Kind, widen(e, types.Text)
	if from.IsNumber() || from == types.Boolean {
		return convert(exprs.Call(expr.AsObject, types.Object, text), to)
	}
	return convert(text, to)
}
