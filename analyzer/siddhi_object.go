package analyzer

import (
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/types"
)

const objectKind types.Kind = 255

func objectHolds(expr.Expr, types.Kind) expr.Expr { return never }
