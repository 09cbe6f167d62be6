package cql

import (
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
	"github.com/cqlgen/cqlgen/types"
)

// previous checks PREVIOUS(n, attribute).
func (q *query) previous(c check.Checker, call *ast.Call) expr.Expr {
	distance, column := q.previousArguments(c, call)
	r := q.rolling
	switch {
	case column == nil:
		q.mayAggregate = true
		return check.Invalid
	case distance == 0:
		return column
	case r == nil && q.hasWindows() || r != nil && (q.join != nil || r.stepless != nil && (q.lookup != nil || q.unnests != nil || q.combine != nil)):
		q.shapef(call.Span, "PREVIOUS can only be used in the select list, WHERE or HAVING over one stream and a window without a step").
			Hintf("compute it in a sub-query, such as (SELECT *, PREVIOUS(1, x) AS before FROM s [ROWS 2 SLIDE])")
		return check.Invalid
	case (r == nil || r.stepless == nil) && q.dialect.meansSQL:
		q.mayAggregate = true
		q.shapef(call.Span, "PREVIOUS needs a window to look into").
			Hintf("add [RANGE UNBOUNDED] after the stream to read its earlier events, or with GROUP BY those of the same key")
		return check.Invalid
	case r == nil || r.stepless == nil:
		q.warnf(call.Span, "PREVIOUS is always NULL without a window").Hintf("add one, such as [ROWS %d SLIDE]", distance+1)
		return &expr.Literal{Typed: exprs.Typed(column.T.Kind, false), Null: true}
	case sorts(&r.retain.Retention):
		q.shapef(call.Span, "PREVIOUS cannot be used with SORT BY").Hintf("sort in a sub-query, and give its results a window")
		return check.Invalid
	}
	i := slices.IndexFunc(r.retain.Previous, func(b plan.Lookback) bool { return b.Distance == distance && b.Of.ID == column.ID })
	if i < 0 {
		if i = len(r.retain.Previous); i == check.MaxWidth {
			q.shapef(call.Span, "this query has too many calls of PREVIOUS: the limit is %d", check.MaxWidth)
			return check.Invalid
		}
		t := column.T
		t.NotNull = false
		r.retain.Previous = append(r.retain.Previous, plan.Lookback{Distance: distance, Of: column, As: q.Plan.NewVariable(column.Name, t)})
	}
	return new(*r.retain.Previous[i].As)
}

func (q *query) previousArguments(c check.Checker, call *ast.Call) (distance int64, column *expr.Variable) {
	if len(call.Args) != 2 || call.Distinct {
		c.Errorf(call.Span, "PREVIOUS takes a distance and an attribute").Hintf("write PREVIOUS(1, price) for the event before this one")
		return 0, nil
	}
	count := c.Value(call.Args[0])
	literal, isLiteral := count.(*expr.Literal)
	if !check.IsValid(count) {
		return 0, nil
	}
	if !isLiteral || literal.Null || literal.Int < 0 || !literal.T.Kind.IsInteger() || !check.Fits(literal.Int, types.Integer) {
		c.Errorf(call.Args[0].Place(), "the distance of PREVIOUS must be a whole number from 0 to 2147483647, not %s", c.Quote(call.Args[0]))
		return 0, nil
	}
	reference, isPlain := call.Args[1].(*ast.Reference)
	if !isPlain {
		c.Errorf(call.Args[1].Place(), "PREVIOUS takes an attribute, not %s", c.Quote(call.Args[1])).
			Hintf("compute with its result instead, as in PREVIOUS(1, price) * 2")
		return 0, nil
	}
	column, _ = q.resolve(reference).(*expr.Variable)
	return literal.Int, column
}

func (q *query) hasWindows() bool {
	return q.syntax.Using != nil || q.over != nil || q.join != nil ||
		slices.ContainsFunc(q.sources, func(s *source) bool { return s.Window != nil })
}

// lookBackByKey keeps PREVIOUS within the GROUP BY keys, but for those that need it themselves.
func (r *rolling) lookBackByKey() {
	earlier, partition := plan.Set{}, map[int]bool{}
	for _, back := range r.retain.Previous {
		earlier[back.As.ID] = true
	}
	for _, key := range r.retain.Partition {
		partition[r.group.Identities.Of(key)] = true
	}
	keys := slices.DeleteFunc(slices.Clone(r.group.Keys), earlier.Touches)
	if slices.ContainsFunc(keys, func(key expr.Expr) bool { return !partition[r.group.Identities.Of(key)] }) {
		r.retain.PreviousKeys = keys
	}
	shared := plan.SetOf(plan.Read(slices.Concat(keys, r.retain.Partition)...))
	if filters, _ := plan.Split(r.heldWhere, func(term expr.Expr) bool { return !earlier.Touches(term) && !shared.Covers(term) }); filters != nil {
		// A WHERE that tests PREVIOUS, as for a threshold that is crossed, may well mean them.
		report := r.query.misleadf
		if earlier.Touches(r.heldWhere) {
			report = r.query.warnf
		}
		report(r.query.syntax.Where.Span, "PREVIOUS also reads the events that fail WHERE").
			Hintf("to leave them out, test them ahead of the window, as in FROM s (condition) [window]")
	}
}
