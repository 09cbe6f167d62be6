package cql

import (
	"math"
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/catalog"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
	"github.com/cqlgen/cqlgen/types"
)

// lineage is what is known of where a value comes from. The zero value says nothing.
type lineage struct {
	// scale is the milliseconds that it counts, if it is a moment that is computed from the time attribute.
	scale float64
	// isTime is set if it is its event's time, in some unit, or a bound of its window.
	isTime bool
	// isOverruled is set for an attribute of an input, still under its name, that the input is not timed by.
	isOverruled bool
	// isRunning is set if it depends on a running total.
	isRunning bool
}

func timeIn(unit types.Unit) lineage {
	if parts := unit.PerMillisecond(); parts > 0 {
		return lineage{scale: 1 / float64(parts), isTime: true}
	}
	return lineage{scale: float64(unit), isTime: true}
}

// either is that of a value that may be one or the other.
func (l lineage) either(other lineage) lineage {
	if l.scale != other.scale {
		l.scale = 0
	}
	return lineage{l.scale, l.isTime && other.isTime, (l.isOverruled || l.isTime) && (other.isOverruled || other.isTime), l.isRunning || other.isRunning}
}

// lineageAt returns that of a column.
func (s *stream) lineageAt(column int) lineage {
	switch {
	case s.isInput() && column < len(s.row.TimeUnits) && s.row.TimeUnits[column] != 0:
		return timeIn(s.row.TimeUnits[column])
	case s.isInput():
		return lineage{isOverruled: s.clock.byAttribute != ""}
	case column < len(s.lineages):
		return s.lineages[column]
	default:
		return lineage{}
	}
}

// traceResults adds what a query writes to what is known of its stream.
func (q *query) traceResults() {
	s := q.into
	for i, column := range q.output.Columns[:min(len(q.output.Columns), len(s.row.Columns))] {
		l := q.lineageOf(q.items[i])
		l.isOverruled = l.isOverruled && plan.Fold(check.NameOf(q.items[i], column.Name)) == plan.Fold(s.row.Columns[i].Name)
		if l.scale != 0 && s.row.Columns[i].Type.Kind == types.Timestamp {
			l.scale = 1
		}
		if i == len(s.lineages) {
			s.lineages = append(s.lineages, l)
		}
		s.lineages[i] = s.lineages[i].either(l)
	}
	s.repeatsGroups = s.repeatsGroups || q.repeatsGroups()
}

func (q *query) lineageOf(e expr.Expr) lineage {
	switch e := e.(type) {
	case *expr.Variable:
		return q.lineageOfColumn(e)
	case *expr.Cast:
		l := q.lineageOf(e.Arg)
		if !e.T.Kind.IsNumber() && e.T.Kind != types.Timestamp {
			return lineage{isRunning: l.isRunning}
		}
		return l
	case *expr.Call:
		return q.lineageOfCall(e)
	case *expr.Case:
		branches := []expr.Expr{e.Else}
		for _, when := range e.Whens {
			branches = append(branches, when.Then)
		}
		return q.lineageOfChoice(branches)
	default:
		return lineage{}
	}
}

// lineageOfChoice passes over constants, such as the 0 of coalesce(ts, 0).
func (q *query) lineageOfChoice(values []expr.Expr) (l lineage) {
	for i, value := range slices.DeleteFunc(slices.Clone(values), isLiteral) {
		if own := q.lineageOf(value); i == 0 {
			l = own
		} else {
			l = l.either(own)
		}
	}
	return l
}

func (q *query) lineageOfCall(e *expr.Call) lineage {
	switch e.Func {
	case expr.Coalesce, expr.Least, expr.Greatest:
		return q.lineageOfChoice(e.Args)
	case expr.WallClock:
		return lineage{scale: 1, isTime: q.clock.byAttribute == ""}
	}
	var args [2]lineage
	var l lineage
	for i, arg := range e.Args {
		args[min(i, 1)] = q.lineageOf(arg)
		l.isRunning = l.isRunning || args[min(i, 1)].isRunning
	}
	// The moment is the first operand, unless only the second of a sum or a product is one.
	moment, other := 0, 1
	if (e.Func == expr.Add || e.Func == expr.Multiply) && args[0].scale == 0 {
		moment, other = 1, 0
	}
	switch scale, isTime := args[moment].scale, args[moment].isTime; e.Func {
	case expr.FromSeconds:
		l.scale, l.isTime = scale/1000, isTime
	case expr.Round, expr.Floor, expr.Ceil:
		l.scale, l.isTime = scale, isTime
	case expr.Add, expr.Subtract:
		if args[other].scale == 0 {
			l.scale, l.isTime = scale, isTime && exprs.Calls(e.Args[other:other+1], expr.Remainder)
		}
	case expr.Multiply:
		if factor := constantOf(e.Args[other]); factor > 0 {
			l.scale, l.isTime = scale/factor, isTime
		}
	case expr.Divide:
		if divisor := constantOf(e.Args[other]); divisor > 0 {
			l.scale, l.isTime = scale*divisor, isTime
		}
	}
	return l
}

func (q *query) lineageOfColumn(v *expr.Variable) lineage {
	is := func(column *expr.Variable) bool { return column.ID == v.ID }
	for _, s := range q.streamSources {
		if column := v.ID - s.first; s.first != 0 && column >= 0 && column < len(s.stream.row.Columns) {
			return s.stream.lineageAt(column)
		}
	}
	if q.scope.isUnion && q.scope.bindings[0].Index(v) >= 0 {
		column := q.scope.bindings[0].Index(v)
		l := q.streamSources[0].stream.lineageAt(column)
		for _, s := range q.streamSources[1:] {
			l = l.either(s.stream.lineageAt(column))
		}
		return l
	}
	if h := q.having; h != nil && slices.ContainsFunc(h.columns, is) {
		return q.lineageOf(q.items[slices.IndexFunc(h.columns, is)])
	}
	g := q.grouping
	if q.rolling != nil {
		g = q.rolling.grouping
		if i := slices.IndexFunc(q.rolling.retain.Previous, func(b plan.Lookback) bool { return is(b.As) }); i >= 0 {
			return lineage{scale: q.lineageOf(q.rolling.retain.Previous[i].Of).scale}
		}
	}
	if g == nil {
		return lineage{}
	}
	if i := slices.IndexFunc(g.group.KeyColumns, is); i >= 0 {
		return q.lineageOf(g.group.Keys[i])
	}
	if i := slices.IndexFunc(g.group.Results, is); i >= 0 {
		return q.lineageOfAggregate(g.group.Calls[i])
	}
	if i := slices.IndexFunc(g.bounds, func(b plan.Bound) bool { return is(b.As) }); i >= 0 {
		return timeIn(g.bounds[i].Of.Unit)
	}
	return lineage{}
}

func (q *query) lineageOfAggregate(call graph.AggregateCall) (l lineage) {
	if catalog.AggregateOf(call.Func).Picks != catalog.NoPick || call.Func == graph.Avg {
		l = q.lineageOf(call.Arg)
	}
	l.isOverruled, l.isRunning = false, l.isRunning || q.keepsRunningTotals()
	return l
}

// keepsRunningTotals reports whether the query's aggregates cover all that has ever come.
func (q *query) keepsRunningTotals() bool {
	r := q.rolling
	return r != nil && len(r.group.Calls) > 0 && r.retain.Kind == graph.Unbounded && (!r.ofJoin || r.query.join.totals)
}

// repeatsGroups reports whether a result of the query takes the place of an earlier one for its group.
func (q *query) repeatsGroups() bool {
	switch {
	case q.keepsRunningTotals():
		return !q.rolling.perEntry
	case q.rolling != nil || q.grouping != nil || q.join != nil || q.syntax.Select.Distinct != nil:
		return false
	default:
		return slices.ContainsFunc(q.streamSources, func(s *source) bool { return s.stream.repeatsGroups })
	}
}

// inMilliseconds is for a number that is about to be read as a time. One that is known to count other units is converted.
func (q *query) inMilliseconds(e expr.Expr) expr.Expr {
	if !q.dialect.meansSQL || !e.Type().Kind.IsInteger() {
		return e
	}
	switch scale, parts := q.lineageOf(e).scale, q.clock.unit.PerMillisecond(); {
	case scale == float64(types.Seconds):
		return exprs.Call(expr.FromSeconds, types.Timestamp, e)
	case parts > 0 && scale > 0 && scale < 1:
		by := &expr.Literal{Typed: exprs.Typed(types.BigInt, true), Int: int64(math.Round(1 / scale))}
		return exprs.Call(expr.Divide, types.BigInt, check.Widen(e, types.BigInt), by)
	}
	return e
}

func isLiteral(e expr.Expr) bool {
	_, is := e.(*expr.Literal)
	return is
}
