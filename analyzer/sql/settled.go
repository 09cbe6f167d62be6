package sql

import (
	"cmp"
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/catalog"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/plan"
)

// settled produces the rows of a relation with some of its values computed, once for each row.
type settled struct {
	binder *binder
	of     *relation
	at     ast.Node
	// values has what each of its own variables holds, by ID.
	values map[int]expr.Expr
}

// settle turns the columns that pass a test into plain variables.
func (b *binder) settle(r *relation, at ast.Node, test func(column) bool) *relation {
	return b.withNewVariables(r, at, func(c column) bool {
		_, isPlain := c.value.(*expr.Variable)
		return !isPlain && test(c)
	})
}

// withNewVariables gives one to each column that passes a test.
func (b *binder) withNewVariables(r *relation, at ast.Node, test func(column) bool) *relation {
	s := &settled{binder: b, of: r, at: at, values: map[int]expr.Expr{}}
	columns, order := slices.Clone(r.columns), slices.Clone(r.order)
	for i, c := range columns {
		if check.IsValid(c.value) && test(c) {
			v := b.Plan.NewVariable(c.name, c.value.Type())
			s.values[v.ID], columns[i].value = c.value, v
			for j, key := range order {
				if isSameValue(key.value, c.value) {
					order[j].value = v
				}
			}
		}
	}
	if len(s.values) == 0 {
		return r
	}
	return &relation{producer: s, columns: columns, order: order, isPartial: r.isPartial}
}

// withoutRepeatedWork settles the columns whose expressions cannot be copied to each use: those that would differ
// from copy to copy, and those that would grow without bound in a chain of views.
func (b *binder) withoutRepeatedWork(r *relation, at ast.Node) *relation {
	const largestCopied = 64
	return b.settle(r, at, func(c column) bool {
		size := 0
		expr.Walk(c.value, func(expr.Expr) { size++ })
		return size > largestCopied || isVolatile(c.value) && (c.time == nil || !c.time.isProcessing)
	})
}

func isVolatile(value expr.Expr) (differs bool) {
	expr.Walk(value, func(e expr.Expr) {
		call, isCall := e.(*expr.Call)
		differs = differs || isCall && catalog.FunctionOf(call.Func).Volatile
	})
	return differs
}

// split finds the terms that a producer can pass on: those that come before any which reads one of its own
// variables, and those that cannot fail.
func (d demand) split(isOwn func(*expr.Variable) bool) (below, above []expr.Expr) {
	for _, term := range d.terms {
		if slices.ContainsFunc(plan.Read(term), isOwn) || above != nil && expr.CanOverflow(term) {
			above = append(above, term)
		} else {
			below = append(below, term)
		}
	}
	return below, above
}

func (s *settled) build(d demand) *plan.Node {
	below, above := d.split(func(v *expr.Variable) bool { return s.values[v.ID] != nil })
	d.terms = above
	row := plan.NewProjection(s.binder.Plan)
	var items []expr.Expr
	computes := false
	for _, v := range d.columns() {
		item := cmp.Or(s.values[v.ID], expr.Expr(v))
		row.Append(item, v)
		items, computes = append(items, item), computes || item != v
	}
	rows := s.of.meeting(below, d.where).build(items...)
	if !computes && above == nil {
		return rows
	}
	return d.filter(s.binder, row.Over(rows, s.binder.role("values"), s.binder.place(s.at)))
}
