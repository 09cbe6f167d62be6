package sql

import (
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/plan"
)

// mostSets bounds those of one GROUP BY, each of which is an operator.
const mostSets = 256

// withKeysApart tells apart the columns of a GROUP BY that have one value, since a set of keys may have only one of them.
func (b *binder) withKeysApart(from *relation, at ast.Node, keys []ast.Expr) *relation {
	var named []column
	hasSets := false
	for _, key := range keys {
		ast.Walk(key, func(e ast.Expr) {
			switch e := e.(type) {
			case *ast.Reference:
				named = append(named, from.matches(e)...)
			case *ast.Call:
				hasSets = hasSets || isAmong(e.Name.Text, []string{"GROUPING SETS", "ROLLUP", "CUBE"})
			}
		})
	}
	return b.withNewVariables(from, at, func(c column) bool {
		isAlike := func(other column) bool { return check.IsValid(other.value) && isSameValue(c.value, other.value) }
		return hasSets && c.window.of == nil && slices.Contains(named, c) && named[slices.IndexFunc(named, isAlike)] != c
	})
}

// product returns the sets of keys that a list of GROUP BY stands for. Each has indexes of keys, in order.
func (g *grouping) product(list []ast.Expr) [][]int {
	sets := [][]int{nil}
	for _, syntax := range list {
		sets = g.crossed(sets, g.setsOf(syntax), syntax)
	}
	return sets
}

func (g *grouping) crossed(first, second [][]int, at ast.Node) (sets [][]int) {
	for _, a := range first {
		for _, b := range second {
			sets = append(sets, slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b)))))
		}
	}
	return g.bounded(sets, at)
}

func (g *grouping) bounded(sets [][]int, at ast.Node) [][]int {
	if len(sets) <= mostSets {
		return sets
	}
	if !g.isBroken {
		g.binder.Errorf(at.Place(), "this GROUP BY has too many sets of keys: the limit is %d", mostSets).Hintf("list those that are needed in GROUPING SETS")
	}
	g.isBroken = true
	return sets[:1]
}

func (g *grouping) setsOf(syntax ast.Expr) (sets [][]int) {
	if row, isRow := syntax.(*ast.Constructor); isRow && row.Sort == "ROW" {
		return g.product(row.Items)
	}
	call, isCall := syntax.(*ast.Call)
	if !isCall {
		return g.setOfKey(syntax)
	}
	switch function, part := groupWindowCall(call); {
	case function != "" && part == "":
		if g.window != nil {
			g.binder.Errorf(call.Span, "GROUP BY can have only one window").Hintf("aggregate the results of the first in another query")
		}
		g.window = g.binder.groupWindow(g.from, call)
		return [][]int{nil}
	case strings.EqualFold(call.Name.Text, "GROUPING SETS"):
		for _, arg := range call.Args {
			sets = g.bounded(append(sets, g.setsOf(arg)...), arg)
		}
	case strings.EqualFold(call.Name.Text, "ROLLUP"):
		sets = [][]int{nil}
		for _, arg := range call.Args {
			sets = g.bounded(append(g.crossed(sets[:1], g.setsOf(arg), arg), sets...), arg)
		}
	case strings.EqualFold(call.Name.Text, "CUBE"):
		sets = [][]int{nil}
		for _, arg := range call.Args {
			sets = g.crossed(sets, append(g.setsOf(arg), nil), arg)
		}
	default:
		return g.setOfKey(syntax)
	}
	if len(sets) == 0 {
		return [][]int{nil}
	}
	return sets
}

// setOfKey returns the one set that has just an expression.
func (g *grouping) setOfKey(syntax ast.Expr) [][]int {
	if len(g.keys) == check.MaxWidth {
		if !g.isBroken {
			g.binder.Errorf(syntax.Place(), "GROUP BY has too many keys: the limit is %d", check.MaxWidth)
		}
		g.isBroken = true
		return [][]int{nil}
	}
	return [][]int{{g.addKey(g.binder.column(g.binder.rowChecker(g.from, "GROUP BY"), g.from, syntax), syntax)}}
}

// groupingBits checks GROUPING and its kin, which have a bit for each argument that a group's set lacks.
func (g *grouping) groupingBits(name string, call *ast.Call) expr.Expr {
	const mostBits = 63
	if name == "GROUP_ID" {
		g.binder.Errorf(call.Span, "GROUP_ID is not supported").Hintf("list each set of keys once, and tell them apart with GROUPING")
		return check.Invalid
	}
	if len(call.Args) == 0 || len(call.Args) > mostBits {
		g.binder.Errorf(call.Span, "%s takes from 1 to %d arguments, not %d", name, mostBits, len(call.Args))
		return check.Invalid
	}
	bits := groupingBits{as: g.binder.Plan.NewVariable("grouping", numberType)}
	for _, arg := range g.binder.rowChecker(g.from, name).Operands(call.Args...) {
		key := g.keyOf(arg.Expr)
		if key < 0 {
			if check.IsValid(arg.Expr) && !g.isBroken {
				g.binder.Errorf(arg.Syntax.Place(), "%s needs keys of GROUP BY, but %s is none", name, g.binder.Quote(arg.Syntax))
			}
			return check.Invalid
		}
		bits.keys = append(bits.keys, key)
	}
	g.bits = append(g.bits, bits)
	return bits.as
}

type groupingBits struct {
	as   *expr.Variable
	keys []int
}

func (bits groupingBits) in(set []int) expr.Expr {
	var n int64
	for _, key := range bits.keys {
		if n *= 2; !slices.Contains(set, key) {
			n++
		}
	}
	return bigInt(n)
}

// shared builds rows once, for several readers. Each call of the result gives one of them its own node.
func (b *binder) shared(rows *plan.Node, at ast.Node) func() *plan.Node {
	rows = plan.NewProjection(b.Plan).Carry(rows.Columns()).Over(rows, b.role("shared"), b.place(at))
	stream := plan.Share(rows)
	stream.Definition, stream.Writers = nil, 1
	b.roots[stream] = []*plan.Node{rows}
	b.Plan.Add(&plan.Query{Position: b.position(), Root: rows, Into: stream, Place: rows.Place})
	return func() *plan.Node {
		return &plan.Node{Op: &plan.Scan{Stream: stream, Columns: rows.Columns()}, Place: rows.Place}
	}
}

// position returns that of the statement's query.
func (b *binder) position() int {
	return slices.IndexFunc(b.writers, func(w *writer) bool { return w.binder.turn == b.turn })
}
