package sql

import (
	"cmp"
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/internal/exprs"
)

// join produces the pairs of two relations. Its arrays are indexed by expr.Side. Which operator it needs
// is known only when it is built, since a WHERE may bring its keys and its bounds in time.
type join struct {
	binder *binder
	at     ast.Node
	// sides have only plain variables as columns.
	sides [2]*relation
	on    []expr.Expr
	// outer and sifts are as in a plan.Matching.
	outer [2]bool
	sifts bool
	// mark is as in a plan.UpdatingJoin.
	mark *expr.Variable
	// times has what stands in its results for each attribute of event time, and windows likewise for windows.
	times   map[*timeAttribute]*timeAttribute
	windows map[*windowing]*windowing
}

func (b *binder) join(s *ast.SQLJoin) *relation {
	right, alias := s.Right, (*ast.Aliased)(nil)
	if aliased, ok := right.(*ast.Aliased); ok {
		right, alias = aliased.Of, aliased
	}
	switch right := right.(type) {
	case *ast.Unnest:
		return b.unnest(b.relation(s.Left), right, unnestJoin{s, alias})
	case *ast.AsOf:
		return b.asOf(s, right, alias)
	case *ast.Lateral:
		return b.lateral(s, right, alias)
	}
	left, other := b.relation(s.Left), b.relation(s.Right)
	if b = b.binding(s); len(b.parameters(other)) == 0 {
		left = b.withParameters(left)
	}
	return b.newJoin(s, left, other).written(s)
}

// lateral joins each row to those that a sub-query has for it.
func (b *binder) lateral(s *ast.SQLJoin, right *ast.Lateral, alias *ast.Aliased) *relation {
	if s.Kind == ast.RightJoin || s.Kind == ast.FullJoin {
		b.Errorf(s.Span, "LATERAL cannot be in a %s JOIN", s.Kind).Hintf("write JOIN or LEFT JOIN")
		return broken()
	}
	left := b.relation(s.Left)
	b = b.binding(s)
	left = b.settle(b.withParameters(left), s, everyColumn)
	c, rows := b.correlate(left, right.Query, s)
	if alias == nil {
		alias = &ast.Aliased{Alias: &ast.Name{}}
	}
	return c.join(left, c.inner().renamed(c.partners(rows), alias.Alias, alias.Columns)).written(s)
}

// written gives the join the kind and the condition that the script has for it.
func (j *join) written(s *ast.SQLJoin) *relation {
	j.outer = [2]bool{s.Kind == ast.LeftJoin || s.Kind == ast.FullJoin, s.Kind == ast.RightJoin || s.Kind == ast.FullJoin}
	for _, side := range bothSides {
		if len(j.binder.parameters(j.sides[side])) > 0 && (j.isPadded(side) || len(j.binder.parameters(j.sides[1-side])) > 0) {
			j.binder.around.refuse(s)
			return broken()
		}
	}
	return j.pairs(s, j, [2][]column{j.results(expr.Left), j.results(expr.Right)})
}

func (b *binder) newJoin(at ast.Node, left, right *relation) *join {
	return &join{
		binder: b, at: at, sides: [2]*relation{b.settle(left, at, everyColumn), b.settle(right, at, everyColumn)},
		times: map[*timeAttribute]*timeAttribute{}, windows: map[*windowing]*windowing{},
	}
}

// isPadded reports whether a side's columns are NULL beside a row that has no partner.
func (j *join) isPadded(side expr.Side) bool { return j.outer[1-side] }

// results returns the columns of a side as the join yields them, which is later than they come.
func (j *join) results(side expr.Side) []column {
	columns := slices.Clone(j.sides[side].columns)
	for i, c := range columns {
		w := c.window.of
		if c.window = (windowMark{}); w != nil && !j.isPadded(side) {
			if j.windows[w] == nil {
				j.windows[w] = w.anew()
				j.times[w.time] = j.windows[w].time
			}
			c.window = windowMark{j.windows[w], columns[i].window.part}
		}
		columns[i] = c
	}
	for i, c := range columns {
		if c.time != nil && (!c.time.isProcessing || c.window.of != nil) {
			j.times[c.time] = cmp.Or(j.times[c.time], &timeAttribute{})
			columns[i].time = j.times[c.time]
		}
		if v, isValid := c.value.(*expr.Variable); isValid && j.isPadded(side) {
			columns[i].value = nullable(v)
		}
	}
	return columns
}

func nullable(v *expr.Variable) *expr.Variable {
	same := *v
	same.T.NotNull = false
	return &same
}

// pairs checks the condition of a join, and returns the relation of a producer with the results of its sides.
func (j *join) pairs(s *ast.SQLJoin, p producer, results [2][]column) *relation {
	left, right := j.sides[expr.Left], j.sides[expr.Right]
	both := &relation{columns: slices.Concat(left.columns, right.columns), isPartial: left.isPartial || right.isPartial}
	for _, name := range right.tableNames() {
		if left.hasTable(name) {
			j.binder.Errorf(s.Right.Place(), "FROM has two tables named %s", name).Hintf("give one another name with AS")
			return broken()
		}
	}
	var shared []column
	switch isCross := s.Kind == "" || s.Kind == ast.CrossJoin; {
	case (isCross || s.Natural) && (s.On != nil || s.Using != nil) || isCross && s.Natural:
		j.binder.Errorf(s.Span, "a comma, a CROSS JOIN and a NATURAL JOIN take no condition").Hintf("write JOIN … ON …")
	case s.On != nil && j.outer == [2]bool{} && p == producer(j) && hasSubQuery(s.On):
		rows := &relation{producer: p, columns: slices.Concat(results[expr.Left], results[expr.Right]), isPartial: both.isPartial}
		return j.binder.where(rows, &ast.Condition{Span: s.On.Place(), Test: s.On}, j.binder.rowChecker(rows, innerCondition), "ON")
	case s.On != nil:
		j.on = append(j.on, exprs.Terms(expr.And, j.binder.rowChecker(both, "ON").Condition(s.On, "ON"))...)
	case s.Natural || s.Using != nil:
		shared = j.equate(s, results)
	case !isCross:
		j.binder.Errorf(s.Span, "this JOIN has no condition").Hintf("add ON or USING, or write CROSS JOIN")
	}
	return &relation{producer: p, columns: slices.Concat(shared, results[expr.Left], results[expr.Right]), isPartial: both.isPartial}
}

// innerCondition is the clause that can have a sub-query, since it is as good as a WHERE.
const innerCondition = "the condition of this join"

func hasSubQuery(e ast.Expr) (found bool) {
	ast.Walk(e, func(part ast.Expr) {
		_, is := part.(*ast.SubQuery)
		found = found || is
	})
	return found
}

// equate ties the columns that USING names, or NATURAL finds on both sides. It returns one for each, which
// takes the place of the two among the results.
func (j *join) equate(s *ast.SQLJoin, results [2][]column) (shared []column) {
	names := s.Using
	for _, name := range j.sides[expr.Left].names() {
		if s.Natural && j.sides[expr.Right].named(name) != nil {
			names = append(names, &ast.Name{Span: s.Span, Text: name})
		}
	}
	for _, name := range names {
		var own [2]expr.Expr
		for side, rows := range j.sides {
			own[side] = j.binder.attribute(rows, &ast.Reference{Span: name.Span, Name: name})
		}
		equal := j.binder.comparison(name, expr.Equal, own)
		if j.on = append(j.on, equal); !check.IsValid(own[expr.Left]) || !check.IsValid(own[expr.Right]) || !check.IsValid(equal) {
			shared = append(shared, column{name: name.Text, value: check.Invalid})
			continue
		}
		var both [2]column
		for side, rows := range j.sides {
			i := slices.IndexFunc(rows.columns, func(c column) bool { return c.name == name.Text && !c.isQualified })
			both[side], results[side][i].isQualified = results[side][i], true
		}
		shared = append(shared, j.either(name, both))
	}
	return shared
}

// either returns the value of two equal columns, of which one may be padding.
func (j *join) either(name *ast.Name, both [2]column) column {
	var operands []check.Operand
	for _, c := range both {
		operands = append(operands, check.Operand{Expr: c.value, Syntax: &ast.BadExpr{Span: name.Span}})
	}
	values, t := check.Checker{Context: j.binder.Context}.United("column "+name.Text+" of USING", operands)
	kept := expr.Left
	if j.isPadded(kept) {
		kept = expr.Right
	}
	switch {
	case !check.IsKnown(t):
		return column{name: name.Text, value: check.Invalid}
	case j.isPadded(kept):
		return column{name: name.Text, value: exprs.CallAs(expr.Coalesce, t, values...)}
	case values[kept] == both[kept].value:
		return both[kept].as("", name.Text)
	}
	return column{name: name.Text, value: values[kept]}
}

// comparison checks one that the text only implies.
func (b *binder) comparison(at ast.Node, operator expr.Func, values [2]expr.Expr) expr.Expr {
	first, second := &ast.Reference{Span: at.Place()}, &ast.Reference{Span: at.Place()}
	c := check.Checker{Context: b.Context, Scope: check.Scope{Attribute: func(r *ast.Reference) expr.Expr {
		return map[*ast.Reference]expr.Expr{first: values[0], second: values[1]}[r]
	}}}
	return c.Value(&ast.Operation{Span: at.Place(), Operator: operator, Args: []ast.Expr{first, second}})
}
