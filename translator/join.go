package translator

import (
	"fmt"
	"slices"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/types"
)

var sideNames = [...]string{expr.Left: "left", expr.Right: "right"}

// join makes one Join for each disjunct of the condition, and unites their pairs.
func (q *query) join(p projection) feed {
	if q.Join.Windows != nil {
		return q.windowJoin(graph.Selector{Entering: true, Reads: graph.AfterDelivery, Items: p.items}, p.columns)
	}
	terms := conjuncts(q.Where)
	disjuncts := normalForm(terms)
	// A side kept by count must see every event that any disjunct would, or it would keep others.
	keptByCount := q.Join.Sides[expr.Left].Count > 0 || q.Join.Sides[expr.Right].Count > 0
	inputs := [2]*graph.Node{q.carriers[q.From[expr.Left]], q.carriers[q.From[expr.Right]]}
	if len(disjuncts) <= 1 || keptByCount {
		return q.joinOn(inputs, terms, p, "")
	}
	if inputs[expr.Left] != inputs[expr.Right] {
		// In a self-join, shared filters would serve all left sides before any right side.
		inputs, terms = q.shareFilters(inputs, terms)
		disjuncts = normalForm(terms)
	}
	// Terms that all disjuncts have cannot tell the pairs of one from those of another.
	distinctions := normalForm(slices.DeleteFunc(slices.Clone(terms), func(term expr.Expr) bool { return !isDisjunction(term) }))
	var joins []feed
	var exclusions []expr.Expr
	for i, disjunct := range disjuncts {
		joins = append(joins, q.joinOn(inputs, disjunct, p, fmt.Sprint(i+1), exclusions...))
		met := exprs.Call(expr.IsTrue, types.Boolean, exprs.Logic(expr.And, distinctions[i]...))
		exclusions = append(exclusions, exprs.Call(expr.Not, types.Boolean, met))
	}
	return q.union(joins, "pairs", q.Origins.Join)
}

// shareFilters tests once the terms on one side that every disjunct has, and returns the rest.
func (q *query) shareFilters(inputs [2]*graph.Node, terms []expr.Expr) ([2]*graph.Node, []expr.Expr) {
	for side := range inputs {
		var shared []expr.Expr
		shared, terms = partition(terms, func(term expr.Expr) bool { return !isDisjunction(term) && exprs.ReadsOnly(term, side) })
		inputs[side] = q.filterSide(inputs[side], shared, sideNames[side]).node
	}
	return inputs, terms
}

// joinOn sorts terms into filters, keys and what is left to test of each pair.
func (q *query) joinOn(inputs [2]*graph.Node, terms []expr.Expr, p projection, number string, exclusions ...expr.Expr) feed {
	var feeds [2]feed
	for side := range inputs {
		var own []expr.Expr
		own, terms = partition(terms, func(term expr.Expr) bool { return exprs.ReadsOnly(term, side) })
		feeds[side] = q.filterSide(inputs[side], own, sideNames[side]+number)
	}
	op := &graph.Join{Sides: q.Join.Sides}
	keys, rest := exprs.JoinKeys(terms)
	op.Sides[expr.Left].Keys, op.Sides[expr.Right].Keys = keys[expr.Left], keys[expr.Right]
	op.Pairing = graph.Pairing{Condition: exprs.Logic(expr.And, append(rest, exclusions...)...), Items: p.items}
	return q.node(op, q.schema(p.columns), "join"+number, q.Origins.Join, feeds[:]...)
}

func (q *query) filterSide(input *graph.Node, terms []expr.Expr, role string) feed {
	condition := renamed(exprs.Logic(expr.And, terms...), input.Schema.Columns)
	return q.filter(q.open(input), condition, role, q.Origins.Where)
}

func partition(terms []expr.Expr, test func(expr.Expr) bool) (passed, failed []expr.Expr) {
	for _, term := range terms {
		if test(term) {
			passed = append(passed, term)
		} else {
			failed = append(failed, term)
		}
	}
	return passed, failed
}
