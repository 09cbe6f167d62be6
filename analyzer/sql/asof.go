package sql

import (
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
	"github.com/cqlgen/cqlgen/types"
)

// asOf joins each row to those that a table has at its time.
func (b *binder) asOf(s *ast.SQLJoin, of *ast.AsOf, alias *ast.Aliased) *relation {
	before := b.Errors()
	left, right := b.relation(s.Left), b.relation(of.Of)
	if alias != nil {
		right = b.renamed(right, alias.Alias, alias.Columns)
	}
	if s.Kind == ast.RightJoin || s.Kind == ast.FullJoin {
		b.Errorf(s.Span, "FOR SYSTEM_TIME AS OF cannot be in a %s JOIN", s.Kind).Hintf("write JOIN or LEFT JOIN")
		return broken()
	}
	j := b.newJoin(s, left, right)
	j.outer[expr.Left] = s.Kind == ast.LeftJoin
	results := [2][]column{slices.Clone(j.sides[expr.Left].columns), j.results(expr.Right)}
	for i := range results[expr.Right] {
		results[expr.Right][i].time, results[expr.Right][i].window = nil, windowMark{}
	}
	time := b.timeColumn(j.sides[expr.Left], of.Time, "FOR SYSTEM_TIME AS OF")
	switch {
	case time == nil || right.isPartial || b.Errors() > before:
		return j.pairs(s, j, results)
	case time.time.isProcessing:
		return j.pairs(s, &lookup{j}, results)
	}
	results[expr.Left] = j.results(expr.Left)
	found := b.versionsOf(j.sides[expr.Right], of)
	if found != nil && found.removes != nil {
		j.sides[expr.Right] = j.sides[expr.Right].having(append(slices.Clip(j.sides[expr.Right].columns), column{value: found.removes, isQualified: true}))
		j.on = append(j.on, exprs.Call(expr.Not, types.Boolean, found.removes))
	}
	return j.pairs(s, &asOfJoin{j, of, *time, found}, results)
}

// unsettled returns a value of a relation in terms of what its settled columns were computed from.
func unsettled(r *relation, value expr.Expr) expr.Expr {
	for s, ok := r.producer.(*settled); ok; s, ok = s.of.producer.(*settled) {
		value = exprs.Rewrite(value, func(e expr.Expr) expr.Expr {
			if v, isPlain := e.(*expr.Variable); isPlain {
				return s.values[v.ID]
			}
			return nil
		})
	}
	return value
}

// widened returns a value without the casts around it that keep all values apart.
func widened(value expr.Expr) expr.Expr {
	cast, ok := value.(*expr.Cast)
	if !ok || expr.OverflowsItself(cast) {
		return value
	}
	from, to := cast.Arg.Type(), cast.T
	if from.Kind == to.Kind && to.HasRoomFor(from) || from.Kind.IsInteger() && (to.Kind.IsInteger() || to.Kind == types.Decimal) {
		return widened(cast.Arg)
	}
	return value
}

// asOfJoin pairs each left row with the version of its key that holds at its event time.
type asOfJoin struct {
	*join
	syntax   *ast.AsOf
	time     column
	versions *versions
}

func (j *asOfJoin) build(d demand) *plan.Node {
	// A version that fails a term must still replace the one before it, and no term of a WHERE is a key.
	own := plan.SetOf(plan.Read(valuesOf(j.sides[expr.Right].columns)...))
	early := demand{terms: slices.DeleteFunc(slices.Clone(d.terms), own.Touches), where: d.where, read: d.read}
	p := j.placeTerms(early, [2]bool{expr.Left: true})
	p.above.terms = append(p.above.terms, slices.DeleteFunc(slices.Clone(d.terms), func(term expr.Expr) bool { return !own.Touches(term) })...)
	if !j.takeVersionKey(p) {
		return d.refused()
	}
	times := [2]column{j.time, j.versions.time}
	for _, side := range bothSides {
		p.buildSide(side, times[side].value)
		j.binder.useTime(p.inputs[side], times[side].time, j.at)
	}
	lag := max(times[expr.Left].time.lag, times[expr.Right].time.lag)
	j.loseTimes()
	p.keepTimes(expr.Left, j.time, lag)
	j.keepTime(j.time.time, lag, false)

	// A left row waits until its instant is over, since a version that begins then may follow it.
	left, right := j.binder.delayed(p.input(expr.Left), j.time.value, lag, j.at), p.input(expr.Right)
	if begins := times[expr.Right]; begins.time.isLoose || begins.time.lag < lag {
		right = j.binder.delayed(right, begins.value, lag, j.at)
	}
	return p.node(&plan.LookupJoin{Matching: p.matching(), Replaces: true}, left, right)
}

// takeVersionKey reports whether all of the key of the versions is tied. As in Flink, each further equality of the
// two sides lengthens that key, so that it finds the last version which met it.
func (j *asOfJoin) takeVersionKey(p *joinPlan) bool {
	var ids exprs.Identities
	identity := func(value expr.Expr) int { return ids.Of(widened(unsettled(j.sides[expr.Right], value))) }
	missing := slices.Clone(j.versions.key)
	p.takeKeys(func(values [2]expr.Expr) bool {
		before := len(missing)
		missing = slices.DeleteFunc(missing, func(part expr.Expr) bool { return identity(part) == identity(values[expr.Right]) })
		return len(missing) < before || p.readsLeft(values)
	})
	if len(missing) > 0 {
		j.binder.Errorf(j.at.Place(), "this join must equate all of the key of %s, but leaves out %s", j.binder.Quote(j.syntax.Of), check.NameOf(missing[0], "a part")).
			Hintf("add an equality to ON, with a value of the same type")
	}
	return len(missing) == 0
}
