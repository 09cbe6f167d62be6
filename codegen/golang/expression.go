package golang

import (
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/types"
)

// scope prints the expressions of a node. Go evaluates calls from left to right, as the graph requires.
// What must stop early and is not a condition becomes a method of its own.
type scope struct {
	*generator
	node *node
	// params are the variables that expressions read, and args how to pass them to a method.
	params []variable
	args   []jen.Code
	// leaf prints columns, keys and bounds.
	leaf         func(expr.Expr) operand
	accumulators []accumulator
	// mayOverflow is set once printed code uses the variable o, which in a helper is a pointer.
	mayOverflow, inHelper bool
}

func (s *scope) overflow() jen.Code {
	s.mayOverflow = true
	if s.inHelper {
		return jen.Id("o")
	}
	return jen.Op("&").Id("o")
}

func (s *scope) value(e expr.Expr) operand {
	switch e := e.(type) {
	case *expr.Column, *expr.GroupKey, *expr.WindowBound:
		return s.leaf(e)
	case *expr.AggregateResult:
		return s.accumulators[e.Index].result(s, e.T.Kind)
	case *expr.Literal:
		return literal(e)
	case *expr.Call:
		return s.call(e)
	case *expr.Cast:
		return s.cast(e)
	case *expr.Logic:
		return s.logic(e)
	case *expr.Case:
		return s.choice(e)
	default:
		panic(fmt.Sprintf("golang: unknown expression %T", e))
	}
}

// condition prints a bool that is true if e is TRUE.
func (s *scope) condition(e expr.Expr) operand {
	logic, isLogic := withoutIsTrue(e).(*expr.Logic)
	if isLogic {
		return s.chain(logic)
	}
	v := s.value(e)
	if v.plain {
		return v
	}
	return truth(v.unwrapped())
}

func withoutIsTrue(e expr.Expr) expr.Expr {
	if call, isCall := e.(*expr.Call); isCall && call.Func == expr.IsTrue {
		return withoutIsTrue(call.Args[0])
	}
	return e
}

// chain prints AND or OR as a condition. It leaves out repeated terms, which go vet objects to.
func (s *scope) chain(e *expr.Logic) operand {
	operator, shape := "&&", conjunction
	if e.Op == expr.Or {
		operator, shape = "||", disjunction
	}
	var terms []operand
	seen := map[string]bool{}
	for _, term := range flatten(e) {
		printed := s.condition(term)
		if key := fmt.Sprintf("%#v", printed.code); !seen[key] {
			seen[key] = true
			terms = append(terms, printed)
		}
	}
	if len(terms) == 1 {
		return terms[0]
	}
	code := jen.Null()
	for i, term := range terms {
		if i > 0 {
			code.Op(operator).Line()
		}
		if term.shape == primary {
			code.Add(term.code)
		} else {
			code.Parens(term.code)
		}
	}
	return operand{code: code, kind: types.Boolean, plain: true, shape: shape}
}

func flatten(e *expr.Logic) (terms []expr.Expr) {
	for _, term := range e.Terms {
		if inner, isLogic := withoutIsTrue(term).(*expr.Logic); isLogic && inner.Op == e.Op {
			terms = append(terms, flatten(inner)...)
		} else {
			terms = append(terms, term)
		}
	}
	return terms
}

// logic prints AND or OR in three-valued logic.
func (s *scope) logic(e *expr.Logic) operand {
	if !slices.ContainsFunc(e.Terms, func(term expr.Expr) bool { return !term.Type().NotNull }) {
		return s.chain(e)
	}
	name, decided := "And", "IsFalse"
	if e.Op == expr.Or {
		name, decided = "Or", "IsTrue"
	}
	if len(e.Terms) == 2 && !expr.CanOverflow(e.Terms[1]) {
		return s.apply(name, types.Boolean, s.values(e.Terms)...)
	}
	return s.helper(name, types.Boolean, func(s *scope) []jen.Code {
		result := jen.Id("result")
		body := []jen.Code{jen.Add(result).Op(":=").Add(s.value(e.Terms[0]).nullable())}
		for _, term := range e.Terms[1:] {
			if expr.CanOverflow(term) {
				body = append(body, jen.If(valueFunc(decided).Call(result)).Block(jen.Return(result)))
			}
			body = append(body, jen.Add(result).Op("=").Add(valueFunc(name).Call(result, s.value(term).nullable())))
		}
		return append(body, jen.Return(result))
	})
}

func (s *scope) choice(e *expr.Case) operand {
	return s.helper("Case", e.T.Kind, func(s *scope) (body []jen.Code) {
		if e.Operand != nil {
			body = append(body, jen.Id("operand").Op(":=").Add(s.comparable(e.Operand)))
		}
		var cases []jen.Code
		for _, when := range e.Whens {
			var test jen.Code
			if e.Operand == nil {
				test = s.condition(when.Test).code
			} else {
				test = valueFunc("Eq").Call(jen.Id("operand"), s.comparable(when.Test)).Dot("V")
			}
			cases = append(cases, jen.Case(test).Block(jen.Return(s.value(when.Then).nullable())))
		}
		cases = append(cases, jen.Default().Block(jen.Return(s.value(e.Else).nullable())))
		return append(body, jen.Switch().Block(cases...))
	})
}

func (s *scope) coalesce(e *expr.Call) operand {
	if !slices.ContainsFunc(e.Args[1:], expr.CanOverflow) {
		return s.apply("Coalesce", e.T.Kind, s.values(e.Args)...)
	}
	return s.helper("Coalesce", e.T.Kind, func(s *scope) (body []jen.Code) {
		last := len(e.Args) - 1
		for _, arg := range e.Args[:last] {
			v := s.value(arg)
			if v.shape != nullLiteral {
				body = append(body, jen.If(jen.Id("v").Op(":=").Add(v.nullable()), jen.Id("v").Dot("Valid")).Block(jen.Return(jen.Id("v"))))
			}
		}
		return append(body, jen.Return(s.value(e.Args[last]).nullable()))
	})
}

// helper declares a method that sees what s sees and returns a value.Null, and prints a call of it.
func (s *scope) helper(purpose string, kind types.Kind, body func(*scope) []jen.Code) operand {
	inner := *s
	inner.mayOverflow, inner.inHelper, inner.args = false, true, nil
	for _, param := range s.params {
		inner.args = append(inner.args, jen.Id(param.name))
	}
	name, declaration := s.members.unique(s.node.name+purpose), s.declare()
	statements := body(&inner)
	params, args := parameters(s.params), s.args
	if inner.mayOverflow {
		params = slices.Insert(params, 0, jen.Code(jen.Id("o").Op("*").Qual(valuePath, "Overflow")))
		args = append([]jen.Code{s.overflow()}, args...)
	}
	declaration.Add(method(name).Params(params...).Add(nullType(kind)).Block(statements...))
	return operand{code: member(name).Call(args...), kind: kind}
}

func (s *scope) values(list []expr.Expr) (printed []jen.Code) {
	for _, e := range list {
		printed = append(printed, s.value(e).nullable())
	}
	return printed
}

// apply calls a function of the package value.
func (s *scope) apply(name string, kind types.Kind, args ...jen.Code) operand {
	return operand{code: valueFunc(name).Add(arguments(args...)), kind: kind}
}
