package sql

import (
	"fmt"
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
	"github.com/cqlgen/cqlgen/types"
)

// maxCells bounds a VALUES, whose cells become code.
const maxCells = 5000

// numbered produces rows that hold only their number, from 1. They are an input, so that they are merged
// with the others and counted in a checkpoint as a file's are.
type numbered struct {
	binder *binder
	at     ast.Node
	count  int
	number *expr.Variable
}

func (b *binder) numbered(at ast.Node, count int) *numbered {
	return &numbered{b, at, count, b.Plan.NewVariable(graph.RowNumber, types.Type{Kind: types.Integer, NotNull: true})}
}

// singleRow returns one without columns.
func (b *binder) singleRow(at ast.Node) *relation { return &relation{producer: b.numbered(at, 1)} }

func (b *binder) values(s *ast.Values) *relation {
	width := len(s.Rows[0].Cells)
	if len(s.Rows)*width > maxCells {
		b.Errorf(s.Rows[maxCells/width].Span, "this VALUES has too many cells: the limit is %d", maxCells).Hintf("put the rows in a file, and declare a table for it")
		return broken()
	}
	if i := slices.IndexFunc(s.Rows, func(row *ast.ValuesRow) bool { return len(row.Cells) != width }); i >= 0 {
		b.Errorf(s.Rows[i].Span, "this row has %s, but the first has %d", check.Counted(len(s.Rows[i].Cells), "value"), width)
		return broken()
	}
	rows, checker := b.numbered(s, len(s.Rows)), b.rowChecker(&relation{}, "VALUES")
	result := &relation{producer: rows}
	for i := range width {
		var cells []check.Operand
		for _, row := range s.Rows {
			cells = append(cells, check.Operand{Expr: checker.Value(row.Cells[i]), Syntax: row.Cells[i]})
		}
		values, t := checker.United(fmt.Sprintf("column %d of VALUES", i+1), cells)
		if values == nil {
			return broken()
		}
		result.columns = append(result.columns, column{name: fmt.Sprint("EXPR$", i), value: rows.choose(values, 1, t)})
	}
	return b.withoutRepeatedWork(result, s)
}

// choose returns the value of a row, given those from row first on. It halves a long list.
func (n *numbered) choose(values []expr.Expr, first int, t types.Type) expr.Expr {
	const longestList = 16
	number := func(index int) expr.Expr { return &expr.Literal{Typed: n.number.Typed, Int: int64(first + index)} }
	last := len(values) - 1
	if last == 0 {
		return values[0]
	}
	if half := len(values) / 2; len(values) > longestList {
		early := expr.When{Test: exprs.Call(expr.Less, types.Boolean, n.number, number(half)), Then: n.choose(values[:half], first, t)}
		return exprs.CaseAs(t, nil, []expr.When{early}, n.choose(values[half:], first+half, t))
	}
	var whens []expr.When
	for i, value := range values[:last] {
		whens = append(whens, expr.When{Test: number(i), Then: value})
	}
	return exprs.CaseAs(t, n.number, whens, values[last])
}

func (n *numbered) build(d demand) *plan.Node {
	in := &input{Stream: plan.Stream{Name: n.binder.streams.Claim(n.binder.role("rows")), Columns: []graph.Column{{Name: graph.RowNumber, Type: n.number.T}}}}
	in.Source, in.Place = graph.Source{TimeColumn: -1, TimeUnit: types.Milliseconds, Declared: &graph.Endpoint{Numbered: n.count}}, n.binder.place(n.at)
	n.binder.inputs[&in.Stream], n.binder.constants = in, append(n.binder.constants, in)
	return d.filter(n.binder, &plan.Node{Op: &plan.Scan{Stream: &in.Stream, Columns: []*expr.Variable{n.number}}, Place: in.Place})
}
