package sql

import (
	"slices"

	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
)

var skips = map[ast.Skip]graph.Skip{
	ast.PastLastRow: graph.SkipPastLast, ast.ToNextRow: graph.SkipToNext, ast.ToFirst: graph.SkipToFirst, ast.ToLast: graph.SkipToLast,
}

// variable returns the index of one in PATTERN, or -1.
func (r *recognition) variable(name string) int {
	return slices.IndexFunc(r.op.Variables, func(v graph.PatternVariable) bool { return v.Name == name })
}

func (r *recognition) variableNames() (names []string) {
	for _, v := range r.op.Variables {
		names = append(names, v.Name)
	}
	return names
}

// knownVariable is like variable, but reports a name that is none.
func (r *recognition) knownVariable(name *ast.Name) int {
	i := r.variable(name.Text)
	if i < 0 {
		r.binder.Errorf(name.Span, "PATTERN has no variable %s", name.Text).Suggest(name.Text, "its variables are", r.variableNames)
	}
	return i
}

func (r *recognition) pattern() {
	terms := r.syntax.Pattern[:min(len(r.syntax.Pattern), maxPatternParts+1)]
	for i, term := range terms {
		name, isOptional := term.Variable.Text, term.Min == 0 && term.Max == 1
		v := graph.PatternVariable{Name: name, Min: int64(term.Min), Max: int64(term.Max), Greedy: !term.Reluctant && !isOptional && term.Min != term.Max}
		switch {
		case r.variable(name) >= 0:
			r.binder.Errorf(term.Variable.Span, "PATTERN can name a variable only once, and has %s twice", name).Hintf("define a second variable with the same condition")
		case term.Max == 0 || term.Max > 0 && term.Max < term.Min:
			r.binder.Errorf(term.Span, "%s can take no row", r.binder.Quote(term)).Hintf("the greatest count must be at least 1, and at least the least")
		case isOptional && term.Reluctant:
			r.binder.Errorf(term.Span, "a reluctant optional variable is not supported").Hintf("write %s?", name)
		case term.Min == 0 && term.Max <= 1 && i > 0 && r.op.Variables[i-1].Greedy:
			r.binder.Errorf(term.Span, "an optional variable cannot follow a greedy quantifier").Hintf("make the one before it reluctant: %s?", r.binder.Quote(terms[i-1]))
		case v.Greedy && i == len(r.syntax.Pattern)-1:
			r.binder.Errorf(term.Span, "PATTERN cannot end with a greedy quantifier").
				Hintf("add a variable for the first row that is no %s, or make it reluctant: %s?", name, r.binder.Quote(term))
		}
		r.op.Variables = append(r.op.Variables, v)
	}
	if !slices.ContainsFunc(r.syntax.Pattern, func(term *ast.PatternTerm) bool { return term.Min > 0 }) {
		r.binder.Errorf(terms[0].To(terms[len(terms)-1].Span), "this pattern can match no rows at all, which is not supported").Hintf("let one variable need a row")
	}
	if within := r.syntax.Within; within != nil {
		if r.op.Within, _ = r.binder.duration(within, "WITHIN"); r.op.Within < 0 {
			r.binder.Errorf(within.Place(), "WITHIN cannot be negative")
		}
	}
}

func (r *recognition) skip() {
	after := r.syntax.After
	if after == nil {
		r.op.Skip = graph.SkipToNext
		return
	}
	if r.op.Skip = skips[after.Skip]; after.Variable == nil {
		return
	}
	if r.op.SkipTo = r.knownVariable(after.Variable); r.op.SkipTo == 0 && (after.Skip == ast.ToFirst || r.op.Variables[0].Max == 1) {
		r.binder.Errorf(after.Span, "AFTER MATCH cannot skip to the first row of the match").Hintf("write AFTER MATCH SKIP TO NEXT ROW")
	}
}
