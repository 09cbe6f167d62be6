package cql

import (
	"math"
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/catalog"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
)

// checkResultClauses checks HAVING, ORDER BY and LIMIT, which act on the results of one delivery.
func (r *rolling) checkResultClauses() {
	selected := map[int]bool{}
	for _, item := range r.query.items {
		selected[r.group.Identities.Of(item)] = true
	}
	if having := r.query.syntax.Having; having != nil {
		r.condition = r.overResults("HAVING", selected, func(c check.Checker) expr.Expr { return c.Condition(having.Test, "HAVING") }, having.Test)
	}
	if order := r.query.syntax.Order; order != nil && len(order.Keys) > check.MaxWidth {
		r.query.failf(order.Span, "ORDER BY has too many keys: the limit is %d", check.MaxWidth)
	} else if order != nil {
		for _, key := range order.Keys {
			r.query.refusePosition(key)
			value := r.overResults("ORDER BY", selected, func(c check.Checker) expr.Expr { return c.Value(key.Value) }, key.Value)
			r.order = append(r.order, graph.SortKey{Value: value, Descending: key.Descending})
		}
	}
	if limit := r.query.syntax.Limit; limit != nil {
		r.limit = r.query.count(limit.Count, "LIMIT", math.MaxInt32)
	}
}

// overResults checks an expression that may use the select list, by name or by repeating an item,
// and the group's keys and aggregates.
func (r *rolling) overResults(clause string, selected map[int]bool, typed func(check.Checker) expr.Expr, syntax ast.Expr) expr.Expr {
	places := map[expr.Expr]ast.Node{}
	value := typed(r.query.checker(func(reference *ast.Reference) expr.Expr {
		e := r.resultAttribute(clause, reference)
		places[e] = reference
		return e
	}, r.aggregate))
	if !check.IsValid(value) {
		return check.Invalid
	}
	return exprs.Rewrite(value, func(part expr.Expr) expr.Expr {
		if selected[r.group.Identities.Of(part)] {
			return part
		}
		if key := r.group.Key(part); key != nil {
			return key
		}
		if r.isOfRow(part) && !r.query.lostItems && !r.keysInDoubt && !r.query.output.Partial {
			at := places[part]
			if at == nil {
				at = syntax
			}
			r.query.Errorf(at.Place(), "%s names %s, which the output lacks", clause, r.query.Quote(at)).
				Hintf("%s sees the select list and the GROUP BY keys; add it to one of them", clause)
		}
		return nil
	})
}

// resultAttribute looks in the select list, then in the input, then in the stream that is written.
func (r *rolling) resultAttribute(clause string, reference *ast.Reference) expr.Expr {
	name := reference.Name
	if reference.Qualifier != nil {
		return r.query.resolve(reference)
	}
	if i, found := r.query.output.Find(name.Text); found {
		return r.query.items[i]
	}
	if len(r.query.scope.owners(reference)) > 0 {
		return r.query.resolve(reference)
	}
	if target := r.query.into.row; target != nil && !r.query.output.Partial {
		if i, found := target.Find(name.Text); found && i < len(r.query.items) {
			return r.query.items[i]
		}
	}
	if !r.query.output.MayHave(name.Text) && !r.query.scope.isPartial() {
		r.query.Errorf(name.Span, "%s names %s, which the output lacks", clause, name.Text).Suggest(name.Text, "the output has", r.query.output.Names)
	}
	return check.Invalid
}

// warn points out what is legal but seldom meant.
func (r *rolling) warn() {
	op, group := &r.retain, r.query.syntax.Group
	if r.query.mayAggregate || r.ofJoin {
		return
	}
	oneByOne := slides(&op.Retention) && (r.mode.Rows == graph.EachEntry || len(r.group.Keys) == 0 || op.Kind == graph.Unbounded)
	if order := r.query.syntax.Order; order != nil && oneByOne {
		r.query.misleadf(order.Span, "ORDER BY has no effect, since this query yields one row at a time").Hintf("it sorts the rows of a BATCH window")
	}
	if limit := r.query.syntax.Limit; limit != nil && oneByOne {
		r.query.misleadf(limit.Span, "LIMIT has no effect, since this query yields one row at a time").
			Hintf("it limits the rows of each batch, and never ends a stream")
	}
	if op.Kind == graph.Unbounded {
		r.warnOfRunningState()
	}
	if r.stepless == nil {
		return
	}
	w := r.stepless.syntax
	switch counts := op.Kind == graph.SlidingRows || op.Kind == graph.RowsBatch; {
	case slides(&op.Retention) && len(r.group.Calls) == 0 && len(op.Previous) == 0 && group == nil:
		r.query.warnf(w.Span, "this window has no effect, since the query neither aggregates nor joins").Hintf("remove it")
	case counts && group != nil && w.PartitionBy == nil:
		r.query.warnf(w.Span, "all groups share this window of %s rows", r.query.Quote(w.Size)).
			Hintf("to keep that many for each group, add PARTITION BY and the keys to the window")
	default:
		r.query.warnOfPartitions(w, &op.Retention)
	}
}

func (r *rolling) warnOfRunningState() {
	switch {
	case slices.ContainsFunc(r.group.Calls, keepsValues):
		r.query.warnf(r.query.syntax.Select.Span, "state can grow without limit: percentile in a running total keeps each distinct value for ever").
			Hintf("this is harmless if the values are few; otherwise round them, or add a window, such as [RANGE 1 HOUR]")
	case len(r.group.Calls) > 0 && check.HasManyValues(r.group.Keys...):
		r.query.warnf(r.query.syntax.Group.Span, "state can grow without limit: running totals keep a group for each key for ever").
			Hintf("this is harmless if the keys are few; a time window, such as [RANGE 1 HOUR], forgets the groups that fall silent")
	case slices.ContainsFunc(r.group.Calls, func(call graph.AggregateCall) bool { return len(call.Distinct) > 0 }):
		r.query.warnf(r.query.syntax.Select.Span, "state can grow without limit: DISTINCT in a running total keeps each value for ever").
			Hintf("this is harmless if the values are few; otherwise add a window, such as [RANGE 1 HOUR]")
	}
}

func keepsValues(call graph.AggregateCall) bool { return catalog.AggregateOf(call.Func).KeepsValues }

func (q *query) warnOfPartitions(w *ast.Window, r *graph.Retention) {
	if !r.UsesTime() && check.HasManyValues(r.Partition...) {
		q.warnf(w.PartitionBy.Span, "state can grow without limit: this window keeps rows for each key until more of its events come").
			Hintf("this is harmless if the keys are few; a RANGE without TRIGGER BY forgets the keys that fall silent")
	}
}
