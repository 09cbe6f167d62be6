package expr

import (
	"fmt"
	"slices"

	"github.com/cqlgen/cqlgen/types"
)

// Operands returns the direct operands of e, in the order of evaluation.
func Operands(e Expr) []Expr {
	switch e := e.(type) {
	case *Column, *Literal, *GroupKey, *AggregateResult, *WindowBound:
		return nil
	case *Call:
		return e.Args
	case *Cast:
		return []Expr{e.Arg}
	case *Logic:
		return e.Terms
	case *Case:
		var operands []Expr
		if e.Operand != nil {
			operands = append(operands, e.Operand)
		}
		for _, when := range e.Whens {
			operands = append(operands, when.Test, when.Then)
		}
		return append(operands, e.Else)
	default:
		panic(fmt.Sprintf("expr: unknown node %T", e))
	}
}

// Walk calls visit for e and everything below it, parents first.
func Walk(e Expr, visit func(Expr)) {
	visit(e)
	for _, operand := range Operands(e) {
		Walk(operand, visit)
	}
}

// CanOverflow reports whether evaluating e can fail for some input.
func CanOverflow(e Expr) bool {
	return OverflowsItself(e) || slices.ContainsFunc(Operands(e), CanOverflow)
}

// OverflowsItself reports whether e can fail when its operands have not.
func OverflowsItself(e Expr) bool {
	switch e := e.(type) {
	case *Call:
		return callCanOverflow(e)
	case *Cast:
		return castCanOverflow(e.Arg.Type(), e.T)
	case *AggregateResult:
		return e.T.Kind.IsNumber()
	default:
		return false
	}
}

func callCanOverflow(call *Call) bool {
	switch call.Func {
	case Add, Subtract, Multiply, Divide, Sqrt, Pow, Exp, Ln:
		return true
	case EventTime, WallClock:
		// They cannot fail, but they too must be evaluated once, and where they are written.
		return true
	case Floor, Ceil:
		return call.T.Kind == types.Decimal
	case Negate, Abs:
		return call.T.Kind.IsInteger()
	case Round:
		return len(call.Args) == 2 || call.T.Kind == types.Decimal
	case Substr:
		if len(call.Args) < 3 {
			return false
		}
		count, constant := call.Args[2].(*Literal)
		return !constant || count.Int < 0
	default:
		return false
	}
}

func castCanOverflow(from, to types.Type) bool {
	switch {
	case to.NotNull && !from.NotNull:
		return true
	case to.Kind == types.Text:
		return to.Length > 0 && (from.Length == 0 || from.Length > to.Length)
	case to.Kind == types.Object:
		return false
	case from.Kind == types.Text:
		return to.NotNull || to.Kind.IsNumber()
	case to.Kind == types.Timestamp:
		return from.Kind == types.BigInt
	case to.Kind == types.Date:
		return from.Kind != types.Date
	case from.Kind.IsTemporal():
		return to.Kind != types.BigInt && to.Kind != types.Time
	case to.Kind == types.Decimal:
		return from.Kind == types.Double
	default:
		return to.Kind.IsNumber() && to.Kind < from.Kind
	}
}
