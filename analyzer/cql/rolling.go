package cql

import (
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/plan"
)

// rolling checks a query whose results come from deliveries: one under a window without a step, or
// one that aggregates with no window. Its grouping has no window, and collects keys and aggregates.
type rolling struct {
	*grouping
	// stepless is nil if the query has no window, or if the windows are those of a join.
	stepless *window
	// ofJoin is set if the query's join makes the deliveries. Otherwise retain does, and heldWhere tests its rows.
	ofJoin    bool
	retain    plan.Retain
	heldWhere expr.Expr
	mode      plan.Over
	// condition is HAVING.
	condition expr.Expr
	order     []graph.SortKey
	limit     int64
	// perEntry is set if an item reads an attribute that is no key, so that each row has its result.
	perEntry bool
}

// checkRolling finds out whether the query is a rolling one, and if so checks its window.
func (q *query) checkRolling() {
	stepless, rolls := q.rollingWindow()
	if !rolls {
		return
	}
	r := &rolling{grouping: q.newGrouping(), stepless: stepless, ofJoin: q.join != nil && !q.join.isMulti() && stepless == nil}
	r.retain.Kind, r.group.MayBeEmpty = graph.Unbounded, true
	if stepless != nil {
		r.retain.Retention = q.retention(stepless)
	}
	if r.retain.UsesTime() {
		q.warnOfMixedTime(stepless.syntax, "window")
	}
	// Only now can PREVIOUS look into the window.
	q.rolling = r
}

// rollingWindow applies the rule that a query aggregates over USING, else GROUP OVER, else the
// window of its first source.
func (q *query) rollingWindow() (stepless *window, rolls bool) {
	switch {
	case q.syntax.Using != nil || len(q.sources) == 0:
		return nil, false
	case q.over != nil:
		return q.over, q.over.syntax.Stepless()
	case q.join != nil:
		left := q.sources[0].Window
		if q.join.isMulti() {
			return nil, q.totalsLookups() && (left == nil || left.Stepless()) && q.firstAggregate() != nil
		}
		return nil, q.join.delivers && (left == nil || left.Stepless() || q.firstAggregate() == nil)
	}
	if i := slices.IndexFunc(q.sources, func(s *source) bool { return s.window != nil }); i >= 0 {
		return q.sources[i].window, q.sources[i].Window.Stepless()
	}
	return nil, q.firstAggregate() != nil || q.syntax.Order != nil || q.syntax.Limit != nil
}

func (r *rolling) item(syntax ast.Expr) expr.Expr {
	return r.selected(r.query.checker(r.query.resolve, r.aggregate).Value(syntax))
}

// selected makes an item read its group's keys, if it needs no other attribute.
func (r *rolling) selected(value expr.Expr) expr.Expr {
	if !check.IsValid(value) {
		return check.Invalid
	}
	if grouped := r.regroup(value, func(expr.Expr) {}); check.IsValid(grouped) {
		return grouped
	}
	r.perEntry = true
	return value
}

// finish checks what comes after the select list.
func (r *rolling) finish() {
	r.checkResultClauses()
	if r.stepless != nil {
		r.holdFailures()
	}
	r.chooseMode()
	if r.query.join != nil && r.stepless == nil {
		r.checkJoinAggregates()
	}
	if r.query.dialect.meansSQL && len(r.retain.Previous) > 0 {
		r.lookBackByKey()
	}
	if r.stepless != nil && r.stepless.syntax.ExcludeNow != nil {
		r.excludeNow(r.stepless.syntax.ExcludeNow)
	}
	r.warn()
}

// holdFailures gives a row that fails WHERE its place in the window. But WHERE says what the rows of a join of
// many streams are, and so do its equalities in one of StreamCQL's inner joins.
func (r *rolling) holdFailures() {
	switch j := r.query.join; {
	case j != nil && j.isMulti():
	case j != nil && j.delivers && j.isInner() && r.query.Errors() == 0:
		left, right := plan.SetOf(r.query.sources[expr.Left].columns()), plan.SetOf(r.query.sources[expr.Right].columns())
		r.query.where, r.heldWhere = plan.Split(r.query.where, func(term expr.Expr) bool {
			key, _ := plan.Equality(term, left.Owns, right.Owns)
			return key != nil
		})
	default:
		r.query.where, r.heldWhere = nil, r.query.where
	}
}

func (r *rolling) chooseMode() {
	s, byGroup := &r.mode, !r.perEntry && len(r.group.Calls)+len(r.group.Keys) > 0
	s.Entering, s.Rows, s.Reads = true, graph.EachEntry, graph.AfterDelivery
	if byGroup {
		s.Rows, s.Leaving = graph.EachGroup, !r.ofJoin && r.query.lookup == nil
	}
	switch {
	case r.ofJoin:
		s.Leaving = reorders(r.query.join)
		s.Entering = !s.Leaving
	case sorts(&r.retain.Retention) && byGroup:
		s.Reads = graph.BeforeDelivery
	case sorts(&r.retain.Retention):
		s.Entering, s.Leaving = false, true
	}
}

func (r *rolling) excludeNow(exclude *ast.Qualifier) {
	switch retention := &r.retain.Retention; {
	case !slides(retention) || retention.Kind == graph.SlidingTime:
		r.query.shapef(exclude.Span, "EXCLUDE NOW cannot be used in this window").
			Hintf("it needs ROWS n SLIDE, RANGE with SLIDE and TRIGGER BY, RANGE TODAY or RANGE UNBOUNDED, and no SORT BY")
	case r.mode.Rows != graph.EachGroup && !r.query.mayAggregate:
		r.query.shapef(exclude.Span, "EXCLUDE NOW needs a select list of aggregates and GROUP BY keys only").
			Hintf("remove the other attributes, or add them to GROUP BY")
	default:
		r.mode.Reads = graph.BeforeEntering
	}
}
