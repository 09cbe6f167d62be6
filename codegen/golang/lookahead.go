package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
)

// mostLookaheads bounds the tables that an input looks ahead for. More would push each other out of the cache.
const mostLookaheads = 4

// foreseen is a table whose keys are columns of an input.
type foreseen struct {
	// lookahead prints its state.Lookahead.
	lookahead jen.Code
	keys      []expr.Expr
}

// writeLookahead writes the method that tells operators which keys are coming, and returns its name, or ""
// if none can be told.
func (g *generator) writeLookahead(source *node) string {
	tables := g.foresee(source, exprs.Columns(source.Schema.Columns), nil)
	if len(tables) == 0 || g.isLibrary {
		return ""
	}
	f := g.newFunction(g.members.unique(source.name+"Coming"), variable{"events", jen.Index().Id(source.row.name)})
	f.declaration.Add(comment("%s fetches the state of coming events into the cache. It only saves time.", f.name)).Line()
	ahead := f.local("ahead")
	for _, table := range tables {
		key := f.scopeOf(source, pointerTo("e", source.row)).key(table.keys, "Compose")
		f.add(table.fetch(ahead, jen.For(jen.Id("i").Op(":=").Range().Id("events")).Block(
			jen.Id("e").Op(":=").Op("&").Id("events").Index(jen.Id("i")),
			jen.Id(ahead).Dot("Expect").Call(key),
		)))
	}
	f.end()
	return f.name
}

// fetch prints what surrounds the statement that tells a variable of the keys.
func (t foreseen) fetch(ahead string, expect jen.Code) jen.Code {
	return jen.If(jen.Id(ahead).Op(":=").Add(t.lookahead), jen.Id(ahead).Op("!=").Nil()).Block(expect, jen.Id(ahead).Dot("Fetch").Call())
}

// foresee follows maps and filters to the operators that have tables. For each of n's columns, copies has the
// input's column that it is a copy of, or nil.
func (g *generator) foresee(n *node, copies []expr.Expr, found []foreseen) []foreseen {
	for _, port := range n.Readers {
		reader := g.nodes[port.Node]
		add := func(field string, keys []expr.Expr, method string, args ...jen.Code) {
			if mapped, all := copiesOf(keys, copies); all && len(keys) > 0 && len(found) < mostLookaheads {
				found = append(found, foreseen{member(g.stateField(reader, field)).Dot(method).Call(args...), mapped})
			}
		}
		switch op := reader.Op.(type) {
		case *graph.Map:
			mapped, _ := copiesOf(op.Items, copies)
			found = g.foresee(reader, mapped, found)
		case *graph.Filter:
			found = g.foresee(reader, copies, found)
		case *graph.Aggregate:
			if op.Splittable() {
				add("Window", op.Keys, "Lookahead")
			}
		case *graph.Window:
			if op.Rolls {
				add("Window", slices.Concat(op.Instance, op.Keys), "Lookahead")
			}
		case *graph.Totals:
			add("Totals", op.Keys, "Lookahead")
		case *graph.Rank:
			add("Rank", op.Keys, "Lookahead")
		case *graph.Pattern:
			add("Automaton", op.InstanceKeys(port.Input), "Lookahead")
			for i, step := range op.Steps() {
				if op.Instance == nil && step.Input == port.Input {
					add("Automaton", step.EventKeys, "LookaheadAt", jen.Lit(i+1))
				}
			}
		}
	}
	return found
}

func copiesOf(items, copies []expr.Expr) (mapped []expr.Expr, all bool) {
	mapped, all = make([]expr.Expr, len(items)), true
	for i, item := range items {
		if column, isColumn := item.(*expr.Column); isColumn {
			mapped[i] = copies[column.Index]
		}
		all = all && mapped[i] != nil
	}
	return mapped, all
}
