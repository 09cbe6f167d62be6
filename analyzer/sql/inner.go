package sql

import (
	"cmp"
	"slices"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
)

// isInner reports whether the table is a stream within the program.
func (t *table) isInner() bool { return len(t.writers) > 0 && property(t.Options, "connector") == nil }

// innerStream builds the writers of the table that a scan reads. It returns nil after an error.
func (b *binder) innerStream(s *scan) *plan.Stream {
	t := s.table
	var times []*timeAttribute
	for _, w := range t.writers {
		if w.build(); w.root == nil {
			b.Errorf(s.name.Span, "this query makes a cycle: it reads %s, which its own rows reach", s.name.Text).Hintf("insert into another table")
			return nil
		} else if s.time != nil {
			times = append(times, w.writtenTime())
		}
	}
	if s.time != nil {
		s.time.unite(times)
	}
	if i := slices.IndexFunc(t.Columns, func(c *ast.TableColumn) bool { return c.Virtual }); i >= 0 {
		b.Errorf(t.Columns[i].Span, "%s is a stream within the program, and so has no METADATA", t.Name.Text).Hintf("leave this column out")
	}
	t.output.IsOutput = false
	return cmp.Or(t.rows, t.output)
}

// writtenTime tells when the writer's rows come, as against the column of its table's WATERMARK.
func (w *writer) writtenTime() *timeAttribute {
	name := w.table.Watermark.Column.Text
	index := slices.IndexFunc(w.rows.columns, func(c column) bool { return c.name == name })
	if index >= 0 {
		switch c, window := w.rows.columns[index], w.rows.columns[index].window; {
		case c.time != nil && !c.time.isProcessing:
			return c.time
		case window.of != nil && !window.of.isProcessing && window.part == windowEnd && !window.of.time.isLoose:
			return &timeAttribute{lag: max(window.of.time.lag-1, 0), use: window.of.time.use}
		}
	}
	return &timeAttribute{use: func(at ast.Node) {
		if index < 0 || !w.timeInputBy(index) {
			w.binder.Errorf(at.Place(), "this goes by the column %s of %s, but the statement on line %d writes no time attribute to it", name, w.table.Name.Text, w.root.Place.QueryLine).
				Hintf("compute that time in the table which the statement reads, and declare the WATERMARK there")
		}
	}}
}

// timeInputBy makes one of the written columns the time of the input, if that has none and each of its rows is written.
func (w *writer) timeInputBy(index int) bool {
	n := w.root
	time := expr.Expr(n.Op.(*plan.Project).Columns[index])
	for project, is := n.Op.(*plan.Project); is; project, is = n.Op.(*plan.Project) {
		time, n = replaced(time, project.Columns, project.Items), n.Inputs[0]
	}
	read, isScan := n.Op.(*plan.Scan)
	if !isScan {
		return false
	}
	in := w.binder.inputs[read.Stream]
	if in == nil || in.table != nil && in.table.Watermark != nil || isVolatile(time) {
		return false
	}
	if in.timedBy == nil && !in.Source.HasTime() {
		in.timedBy, in.isTimedByEvents = w, true
		in.timeBy(replaced(time, read.Columns, exprs.Columns(in.Columns)), w.table.lateness)
	}
	return in.timedBy == w
}

func replaced(e expr.Expr, variables []*expr.Variable, values []expr.Expr) expr.Expr {
	return exprs.Rewrite(e, func(e expr.Expr) expr.Expr {
		if v, isVariable := e.(*expr.Variable); isVariable {
			return values[slices.IndexFunc(variables, func(other *expr.Variable) bool { return other.ID == v.ID })]
		}
		return nil
	})
}
