package analyzer

import (
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/types"
)

// objectTypes has what expr.ObjectType yields for each kind. JSON has no float.
var objectTypes = map[types.Kind]string{
	types.Boolean: "boolean", types.Integer: "int", types.BigInt: "long", types.Double: "double", types.Text: "string",
}

func objectHolds(object expr.Expr, kind types.Kind) expr.Expr {
	name, possible := objectTypes[kind]
	if !possible {
		return never
	}
	wanted := exprs.String(name)
	return isTrue(exprs.Call(expr.Equal, types.Boolean, exprs.Call(expr.ObjectType, types.Text, object), wanted))
}
