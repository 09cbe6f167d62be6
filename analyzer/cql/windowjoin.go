package cql

import (
	"slices"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
)

// marksJoin reports whether the source has what only a join of StreamCQL can have.
func (s *source) marksJoin() bool { return s.Window.Stepless() || s.Unidirection != nil }

// joinsWindows tells StreamCQL's join from that of the thesis and of Conger.
func (q *query) joinsWindows() bool {
	lacksWindow := q.syntax.Using == nil && slices.ContainsFunc(q.sources, func(s *source) bool { return s.Window == nil })
	return slices.ContainsFunc(q.sources, func(s *source) bool { return s.marksJoin() || s.Joined && (s.Join != ast.InnerJoin || lacksWindow) })
}

// checkWindowJoin checks the windows and ON. All else sees the padded side as one that can be NULL.
func (q *query) checkWindowJoin() {
	j := q.join
	for i, s := range q.sources {
		q.refuseCalendar(s.window)
		q.within(s, func() { j.sides[i].retention = q.sideRetention(s) })
		j.sides[i].Triggers = !slices.ContainsFunc(q.sources, func(other *source) bool { return other != s && other.Unidirection != nil })
	}
	if q.checkDirections(); j.isMulti() {
		q.checkMultiJoin()
		return
	}
	right := q.sources[expr.Right]
	j.sides[expr.Left].Outer = right.Join == ast.LeftJoin || right.Join == ast.FullJoin
	j.sides[expr.Right].Outer = right.Join == ast.RightJoin || right.Join == ast.FullJoin
	j.on = q.checkJoinOn(right)
	for side, b := range q.scope.bindings {
		if j.sides[1-side].Outer {
			b.Row = b.Row.Padded()
		}
	}
	// No later event meets one of the UNIDIRECTION side. If that side sorts, no other makes any result.
	driver := q.driver()
	for side, s := range q.sources {
		j.sides[side].Waits = q.dialect.meansSQL && j.sides[side].Outer && (driver == nil || driver != s && !reorders(j))
		q.clock.padsAtEnd = q.clock.padsAtEnd || j.sides[side].Waits && !j.sides[side].retention.UsesTime()
	}
}

// driver returns the source that is UNIDIRECTION, or nil.
func (q *query) driver() *source {
	if i := slices.IndexFunc(q.sources, func(s *source) bool { return s.Unidirection != nil }); i >= 0 {
		return q.sources[i]
	}
	return nil
}

// totalsLookups reports whether aggregates over the query's join, if it rolls, are running totals.
func (q *query) totalsLookups() bool {
	return q.dialect.meansSQL && q.join != nil && q.driver() != nil
}

// checkJoinAggregates settles which pairs the aggregates of a rolling join cover.
func (r *rolling) checkJoinAggregates() {
	driver := r.query.driver()
	switch {
	case len(r.group.Calls) == 0:
	case r.query.totalsLookups() && reorders(r.query.join):
		r.query.shapef(driver.Window.Span, "a UNIDIRECTION join with SORT BY cannot have aggregates").Hintf("sort in a sub-query, and join its results")
	case r.query.totalsLookups():
		if r.query.join.totals = r.ofJoin; r.ofJoin {
			r.warnOfRunningState()
		}
		if w := driver.Window; w != nil && w.Kind != ast.RangeUnbounded {
			r.query.warnf(w.Span, "aggregates over a UNIDIRECTION join are running totals, which this window does not limit").
				Hintf("to aggregate its results over a window, write GROUP OVER [window] BY keys, or do that in the next query")
		}
	case slices.ContainsFunc(r.query.join.sides, func(s joinSide) bool { return s.Waits }):
		r.query.warnf(r.query.syntax.From.Span, "these aggregates count a padded row only as its event leaves the window").
			Hintf("to count unmatched events over time, aggregate the join's results in the next query")
	}
}

// checkJoinOn returns nil if the source has no ON.
func (q *query) checkJoinOn(s *source) expr.Expr {
	if s.On != nil {
		return q.rowChecker("ON").Condition(s.On, "ON")
	}
	if s.Join == ast.LeftJoin || s.Join == ast.RightJoin || s.Join == ast.FullJoin {
		q.shapef(s.Span, "this %s JOIN has no ON", s.Join).Hintf("add ON and the condition that a pair must meet")
	}
	return nil
}

// checkMultiJoin checks what three or more streams are limited to.
func (q *query) checkMultiJoin() {
	j := q.join
	for i, b := range q.scope.bindings {
		if q.sources[i].Join == ast.LeftJoin {
			b.Row = b.Row.Padded()
		}
	}
	earlier := plan.Set{}
	for i, s := range q.sources {
		earlier = earlier.With(plan.Variables(s.first, s.stream.row.Columns))
		switch on := q.checkJoinOn(s); {
		case s.Join == ast.RightJoin || s.Join == ast.FullJoin:
			q.shapef(s.Span, "a %s JOIN is not supported among three or more streams", s.Join).
				Hintf("put the stream whose events are all kept first, and write LEFT JOIN")
		case s.Join != ast.LeftJoin:
			j.on = exprs.Logic(expr.And, j.on, on)
		case q.dialect.meansSQL && q.driver() == nil:
			q.shapef(s.Span, "a LEFT JOIN among three or more streams needs UNIDIRECTION, since it cannot wait for a partner").
				Hintf("to wait, write two queries: join the other streams INTO a new one, and LEFT JOIN that with %s; "+
					"to look up at once, mark %s UNIDIRECTION", s.label().Text, q.sources[0].label().Text)
		case !earlier.Covers(on):
			q.shapef(s.On.Place(), "the ON of a LEFT JOIN cannot name a stream that comes after it").Hintf("change the order of the joins")
		default:
			j.sides[i].on = on
		}
		if j.sides[i].retention.Family() != graph.Sliding {
			q.shapef(s.Window.Span, "a window with BATCH or SORT BY is not supported in a join of three or more streams").
				Hintf("use a window that slides, or join two of the streams in a sub-query")
		}
	}
}

// within runs a check with only one source in scope.
func (q *query) within(s *source, do func()) {
	outer := q.scope
	q.scope = scope{}
	q.bind(s, s.stream.row)
	do()
	q.scope = outer
}

func (q *query) sideRetention(s *source) graph.Retention {
	if s.Window == nil && q.syntax.Using == nil {
		return graph.Retention{Kind: graph.SlidingRows, Size: 1}
	}
	if !s.Window.Stepless() {
		return q.steppedRetention(s)
	}
	r := q.retention(s.window)
	q.ignore("a join", s.Window.ExcludeNow)
	q.warnOfPartitions(s.Window, &r)
	if r.Kind == graph.Unbounded {
		q.warnf(s.Window.Span, "state can grow without limit: this join keeps every event of %s", s.label().Text).
			Hintf("to keep the latest for each key, write [ROWS 1 SLIDE PARTITION BY key]")
	}
	return r
}

func (q *query) checkDirections() {
	sides := q.join.sides
	marked := slices.DeleteFunc(slices.Clone(q.sources), func(s *source) bool { return s.Unidirection == nil })
	switch {
	case len(marked) > 1:
		q.shapef(marked[1].Unidirection.Span, "only one side of a join can be UNIDIRECTION").
			Hintf("keep it on the stream whose events make the results")
	case len(marked) == 0 && !q.join.isMulti() && sorts(&sides[expr.Left].retention) != sorts(&sides[expr.Right].retention):
		q.shapef(q.syntax.From.Span, "a SORT BY window cannot be joined with another kind of window").
			Hintf("mark one side UNIDIRECTION, or sort in a sub-query")
	}
}

// reorders reports whether the sides that trigger are SORT BY buffers, which pair rows as they leave.
func reorders(j *join) bool {
	return !slices.ContainsFunc(j.sides, func(side joinSide) bool { return side.Triggers && !sorts(&side.retention) })
}
