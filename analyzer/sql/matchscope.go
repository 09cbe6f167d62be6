package sql

import (
	"math"
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
)

// measuring stands for the variable that is being defined, within MEASURES.
const measuring = -2

// recall is a graph.RowRecall of a column that is kept.
type recall struct {
	variable int
	offset   int64
	fromLast bool
	of       *expr.Variable
}

// navigation is a call that reads the rows of one variable: FIRST, LAST, PREV, NEXT or an aggregate.
type navigation struct {
	call *ast.Call
	// at has the variable once the call has read a column.
	at                   recall
	aggregates, hasFound bool
}

func (r *recognition) recall(at recall) *expr.Variable {
	if r.recalled[at] == nil {
		v := r.binder.Plan.NewVariable(at.of.Name, at.of.T)
		r.recalled[at], r.recalls[v.ID] = v, at
	}
	return r.recalled[at]
}

// matchChecker checks the definition of a variable, or a measure. within is nil outside a navigation.
func (r *recognition) matchChecker(defined int, within *navigation) check.Checker {
	clause := map[bool]string{true: "MEASURES", false: "DEFINE"}[defined == measuring]
	return check.Checker{Context: r.binder.Context, Scope: check.Scope{
		Attribute: func(reference *ast.Reference) expr.Expr { return r.read(reference, defined, within) },
		Aggregate: func(call *ast.Call) expr.Expr { return r.matchAggregate(call, defined, within) },
		Own: func(c check.Checker, syntax ast.Expr) expr.Expr {
			switch e := syntax.(type) {
			case *ast.Reference:
				if e.Qualifier != nil && r.variable(e.Qualifier.Text) >= 0 {
					return nil
				}
			case *ast.Call:
				if own := r.matchCall(c, e, defined, within); own != nil {
					return own
				}
			}
			return r.binder.own(c, r.from, clause, syntax)
		},
	}}
}

// variableOf returns the one whose column a reference names. It reports a name that is none, and then returns false.
func (r *recognition) variableOf(reference *ast.Reference) (variable int, isValid bool) {
	if reference.Qualifier == nil {
		return graph.WholeMatch, true
	}
	variable = r.knownVariable(reference.Qualifier)
	return variable, variable >= 0
}

func (r *recognition) read(reference *ast.Reference, defined int, within *navigation) expr.Expr {
	variable, isValid := r.variableOf(reference)
	if !isValid {
		return check.Invalid
	}
	column := r.keep(&ast.Reference{Span: reference.Span, Name: reference.Name})
	if column == nil {
		return check.Invalid
	}
	at := recall{fromLast: true}
	if within != nil {
		if within.hasFound && within.at.variable != variable {
			r.binder.Errorf(reference.Span, "%s can read the rows of only one variable", strings.ToUpper(within.call.Name.Text)).
				Hintf("put the same variable before each of its columns")
			return check.Invalid
		}
		if within.at.variable, within.hasFound = variable, true; within.aggregates {
			return column
		}
		at = within.at
	}
	if defined != measuring && at.fromLast && at.offset == 0 && (variable == defined || variable == graph.WholeMatch) {
		return column
	}
	at.variable, at.of = variable, column
	return r.recall(at)
}

// matchCall checks the functions that only MATCH_RECOGNIZE has, and returns nil for all others.
func (r *recognition) matchCall(c check.Checker, call *ast.Call, defined int, within *navigation) expr.Expr {
	name := strings.ToUpper(call.Name.Text)
	if i := slices.IndexFunc(call.Phrases, func(p *ast.Phrase) bool { return p.Words == "RUNNING" || p.Words == "FINAL" }); i >= 0 {
		if defined != measuring {
			r.binder.Errorf(call.Phrases[i].Span, "%s is only for MEASURES", call.Phrases[i].Words).Hintf("leave it out: DEFINE sees the rows so far")
			return check.Invalid
		}
		plain := *call
		plain.Phrases = slices.Delete(slices.Clone(call.Phrases), i, i+1)
		return c.Value(&plain)
	}
	switch name {
	case "FIRST", "LAST", "PREV", "NEXT":
		return r.navigate(name, call, defined, within)
	case "MATCH_ROWTIME", "MATCH_PROCTIME":
		if defined != measuring || within != nil {
			r.binder.Errorf(call.Span, "%s is only for MEASURES, outside FIRST, LAST and aggregates", name).Hintf("read the time of a row from its column")
			return check.Invalid
		}
		if name == "MATCH_ROWTIME" {
			return r.matchRowTime(call)
		}
		clock := *call
		clock.Name = &ast.Name{Span: call.Name.Span, Text: "PROCTIME"}
		return c.Value(&clock)
	case "CLASSIFIER", "MATCH_NUMBER":
		r.binder.Errorf(call.Span, "%s is not supported", name).Hintf("COUNT(variable.column) tells whether a variable has taken rows")
		return check.Invalid
	default:
		return nil
	}
}

// isOutermost reports a call that stands within a navigation.
func (r *recognition) isOutermost(call *ast.Call, within *navigation) bool {
	if within != nil {
		r.binder.Errorf(call.Span, "%s cannot stand within %s", strings.ToUpper(call.Name.Text), strings.ToUpper(within.call.Name.Text))
	}
	return within == nil
}

// isPlain reports the parts of a call that MATCH_RECOGNIZE lacks.
func (r *recognition) isPlain(call *ast.Call) bool {
	switch {
	case call.Distinct:
		r.binder.Errorf(call.Span, "DISTINCT is not supported within MATCH_RECOGNIZE")
	case call.Filter != nil:
		r.binder.Errorf(call.Span, "FILTER is not supported within MATCH_RECOGNIZE").Hintf("write CASE WHEN condition THEN value END as the argument")
	case call.Over != nil:
		r.binder.Errorf(call.Span, "OVER is not supported within MATCH_RECOGNIZE")
	default:
		return true
	}
	return false
}

func (r *recognition) navigate(name string, call *ast.Call, defined int, within *navigation) expr.Expr {
	if !r.isOutermost(call, within) || !r.isPlain(call) {
		return check.Invalid
	}
	if len(call.Args) == 0 || len(call.Args) > 2 || len(call.Phrases) > 0 {
		r.binder.Errorf(call.Span, "%s takes a value and an optional offset", name).Hintf("for example: %s(A.price, 1)", name)
		return check.Invalid
	}
	isPhysical, offset := name == "PREV" || name == "NEXT", 0.0
	if len(call.Args) == 2 {
		offset = wholeNumber(call.Args[1])
	} else if isPhysical {
		offset = 1
	}
	if math.IsNaN(offset) || offset < 0 || offset > math.MaxInt32 {
		r.binder.Errorf(call.Args[1].Place(), "the offset of %s must be a whole number from 0 to %d", name, math.MaxInt32)
		return check.Invalid
	}
	if isPhysical && defined == measuring {
		r.binder.Errorf(call.Span, "%s is only for DEFINE", name).Hintf("write FIRST or LAST with an offset")
		return check.Invalid
	}
	// Flink takes the PREV of just a column for its LAST, unless that is of the variable being defined.
	column, isColumn := call.Args[0].(*ast.Reference)
	if isPhysical && offset > 0 && (name == "NEXT" || !isColumn || column.Qualifier != nil && r.variable(column.Qualifier.Text) == defined) {
		r.binder.Errorf(call.Span, "%s cannot read the neighbours of a row in its partition", name).
			Hintf("LAST(%s.column, 1) reads the variable's row before this one, and LAST(column, 1) that of the match", r.op.Variables[defined].Name)
		return check.Invalid
	}
	n := &navigation{call: call, at: recall{offset: int64(offset), fromLast: name != "FIRST"}}
	return r.having(n, r.matchChecker(defined, n).Value(call.Args[0]))
}

// having returns the value of a navigation, unless that has read no column.
func (r *recognition) having(n *navigation, value expr.Expr) expr.Expr {
	if check.IsValid(value) && !n.hasFound && !n.call.Star {
		r.binder.Errorf(n.call.Span, "%s reads no column, so it belongs to no variable", r.binder.Quote(n.call)).Hintf("COUNT(*) counts the rows of the match")
		return check.Invalid
	}
	return value
}

func (r *recognition) matchAggregate(call *ast.Call, defined int, within *navigation) expr.Expr {
	if !r.isOutermost(call, within) || !r.isPlain(call) {
		return check.Invalid
	}
	n, g := &navigation{call: call, aggregates: true, at: recall{variable: graph.WholeMatch}}, &check.Group{MayBeEmpty: true}
	value := r.having(n, r.binder.aggregate(r.matchChecker(defined, n), g, call))
	for i, result := range g.Results {
		r.calls[result.ID] = graph.MatchCall{AggregateCall: g.Calls[i], Variable: n.at.variable}
	}
	return value
}

func (r *recognition) matchRowTime(call *ast.Call) expr.Expr {
	switch {
	case r.time == nil:
		return check.Invalid
	case r.time.time.isProcessing:
		r.binder.Errorf(call.Span, "MATCH_ROWTIME needs an ORDER BY of event time").Hintf("write MATCH_PROCTIME()")
		return check.Invalid
	case call.Star || len(call.Args) > 1 || len(call.Args) == 1 && !r.isTime(call.Args[0]):
		r.binder.Errorf(call.Span, "MATCH_ROWTIME takes no argument but the time attribute").Hintf("write MATCH_ROWTIME()")
		return check.Invalid
	case r.rowTime == nil:
		t := r.time.value.Type()
		t.NotNull = true
		r.rowTime = r.binder.Plan.NewVariable("rowtime", t)
	}
	return r.rowTime
}

func (r *recognition) isTime(syntax ast.Expr) bool {
	reference, ok := syntax.(*ast.Reference)
	if !ok {
		return false
	}
	c := r.from.named(reference.Name.Text)
	return c != nil && c.time == r.time.time
}
