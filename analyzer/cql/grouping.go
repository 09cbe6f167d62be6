package cql

import (
	"cmp"
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/diag"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
)

// grouping checks the parts of a query that aggregates.
type grouping struct {
	query *query
	// window is nil if the query lacks one.
	window       *window
	windowClause ast.Node
	closing      graph.ClosingWindow
	group        check.Group
	bounds       []plan.Bound
	unaliased    map[*ast.Item]bool
	// keysInDoubt is set if an error hides what the query groups by.
	keysInDoubt bool
	// lastStar is the last * that had an error, so that it has only one.
	lastStar *ast.Item
}

// checkGrouping finds out whether the query aggregates, and if so checks its window and keys.
func (q *query) checkGrouping() {
	if q.checkDistinctWindow(); q.distinctWindow != nil {
		return
	}
	reason := q.firstAggregate()
	if q.rolling != nil {
		q.rolling.checkKeys()
	}
	if reason == nil || q.rolling != nil {
		return
	}
	g := q.newGrouping()
	q.grouping = g
	g.checkKeys()
	g.findWindow()
	if q.join != nil && q.join.isMulti() && q.using == nil && q.over == nil && q.join.delivers && (q.sources[0].Window == nil || q.sources[0].Window.Stepless()) {
		q.shapef(reason.Place(), "aggregates over a join of three or more streams need a window that closes").
			Hintf("add one for the results, as in USING TIMEWINDOW WITH (60, 60), or aggregate them in the next query")
		g.window = nil
	}
	if g.window != nil {
		g.checkWindow()
	}
}

func (g *grouping) findWindow() {
	switch i := slices.IndexFunc(g.query.sources, func(s *source) bool { return s.window != nil }); {
	case g.query.using != nil:
		g.window, g.windowClause = g.query.using, g.query.syntax.Using
	case g.query.over != nil:
		g.window, g.windowClause = g.query.over, g.query.syntax.Group
	case i >= 0:
		g.window, g.windowClause = g.query.sources[i].window, g.query.sources[i].Source
	}
}

func (q *query) newGrouping() *grouping {
	return &grouping{
		query: q, unaliased: map[*ast.Item]bool{},
		keysInDoubt: q.syntax.HasHoles && q.syntax.Group == nil,
	}
}

// firstAggregate returns what makes the query aggregate, or nil.
func (q *query) firstAggregate() (first ast.Node) {
	for _, item := range q.syntax.Select.Items {
		first = cmp.Or(first, firstAggregateIn(item.Value))
	}
	if q.syntax.Having != nil {
		first = cmp.Or(first, firstAggregateIn(q.syntax.Having.Test))
	}
	if first == nil && q.syntax.Group != nil {
		return q.syntax.Group
	}
	return first
}

func (g *grouping) checkKeys() {
	if g.query.syntax.Group == nil {
		return
	}
	keys := g.query.syntax.Group.Keys
	if len(keys) > check.MaxWidth {
		g.query.Errorf(keys[check.MaxWidth].Place(), "GROUP BY has too many keys: the limit is %d", check.MaxWidth)
		g.keysInDoubt = true
		return
	}
	for _, syntax := range keys {
		meant := g.unalias(syntax)
		if meant == nil {
			continue
		}
		key := g.query.rowChecker("GROUP BY").Value(meant)
		_, isNumber := syntax.(*ast.Number)
		if isNumber {
			g.query.Errorf(syntax.Place(), "GROUP BY %s groups by a constant, not by a column's position", g.query.Quote(syntax)).
				Hintf("name the attribute or repeat the expression")
		}
		g.keysInDoubt = g.keysInDoubt || isNumber || !check.IsValid(key)
		g.query.AddKey(&g.group, key)
	}
}

// unalias lets a key that is no attribute name an item of the select list. It returns nil for a repeat.
func (g *grouping) unalias(key ast.Expr) ast.Expr {
	reference, ok := key.(*ast.Reference)
	if !ok || reference.Qualifier != nil || len(g.query.scope.owners(reference)) > 0 {
		return key
	}
	if item := g.query.aliases[plan.Fold(reference.Name.Text)]; item != nil {
		if g.unaliased[item] {
			return nil
		}
		g.unaliased[item] = true
		return item.Value
	}
	return key
}

func (g *grouping) checkWindow() {
	w := g.window
	closing := &g.closing
	*closing = graph.ClosingWindow{Kind: w.kind, Size: w.size, Advance: w.advance, Calendar: w.calendar}
	if w.kind == graph.BatchWindow {
		c := g.query.rowChecker("a BATCHWINDOW")
		closing.Open, closing.Close = c.Condition(w.syntax.Open, "BATCHWINDOW"), c.Condition(w.syntax.Close, "BATCHWINDOW")
	}
	unbounded := check.HasManyValues(g.group.Keys...)
	switch {
	case w.closesByTimer() && g.query.join == nil && g.query.anti == nil && g.query.distinct == nil:
		g.query.warnOfMixedTime(g.windowClause, "window")
	case !w.closesByTimer() && unbounded && w.size != 1:
		g.query.warnf(g.windowClause.Place(), "state can grow without limit: this window keeps a group for each key until more of its events come").
			Hintf("this is harmless if the keys are few; a time window forgets the groups that fall silent")
	}
}

// item checks an expression that is computed when a window closes.
func (g *grouping) item(syntax ast.Expr) expr.Expr {
	places := map[expr.Expr]*ast.Reference{}
	c := g.query.checker(func(reference *ast.Reference) expr.Expr {
		column := g.query.resolve(reference)
		places[column] = reference
		return column
	}, g.aggregate)
	value := c.Value(syntax)
	if !check.IsValid(value) {
		return check.Invalid
	}
	return g.regroup(value, func(column expr.Expr) {
		reference := places[column]
		g.ungrouped(reference.Span, g.query.Quote(reference))
	})
}

func (g *grouping) starColumn(column expr.Expr, star *ast.Item) expr.Expr {
	return g.regroup(column, func(expr.Expr) {
		if g.lastStar != star {
			g.lastStar = star
			g.ungrouped(star.Span, column.(*expr.Variable).Name)
		}
	})
}

// regroup puts group keys and the window's start in place of what e reads of the input, and calls
// ungrouped for each column that is neither.
func (g *grouping) regroup(e expr.Expr, ungrouped func(column expr.Expr)) expr.Expr {
	valid := true
	e = exprs.Rewrite(e, func(part expr.Expr) expr.Expr {
		if key := g.group.Key(part); key != nil {
			return key
		}
		if unit := g.query.scope.timeUnit(part); unit != 0 && g.window != nil && g.window.kind == graph.RangeWindow {
			return g.windowBound(windowStart, part.Type().Kind, unit)
		}
		if g.isOfRow(part) {
			valid = false
			ungrouped(part)
		}
		return nil
	})
	if !valid {
		return check.Invalid
	}
	return e
}

// isOfRow reports whether e is a column of the input's rows, and not one of their group.
func (g *grouping) isOfRow(e expr.Expr) bool {
	column, isColumn := e.(*expr.Variable)
	isBound := func(b plan.Bound) bool { return b.As == column }
	return isColumn && !g.group.Has(column) && !slices.ContainsFunc(g.bounds, isBound)
}

// inDoubt reports whether an error hides which attributes may stand outside an aggregate.
func (g *grouping) inDoubt() bool {
	if g.window == nil {
		return g.keysInDoubt || g.query.syntax.Using == nil
	}
	return g.keysInDoubt || g.window.kind == graph.RangeWindow && (g.query.clock.inDoubt || g.query.damaged || g.query.scope.isPartial())
}

func (g *grouping) ungrouped(at diag.Span, name string) {
	if !g.inDoubt() {
		g.query.Errorf(at, "%s is neither in GROUP BY nor inside an aggregate", name).
			Hintf("a window has many values of %s: pick one with lastval(%[1]s), or add it to GROUP BY", name)
	}
}

// checkWindowsAreUsed refuses a USING that nothing needs, and warns of other windows like it.
func (q *query) checkWindowsAreUsed() {
	var used *window
	if q.grouping != nil {
		used = q.grouping.window
	} else if q.rolling != nil {
		used = q.rolling.stepless
	} else if q.distinctWindow != nil {
		used = q.distinctWindow.window
	} else if q.mayAggregate {
		return
	}
	noEffect := func(w *window, why string) {
		if w != nil && w != used {
			q.warnf(w.syntax.Span, "this window has no effect, since %s", why).Hintf("remove it")
		}
	}
	if q.using != nil && used == nil {
		q.checkUsingJoins()
	}
	noEffect(q.over, "USING takes its place")
	for _, source := range q.sources {
		if q.join == nil && used == nil {
			noEffect(source.window, "the query neither aggregates nor joins")
		} else if q.join == nil {
			noEffect(source.window, "the query aggregates over another")
		}
	}
}

// checkUsingJoins checks the USING of a query that does not aggregate.
func (q *query) checkUsingJoins() {
	switch at := q.syntax.Using.Span; {
	case q.join == nil && q.anti == nil && len(q.streamSources) > 1:
		q.shapef(at, "USING needs a query that aggregates or joins, and this one is a union").Hintf("%s", unionOrJoin)
	case q.join == nil:
		q.shapef(at, "USING needs a query that aggregates or joins, and this one does neither").
			Hintf("select an aggregate, such as count(*), or remove USING")
	case !q.using.usesTime():
		q.joinNeedsTime()
	case !slices.ContainsFunc(q.sources, func(s *source) bool { return s.window == nil }):
		q.warnf(at, "this window has no effect, since each side of the join has its own").Hintf("remove it")
	}
}
