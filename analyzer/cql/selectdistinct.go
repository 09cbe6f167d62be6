package cql

import (
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/analyzer/internal/bind"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
	"github.com/cqlgen/cqlgen/types"
)

func (q *query) selectsDistinct() bool {
	d := q.syntax.Select.Distinct
	return d != nil && d.On == nil
}

// distinctWindow is the window that closes of a SELECT DISTINCT with no aggregate or GROUP BY. Its grouping
// has the window and its bounds.
type distinctWindow struct{ *grouping }

// checkDistinctWindow finds out whether the query has one. A window that a side of a join keeps its events
// for does not close.
func (q *query) checkDistinctWindow() {
	isJoins := q.join != nil && (q.using == nil || slices.ContainsFunc(q.sources, func(s *source) bool { return s.window == nil }))
	if !q.selectsDistinct() || q.rolling != nil || isJoins || q.syntax.Group != nil {
		return
	}
	g := q.newGrouping()
	if g.findWindow(); g.window != nil && (q.firstAggregate() == nil || q.onlyAddsBounds(g.window)) {
		q.distinctWindow = &distinctWindow{g}
		g.checkWindow()
	}
}

// onlyAddsBounds reports whether the query has no aggregates but a window's bounds, and selects an attribute
// that could not stand beside an aggregate.
func (q *query) onlyAddsBounds(w *window) bool {
	aggregates, selectsAttribute := false, false
	visit := func(e ast.Expr) {
		call, isCall := e.(*ast.Call)
		aggregates = aggregates || isCall && Expressions.IsAggregate(call) && !isWindowBound(call)
	}
	if q.syntax.Having != nil {
		ast.Walk(q.syntax.Having.Test, visit)
	}
	for _, item := range q.syntax.Select.Items {
		selectsAttribute = selectsAttribute || item.Value == nil
		ast.Walk(item.Value, func(e ast.Expr) {
			if reference, ok := e.(*ast.Reference); ok {
				column := q.scope.find(reference)
				selectsAttribute = selectsAttribute || column == nil || q.scope.timeUnit(column) == 0 || w.kind != graph.RangeWindow
			}
			visit(e)
		})
	}
	return selectsAttribute && !aggregates
}

func (d *distinctWindow) item(syntax ast.Expr) expr.Expr {
	value := d.query.checker(d.query.resolve, d.aggregate).Value(syntax)
	if bounds := d.boundColumns(); check.IsValid(value) && bounds.Touches(value) && !bounds.Covers(value) {
		d.query.Errorf(syntax.Place(), "%s mixes a bound of the window with an attribute", d.query.Quote(syntax)).
			Hintf("select the two apart, and compute with them in the next query")
		return check.Invalid
	}
	return value
}

func (d *distinctWindow) aggregate(call *ast.Call) expr.Expr {
	if isWindowBound(call) {
		return d.bound(call)
	}
	d.query.Errorf(call.Span, "ORDER BY has the aggregate %s, but the query does not aggregate", call.Name.Text).Hintf("add it to the select list")
	return check.Invalid
}

func (d *distinctWindow) boundColumns() plan.Set {
	columns := plan.Set{}
	for _, bound := range d.bounds {
		columns[bound.As.ID] = true
	}
	return columns
}

// build computes the select list ahead of the window, as it would without DISTINCT, so that the fingerprints
// of the query's other operators are the same. Only the bounds come after it.
func (d *distinctWindow) build(rows *plan.Node, columns []*expr.Variable) *plan.Node {
	op := &plan.Aggregate{Window: d.closing, Bounds: d.bounds, OfResults: true}
	selected, results := plan.NewProjection(d.query.Plan), slices.Clone(d.query.items)
	for i, item := range d.query.items {
		if column := columns[i]; !d.boundColumns().Touches(item) {
			key := d.query.Plan.NewVariable(column.Name, column.T)
			op.Keys = append(op.Keys, selected.Append(item, d.query.Plan.NewVariable(column.Name, column.T)))
			op.KeyColumns, results[i] = append(op.KeyColumns, key), key
		}
	}
	if w := &op.Window; w.Kind == graph.BatchWindow {
		w.Open = selected.Add(exprs.Call(expr.IsTrue, types.Boolean, w.Open), "opens")
		w.Close = selected.Add(exprs.Call(expr.IsTrue, types.Boolean, w.Close), "closes")
	}
	place := d.query.Locate(d.query.syntax, d.query.into.Name, d.windowClause)
	return d.query.project(selected.Over(rows, d.query.role("select"), d.query.Place).Under(op, d.query.role("window"), place), results, columns, "select")
}

// checkSelectDistinct decides among which results DISTINCT looks for repeats, unless a distinctWindow has none.
func (q *query) checkSelectDistinct() {
	switch r := q.rolling; {
	case !q.selectsDistinct() || q.distinctWindow != nil:
	case q.grouping != nil:
		if q.grouping.closesWithRepeats() {
			// The windows that close together stamp their rows with one millisecond.
			q.repeats = &plan.Distinct{Within: 1, OfResults: true}
		}
	case r != nil && r.deliversBatches():
		r.mode.Distinct = true
	default:
		if q.repeats = (&plan.Distinct{OfResults: true}); r != nil {
			r.mode.Distinct = r.limit > 0
		}
		if check.HasManyValues(q.items...) {
			q.warnf(q.syntax.Select.Distinct.Span, "state can grow without limit: SELECT DISTINCT keeps each different row for ever").
				Hintf("this is harmless if they are few; to forget them, write SELECT DISTINCT ON (key) WITHIN 10 MINUTES")
		}
	}
}

// closesWithRepeats reports whether several groups can close together with equal rows. Where events close the
// windows, only ORDER BY and LIMIT take groups together.
func (g *grouping) closesWithRepeats() bool {
	isHidden := func(key *expr.Variable) bool {
		return !slices.Contains(g.query.items[:len(g.query.output.Columns)], expr.Expr(key))
	}
	return g.window != nil && (g.window.closesByTimer() || g.query.ranking() != nil) && slices.ContainsFunc(g.group.KeyColumns, isHidden)
}

func (r *rolling) deliversBatches() bool {
	if r.ofJoin {
		return !slices.ContainsFunc(r.query.join.sides, func(s joinSide) bool { return s.Triggers && s.retention.Family() != graph.Batched })
	}
	return r.retain.Family() == graph.Batched
}

// withoutRepeats compares rows by their first so many columns.
func (q *query) withoutRepeats(rows *plan.Node, width int) *plan.Node {
	if q.repeats == nil {
		return rows
	}
	q.repeats.Keys = bind.Values(rows.Columns()[:width])
	return rows.Under(q.repeats, q.role("distinct"), q.Place)
}
