package analyzer

import (
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/types"
)

// siddhiConvert is a cast in which a number or a bool goes to and from an object as its text.
func siddhiConvert(e expr.Expr, to types.Kind) expr.Expr {
	switch from := e.Type().Kind; {
	case from == to || from == types.Text || from == types.Invalid:
		return widen(e, to)
	case to == types.Object:
		return exprs.Call(expr.AsObject, to, widen(e, types.Text))
	case from == types.Object:
		return widen(widen(e, types.Text), to)
	default:
		return widen(e, to)
	}
}

// objectTypes has what expr.ObjectType yields for each kind. JSON has no float.
var objectTypes = map[types.Kind]string{
	types.Boolean: "boolean", types.Integer: "int", types.BigInt: "long", types.Double: "double", types.Text: "string",
}

func objectHolds(object expr.Expr, kind types.Kind) expr.Expr {
	name, possible := objectTypes[kind]
	if !possible {
		return never
	}
	wanted := &expr.Literal{Typed: exprs.Typed(types.Text, true), Text: name}
	return isTrue(exprs.Call(expr.Equal, types.Boolean, exprs.Call(expr.ObjectType, types.Text, object), wanted))
}
