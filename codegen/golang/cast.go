package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/types"
)

func (s *scope) cast(e *expr.Cast) operand {
	from, to := e.Arg.Type(), e.T
	v := s.convert(s.value(e.Arg), to.Kind)
	if to.Length > 0 && (from.Kind != types.Text || from.Length == 0 || from.Length > to.Length) {
		v = s.apply("Limit", to.Kind, s.overflow(), v.nullable(), jen.Lit(to.Length))
	}
	if to.NotNull && (!from.NotNull || from.Kind == types.Text && to.Kind != types.Text && to.Kind != types.Object) {
		v = s.apply("Require", to.Kind, s.overflow(), v.nullable())
		v.plain = true
	}
	return v
}

func (s *scope) convert(v operand, to types.Kind) operand {
	typed := func(name string, args ...jen.Code) operand {
		return operand{code: valueFunc(name).Types(plainType(to)).Call(args...), kind: to}
	}
	switch from := v.kind; {
	case from == to:
		return v
	case from == types.Decimal || to == types.Decimal:
		return s.convertDecimal(v, to)
	case from == types.Object:
		return operand{code: jen.Qual(formatPath, "ObjectText").Call(v.nullable()), kind: to}
	case to == types.Object:
		return operand{code: jen.Qual(formatPath, "TextObject").Call(v.nullable()), kind: to}
	case to == types.Text && from.IsTemporal():
		return s.apply(temporalNames[from]+"Text", to, v.nullable())
	case to == types.Text:
		return s.apply(family(from)+"Text", to, v.nullable())
	case from == types.Text && to.IsTemporal():
		return s.apply("Text"+temporalNames[to], to, v.nullable())
	case to == types.Date:
		return s.apply("ToDate", to, s.overflow(), convertNumber(v, types.BigInt).nullable())
	case to == types.Time:
		return s.apply("ToTime", to, convertNumber(v, types.BigInt).nullable())
	case from == types.Text && to == types.Boolean:
		return s.apply("TextBool", to, v.nullable())
	case from == types.Text:
		return typed("Text"+family(to), s.overflow(), v.nullable())
	case from == types.Boolean:
		return typed("FromBool", v.nullable())
	case to == types.Boolean:
		return s.apply("ToBool", to, v.nullable())
	case from == types.Double && to == types.Real:
		return s.apply("NarrowFloat", to, s.overflow(), v.nullable())
	case from.IsFloating() && !to.IsFloating():
		return typed("Truncate", s.overflow(), v.nullable())
	case to < from && to < types.BigInt:
		return typed("NarrowInt", s.overflow(), v.nullable())
	default:
		return convertNumber(v, to)
	}
}

// convertNumber is for the conversions that cannot fail.
func convertNumber(v operand, to types.Kind) operand {
	switch {
	case plainTypes[v.kind] == plainTypes[to]:
		v.kind = to
		return v
	case v.plain && v.shape != untyped:
		return operand{code: plainType(to).Call(v.code), kind: to, plain: true}
	default:
		return operand{code: valueFunc("Convert").Types(plainType(to)).Call(v.nullable()), kind: to}
	}
}
