package sql

import (
	"slices"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/plan"
)

// gathering builds a Gather, and the row that it keeps.
type gathering struct {
	binder *binder
	op     *plan.Gather
	row    *plan.Projection
}

// gathering passes on some columns of each row.
func (b *binder) gathering(carried []*expr.Variable, op graph.Gather) *gathering {
	g := &gathering{binder: b, op: &plan.Gather{Gather: op}, row: plan.NewProjection(b.Plan)}
	for _, v := range carried {
		g.copy(graph.OwnColumn, v)
	}
	g.op.Keys, g.op.Order = slices.Clone(op.Keys), slices.Clone(op.Order)
	for _, e := range g.op.Expressions() {
		*e = g.row.Add(*e, "key")
	}
	return g
}

// copy passes on a column of the input.
func (g *gathering) copy(of graph.PartKind, v *expr.Variable) {
	kept := g.row.Add(v, v.Name)
	g.add(of, kept)
	g.op.Parts[len(g.op.Parts)-1].Column = slices.Index(g.row.Project().Columns, kept)
}

func (g *gathering) add(of graph.PartKind, as *expr.Variable) {
	g.op.Parts, g.op.Columns = append(g.op.Parts, graph.Part{Of: of}), append(g.op.Columns, as)
}

func (g *gathering) over(rows *plan.Node, role string, at ast.Node) *plan.Node {
	if len(g.op.Parts) == 0 {
		g.add(graph.Position, g.binder.Plan.NewVariable("position", numberType))
	}
	names := plan.Names{}
	for i, v := range g.op.Columns {
		g.op.Columns[i] = &expr.Variable{Typed: v.Typed, ID: v.ID, Name: names.Claim(v.Name)}
	}
	return g.row.Over(rows, g.binder.role("kept"), g.binder.place(at)).Under(g.op, g.binder.role(role), g.binder.place(at))
}

// untilEnd returns a Gather that keeps the rows of each window and key until the window has ended. Their producer is built.
func (w *windowKeys) untilEnd(keys []expr.Expr) graph.Gather {
	op := graph.Gather{Keys: slices.Clip(keys), Until: graph.Deadline{After: 1}}
	if w.function == session {
		op.Keys = append(op.Keys, w.start.value)
	}
	if !w.time.isLoose {
		return op
	}
	op.Window, op.Until = w.grid, graph.Deadline{From: w.timeOf(w.end.value).value, After: w.time.lag + 1}
	if w.grid == nil || w.function != tumble {
		op.Keys = append(op.Keys, w.end.value)
	}
	return op
}
