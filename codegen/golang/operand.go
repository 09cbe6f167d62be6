package golang

import (
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/types"
)

// operand is a printed expression.
type operand struct {
	code jen.Code
	kind types.Kind
	// plain is set if the code has the kind's own Go type, and not that of a value.Null.
	plain bool
	shape shape
	// opposite is the code of a truth value without its leading !, if it has one.
	opposite *operand
}

// shape tells where code needs parentheses or a type.
type shape uint8

const (
	primary shape = iota
	// untyped is a number that has no type of its own.
	untyped
	// nullLiteral ends in braces, which must not be taken for the body of an if.
	nullLiteral
	conjunction
	disjunction
)

func truth(code jen.Code) operand { return operand{code: code, kind: types.Boolean, plain: true} }

// nullable returns the code as a value.Null.
func (o operand) nullable() jen.Code {
	switch {
	case !o.plain:
		return o.code
	case o.shape == untyped:
		return valueFunc("Some").Types(plainType(o.kind)).Call(o.code)
	default:
		return valueFunc("Some").Call(o.code)
	}
}

// unwrapped returns the code as a plain value, which is zero for NULL.
func (o operand) unwrapped() jen.Code {
	if o.plain {
		return o.code
	}
	return o.selector("V")
}

func (o operand) selector(name string) jen.Code {
	if o.shape == nullLiteral {
		return jen.Parens(o.code).Dot(name)
	}
	return jen.Add(o.nullable()).Dot(name)
}

// as returns the code as a field of a type.
func (o operand) as(t types.Type) jen.Code {
	if t.NotNull {
		return o.unwrapped()
	}
	return o.nullable()
}

// negated is for plain truth values.
func (o operand) negated() operand {
	if o.opposite != nil {
		return *o.opposite
	}
	code := o.code
	if o.shape != primary {
		code = jen.Parens(code)
	}
	not := truth(jen.Op("!").Add(code))
	not.opposite = &o
	return not
}

func literal(l *expr.Literal) operand {
	o := operand{kind: l.T.Kind, plain: true}
	switch {
	case l.Null:
		o.code, o.plain, o.shape = nullType(o.kind).Values(), false, nullLiteral
	case o.kind == types.Boolean:
		o.code = jen.Lit(l.Bool)
	case o.kind == types.Text || o.kind == types.Object:
		o.code = jen.Lit(l.Text)
	case o.kind == types.Decimal:
		o.code = decimalLiteral(l.Text)
	case o.kind == types.Real:
		o.code, o.shape = jen.Id(strconv.FormatFloat(float64(float32(l.Float)), 'g', -1, 32)), untyped
	case o.kind == types.Double:
		o.code, o.shape = jen.Id(strconv.FormatFloat(l.Float, 'g', -1, 64)), untyped
	default:
		o.code, o.shape = number(l.Int), untyped
	}
	return o
}
