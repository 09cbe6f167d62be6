package sql

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/analyzer/internal/bind"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
)

// updates reports whether a node may take rows back.
func updates(rows *plan.Node) bool { return rows.Known().Updater != nil }

// isOutOfOrder reports whether some rows, which have been built, can no longer be taken in the order of an attribute.
func isOutOfOrder(rows *plan.Node, time *timeAttribute) bool { return updates(rows) || time.isLost }

// lose has an attribute of an operator's results refuse any use.
func (b *binder) lose(time *timeAttribute, by ast.Node) {
	time.isLost, time.use = true, func(at ast.Node) {
		b.Errorf(at.Place(), "this needs a time attribute, but the rows of line %d are not in order of that time", b.Line(by)).
			Hintf("put what goes by time before the join or the update that loses the order")
	}
}

// updating returns the node of an operator that may take rows back, and notes what messages call it.
func (b *binder) updating(op plan.Operator, role, what string, at ast.Node, inputs ...*plan.Node) *plan.Node {
	b.updaters[op] = what
	return &plan.Node{Op: op, Inputs: inputs, Name: b.role(role), Place: b.place(at)}
}

// whyUpdating names the operator that makes some rows update.
func (s *script) whyUpdating(rows *plan.Node) string {
	updater := rows.Known().Updater
	return fmt.Sprintf("%s on line %d", s.updaters[updater.Op], updater.Place.Line)
}

// lifeOf returns the time to live of what is kept of some rows in milliseconds, or 0 if that has none.
func (b *binder) lifeOf(rows *relation) int64 {
	for _, hint := range slices.Backward(b.hints) {
		for _, option := range hint.Options {
			if strings.EqualFold(hint.Name.Text, "STATE_TTL") && option.Value != nil && slices.Equal(rows.tableNames(), []string{option.Key.Text}) && !b.isBatch() {
				return optionMillis(option.Value.Value)
			}
		}
	}
	return b.timeToLive()
}

// bound has the inputs of some rows keep time for a life, or warns that there is none.
func (b *binder) bound(rows *plan.Node, life int64, at ast.Node, growth string) int64 {
	if life == 0 && growth != "" && grows(rows) {
		b.warnOfGrowth(at, growth, "SET '"+stateTTL+"' forgets what has had no row for that long")
	}
	for _, in := range b.inputsUnder(rows) {
		in.ages = in.ages || life > 0
	}
	return life
}

// grows reports whether some rows can outnumber those that an earlier operator keeps, or that the table of a feed has.
func grows(rows *plan.Node) bool {
	switch rows.Op.(type) {
	case *plan.Totals, *plan.UpdatingJoin, *plan.Rank, *plan.Keep, *plan.Scan:
		return !updates(rows)
	default:
		return !updates(rows) || slices.ContainsFunc(rows.Inputs, grows)
	}
}

// checkUpdates refuses each operator that gets rows which update, and cannot take back what it has made of them.
// The others it has remember their values that would differ if computed again.
func (s *script) checkUpdates() {
	s.Plan.Walk(func(q *plan.Query, n *plan.Node) {
		for i, input := range n.Inputs {
			switch {
			case s.Errors() > 0 || !updates(input):
			case !n.TakesUpdates(i):
				s.Errorf(n.Place.Span, "this needs rows that are only added, but %s updates its rows", s.whyUpdating(input)).
					Hintf("windows, OVER, MATCH_RECOGNIZE and lookups come before what updates; GROUP BY, joins and top N can come after it")
			case slices.ContainsFunc(plan.Evaluated(n.Op), isVolatile):
				s.writers[q.Position].binder.remember(n)
				return
			}
		}
	})
}

// remember rewrites a Project or a Filter, so that it takes back the volatile values that it has added.
func (b *binder) remember(n *plan.Node) {
	_, filters := n.Op.(*plan.Filter)
	if _, projects := n.Op.(*plan.Project); !projects && (!filters || !n.IsOneRow()) {
		b.Errorf(n.Place.Span, "a value that differs from call to call is not supported here, since %s updates its rows", b.whyUpdating(n)).
			Hintf("select it in a sub-query")
		return
	}
	columns := n.Inputs[0].Columns()
	if !filters {
		known := plan.SetOf(plan.Read(plan.Evaluated(n.Op)...))
		columns = slices.DeleteFunc(slices.Clone(columns), func(v *expr.Variable) bool { return !known[v.ID] && !slices.Contains(n.Inputs[0].Known().Key, v.ID) })
	}
	row, keep := plan.NewProjection(b.Plan).Carry(columns), &plan.Keep{Keep: graph.Keep{Keys: bind.Values(columns), Life: b.timeToLive()}}
	for _, e := range n.Op.Expressions() {
		if isVolatile(*e) {
			*e = row.Append(*e, b.Plan.NewVariable("value", (*e).Type()))
		}
	}
	if len(columns) == 0 {
		keep.Keys = []expr.Expr{row.Add(exprs.Bool(true), "key")}
	}
	n.Inputs[0] = row.Over(n.Inputs[0], b.role("volatile"), n.Place).Under(keep, b.role("remembered"), n.Place)
	if filters {
		*n = *plan.NewProjection(b.Plan).Carry(columns).Over(new(*n), b.role("values"), n.Place)
	}
}
