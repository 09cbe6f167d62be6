package sql

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
	"github.com/cqlgen/cqlgen/types"
)

var groupingFunctions = []string{"GROUPING", "GROUPING_ID", "GROUP_ID"}

// grouping checks the clauses that come after GROUP BY, or would.
type grouping struct {
	binder *binder
	from   *relation
	// scope has the names that those clauses see. A column that is no key has its value in from, which they cannot read.
	scope *relation
	// aggregation is nil without GROUP BY.
	*aggregation
	// window is that of such as GROUP BY TUMBLE(…), and bounds are its start, end and time.
	window *windowTable
	bounds []column
	// computed has the keys that are more than a name, by the identity of their values among the groups.
	computed map[int]expr.Expr
	// single has the variables of from, once they are needed.
	single plan.Set
	// isBroken is set once the groups have been reported as unusable.
	isBroken bool
}

func (b *binder) grouping(from *relation, s *ast.SQLSelect, q *ast.SQLRows) *grouping {
	if s.Group != nil {
		from = b.withKeysApart(from, s.Group, s.Group.Keys)
	}
	g := &grouping{binder: b, from: from, scope: from, computed: map[int]expr.Expr{}}
	before := b.Errors()
	if s.Group != nil {
		g.aggregation = &aggregation{binder: b, at: s.Group, what: "GROUP BY", of: from}
		g.sets = g.product(s.Group.Keys)
	} else if first := b.firstAggregate(s, q); first != nil {
		g.aggregation = &aggregation{binder: b, at: first, what: b.Quote(first), of: from, sets: [][]int{nil}}
	} else {
		return g
	}
	if g.isBroken = b.Errors() > before || from.isPartial; g.window != nil {
		g.addWindow()
	}
	g.addParameters()
	g.addResults()
	g.scope = &relation{producer: g.aggregation, isPartial: from.isPartial}
	for _, c := range from.columns {
		if key := g.keyOf(c.value); key >= 0 {
			g.scope.columns = append(g.scope.columns, g.keys[key].result.named(c))
		} else {
			g.scope.columns = append(g.scope.columns, column{table: c.table, name: c.name, value: c.value, isQualified: c.isQualified, parameter: c.parameter})
		}
	}
	if g.window != nil {
		g.addBounds()
	}
	if !g.isBroken {
		g.noteComputedKeys()
	}
	return g
}

// firstAggregate returns what makes one group of all rows of a SELECT that has no GROUP BY, or nil.
func (b *binder) firstAggregate(s *ast.SQLSelect, q *ast.SQLRows) (first ast.Node) {
	var visit func(ast.Expr)
	visitOrder := func(order *ast.OrderBy) {
		if order != nil {
			for _, key := range order.Keys {
				ast.Walk(key.Value, visit)
			}
		}
	}
	visit = func(e ast.Expr) {
		if call, isCall := e.(*ast.Call); isCall && call.Over != nil {
			visitOrder(call.Over.Order)
		} else if isCall && first == nil && b.Dialect.IsAggregate(call) {
			first = call
		}
	}
	for _, item := range s.List.Items {
		ast.Walk(item.Value, visit)
	}
	if visitOrder(q.Order); first == nil && s.Having != nil {
		return s.Having
	}
	return first
}

// named returns the column under the names of another.
func (c column) named(like column) column {
	c.table, c.name, c.isQualified, c.parameter = like.table, like.name, like.isQualified, like.parameter
	return c
}

// addWindow groups by the bounds of the window in GROUP BY. A session is one of the other keys.
func (g *grouping) addWindow() {
	for _, key := range g.keys {
		g.window.partition = append(g.window.partition, key.value)
	}
	g.of = &relation{producer: g.window}
	for _, bound := range g.window.bounds(g.window.start, g.window.end)[:2] {
		key := g.addKey(bound, nil)
		for i, set := range g.sets {
			g.sets[i] = append(slices.Clip(set), key)
		}
	}
}

// addBounds gives the scope columns without names, by which what is selected of that window gets its marks.
func (g *grouping) addBounds() {
	g.bounds = g.results.bounds(g.start, g.end)
	for _, c := range g.bounds {
		g.scope.columns = append(g.scope.columns, c.named(column{isQualified: true}))
	}
}

// noteComputedKeys takes the short ones first, since the others may contain them.
func (g *grouping) noteComputedKeys() {
	keys := slices.DeleteFunc(slices.Clone(g.keys), func(key *groupKey) bool {
		_, isName := key.syntax.(*ast.Reference)
		return isName || key.syntax == nil
	})
	slices.SortStableFunc(keys, func(a, b *groupKey) int {
		return cmp.Compare(a.syntax.Place().End-a.syntax.Place().Start, b.syntax.Place().End-b.syntax.Place().Start)
	})
	for _, key := range keys {
		if value := g.finding(g.binder.rowChecker(g.scope, "GROUP BY"), nil).Value(key.syntax); len(plan.Read(value)) > 0 {
			g.computed[g.group.Identities.Of(value)] = key.result.value
		}
	}
}

// finding makes a checker put each computed key's column in its place. finish, unless nil, gets each whole expression.
func (g *grouping) finding(c check.Checker, finish func(ast.Expr, expr.Expr) expr.Expr) check.Checker {
	var current ast.Expr
	own := c.Own
	c.Own = func(c check.Checker, syntax ast.Expr) expr.Expr {
		if syntax == current {
			return own(c, syntax)
		}
		outer := current
		current = syntax
		value := c.Value(syntax)
		if len(g.computed) > 0 && check.IsValid(value) {
			value = cmp.Or(g.computed[g.group.Identities.Of(value)], value)
		}
		if current = outer; outer == nil && finish != nil {
			return finish(syntax, value)
		}
		return value
	}
	return c
}

// checker checks a clause that sees one group at a time, or without GROUP BY, one row.
func (g *grouping) checker(scope *relation, clause string) check.Checker {
	return g.checkerWith(scope, clause, nil)
}

// checkerWith gives the calls with OVER to a function, unless that is nil.
func (g *grouping) checkerWith(scope *relation, clause string, over func(*ast.Call) expr.Expr) check.Checker {
	c := g.binder.rowChecker(scope, clause)
	own, attribute := c.Own, c.Attribute
	c.Aggregate = g.call
	c.Own = func(c check.Checker, syntax ast.Expr) expr.Expr {
		if call, isCall := syntax.(*ast.Call); isCall && call.Over != nil && over != nil {
			return over(call)
		} else if isCall && g.aggregation != nil {
			if value := g.ofGroup(call); value != nil {
				return value
			}
		} else if query, isQuery := syntax.(*ast.SubQuery); isQuery {
			return g.binder.subQuery(c, scope, g.keysAmong(scope), clause, query)
		}
		return own(c, syntax)
	}
	if g.aggregation == nil {
		return c
	}
	// A reference to each variable takes the blame, should that be left outside of every key.
	readers := map[int]ast.Expr{}
	c.Attribute = func(reference *ast.Reference) expr.Expr {
		value := attribute(reference)
		for _, v := range plan.Read(value) {
			readers[v.ID] = reference
		}
		return value
	}
	return g.finding(c, func(syntax ast.Expr, value expr.Expr) expr.Expr {
		v := g.ungrouped(value)
		if v == nil {
			return value
		}
		if culprit := cmp.Or(readers[v.ID], syntax); !g.isBroken {
			g.binder.Errorf(culprit.Place(), "%s is neither in GROUP BY nor within an aggregate", g.binder.Quote(culprit)).
				Hintf("add it to GROUP BY, or write such as MAX(%s)", g.binder.Quote(culprit))
		}
		return check.Invalid
	})
}

// ungrouped returns a variable of the single rows that a value reads, or nil.
func (g *grouping) ungrouped(value expr.Expr) *expr.Variable {
	if g.aggregation == nil {
		return nil
	}
	if g.single == nil {
		g.single = plan.SetOf(plan.Read(valuesOf(g.from.columns)...))
	}
	read := plan.Read(value)
	if i := slices.IndexFunc(read, func(v *expr.Variable) bool { return g.single[v.ID] }); i >= 0 {
		return read[i]
	}
	return nil
}

func (g *grouping) checkStars(selected *relation, list *ast.Select) {
	if i := slices.IndexFunc(selected.columns, func(c column) bool { return g.ungrouped(c.value) != nil }); i >= 0 && !g.isBroken {
		g.binder.Errorf(list.Span, "* includes %s, which is not in GROUP BY", selected.columns[i].name).Hintf("list the keys and the aggregates")
	}
}

// keysAmong leaves out the columns that cannot be read.
func (g *grouping) keysAmong(scope *relation) *relation {
	return scope.having(slices.DeleteFunc(slices.Clone(scope.columns), func(c column) bool { return g.ungrouped(c.value) != nil }))
}

func (g *grouping) call(syntax *ast.Call) expr.Expr {
	rows := g.binder.rowChecker(g.from, aggregateClause)
	if g.aggregation == nil {
		g.binder.Errorf(syntax.Span, "%s needs GROUP BY here", strings.ToUpper(syntax.Name.Text)).Hintf("an aggregate of all rows stands in the select list or in HAVING")
		return check.Invalid
	}
	return g.binder.aggregate(rows, &g.group, syntax)
}

const aggregateClause = "an aggregate's argument"

// ofGroup checks the calls that tell of a group's window or keys, and returns nil for any other.
func (g *grouping) ofGroup(call *ast.Call) expr.Expr {
	name := strings.ToUpper(call.Name.Text)
	if slices.Contains(groupingFunctions, name) {
		return g.groupingBits(name, call)
	}
	_, part := groupWindowCall(call)
	switch {
	case part != "" && g.isBroken:
		return check.Invalid
	case part == "" || g.window == nil:
		return nil
	}
	named := g.binder.groupWindow(g.from, call)
	switch {
	case named == nil:
	case named.windowShape != g.window.windowShape || g.group.Identities.Of(named.by.value) != g.group.Identities.Of(g.window.by.value):
		g.binder.Errorf(call.Span, "%s is not about the window in GROUP BY", name).Hintf("give it the name and the arguments of %s", g.binder.Quote(g.window.at))
	case part == "ROWTIME" && g.window.isProcessing:
		g.binder.Errorf(call.Span, "a window by PROCTIME() has no %s", name).Hintf("write %s_PROCTIME", g.window.function)
	case part == "PROCTIME" && !g.window.isProcessing:
		return exprs.Call(expr.Now, types.Instant)
	default:
		return g.bounds[map[string]windowPart{"START": windowStart, "END": windowEnd, "ROWTIME": windowTime, "PROCTIME": windowTime}[part]].value
	}
	return check.Invalid
}
