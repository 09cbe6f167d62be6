package siddhi

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
	"github.com/cqlgen/cqlgen/types"
)

// maxLookback bounds n in e[last - n], since a match keeps a value for each event in between.
const maxLookback = 50

// stepScope is what the filter of a step sees, or if own is nil, the select list.
type stepScope struct {
	*pattern
	own *step
}

func (s *step) label() string {
	if s.Name != "" {
		return s.Name
	}
	return s.syntax.Stream.Text
}

func (s *stepScope) attribute(reference *ast.Reference) expr.Expr {
	owner := s.own
	if reference.Qualifier != nil {
		owner = s.resolve(reference.Qualifier)
	} else if owner == nil {
		owner = s.onlyOwner(reference.Name)
	}
	column, found := s.column(owner, reference.Name)
	switch {
	case !found:
		return check.Invalid
	case owner == s.own:
		return owner.event.Column(column)
	default:
		return s.recall(owner, 0, true, column)
	}
}

func (s *stepScope) indexed(e *ast.Indexed) expr.Expr {
	owner := s.resolve(e.Step)
	if column, found := s.column(owner, e.Attribute); found && s.checkIndex(e, owner) {
		return s.valueAt(owner, e, column)
	}
	return check.Invalid
}

func (s *stepScope) unbound(syntax ast.Expr) expr.Expr {
	var presence expr.Expr
	switch e := syntax.(type) {
	case *ast.Reference:
		if e.Qualifier != nil || s.named(e.Name.Text) == nil {
			return nil
		}
		if owner := s.resolve(e.Name); owner != nil && owner == s.own {
			presence = always
		} else if owner != nil {
			presence = s.recall(owner, 0, true, plan.Presence)
		}
	case *ast.Indexed:
		if owner := s.resolve(e.Step); owner != nil && s.checkIndex(e, owner) {
			presence = s.valueAt(owner, e, plan.Presence)
		}
	default:
		return nil
	}
	if presence == nil {
		return check.Invalid
	}
	return exprs.Call(expr.IsNull, types.Boolean, presence)
}

func (s *stepScope) star() (names []string, values []expr.Expr) {
	for _, owner := range s.present() {
		for i, column := range owner.event.Row.Columns {
			names, values = append(names, column.Name), append(values, s.recall(owner, 0, true, i))
		}
	}
	return names, values
}

func (s *stepScope) instanceKey() expr.Expr { return s.query.match.Key }

func (s *stepScope) present() []*step {
	return slices.DeleteFunc(slices.Clone(s.steps), func(step *step) bool { return step.Absent })
}

// resolve finds a step by its name, or else by that of its stream. It reports why if it returns nil.
func (s *stepScope) resolve(name *ast.Name) *step {
	found := s.named(name.Text)
	if found == nil {
		found = s.byStream(name)
	}
	if found != nil && s.own != nil && found.stage > s.own.stage {
		s.query.Errorf(name.Span, "%s is a later step, so it has no event yet", name.Text).Hintf("move the test into the filter of %s", name.Text)
		return nil
	}
	return found
}

// byStream prefers a step that has no name, and then the one whose filter this is.
func (s *stepScope) byStream(name *ast.Name) *step {
	readers := slices.DeleteFunc(slices.Clone(s.steps), func(step *step) bool {
		return step.syntax.Stream.Text != name.Text || step.Absent && step != s.own
	})
	if unnamed := slices.DeleteFunc(slices.Clone(readers), func(step *step) bool { return step.Name != "" }); len(unnamed) > 0 {
		readers = unnamed
	}
	switch {
	case slices.Contains(readers, s.own):
		return s.own
	case len(readers) == 1:
		return readers[0]
	case len(readers) > 1:
		s.query.Errorf(name.Span, "%s is ambiguous: more than one step reads it", name.Text).Hintf("name the step, as in first=%s, and use that name", name.Text)
	case !s.query.lostInput:
		s.query.Errorf(name.Span, "%s is not a step that has an event", name.Text).Suggest(name.Text, "there is only", func() []string { return labels(s.present()) })
	}
	return nil
}

func labels(steps []*step) (names []string) {
	for _, s := range steps {
		names = append(names, s.label())
	}
	return names
}

// onlyOwner returns the one step that has an attribute. It reports why if it returns nil.
func (s *stepScope) onlyOwner(name *ast.Name) *step {
	var owners []*step
	var known []string
	doubtful := false
	for _, step := range s.present() {
		if _, found := step.event.Row.Exact(name.Text); found {
			owners = append(owners, step)
		}
		known, doubtful = append(known, step.event.Row.Names()...), doubtful || step.event.Row.MayHave(name.Text)
	}
	switch {
	case len(owners) == 1:
		return owners[0]
	case len(owners) > 1:
		s.query.Errorf(name.Span, "%s is ambiguous: both %s and %s have it", name.Text, owners[0].label(), owners[1].label()).
			Hintf("put the name of a step before it, as in %s.%s", owners[0].label(), name.Text)
	case len(s.present()) == 0:
		s.query.Errorf(name.Span, "%s cannot be read, since a match of absences has no event", name.Text).Hintf("select a constant")
	case !doubtful:
		s.query.UnknownAttribute(name, strings.Join(labels(s.present()), " or "), func() []string { return known })
	}
	return nil
}

func (s *stepScope) column(owner *step, name *ast.Name) (index int, found bool) {
	if owner == nil {
		return 0, false
	}
	if index, found = owner.event.Row.Exact(name.Text); !found && !owner.event.Row.MayHave(name.Text) {
		s.query.UnknownAttribute(name, owner.label(), owner.event.Row.Names)
	}
	return index, found
}

func (s *stepScope) checkIndex(e *ast.Indexed, owner *step) bool {
	if e.FromLast && e.Index > maxLookback {
		s.query.Errorf(e.Span, "an index reaches at most %d events back from the last", maxLookback).Hintf("count from the first event, as in %s[0]", owner.label())
		return false
	}
	return true
}

// valueAt reads an indexed event. In a step's own filter, the arriving event has the next index from the first.
func (s *stepScope) valueAt(owner *step, e *ast.Indexed, column int) expr.Expr {
	taken := s.recall(owner, e.Index, e.FromLast, column)
	if owner != s.own || e.FromLast {
		return taken
	}
	isNext := exprs.Call(expr.IsNull, types.Boolean, s.recall(owner, e.Index, false, plan.Presence))
	when := expr.When{Test: isNext, Then: always}
	if e.Index > 0 {
		when.Test = exprs.Logic(expr.And, isNext, s.recall(owner, e.Index-1, false, plan.Presence))
	}
	if column != plan.Presence {
		when.Then = owner.event.Column(column)
	}
	return exprs.Case(nil, []expr.When{when}, taken)
}

func (s *stepScope) recall(owner *step, index int, fromLast bool, column int) expr.Expr {
	fromLast = fromLast || index == 0 && s.query.match.Stages[owner.stage].Max == 1
	recalled := plan.Recalled{Step: &owner.Step, Index: index, FromLast: fromLast, Column: column}
	if at := slices.IndexFunc(s.query.match.Recalls, func(r plan.Recall) bool { return r.Recalled == recalled }); at >= 0 {
		return s.query.match.Recalls[at].As
	}
	name, t := owner.label(), types.Type{Kind: types.Boolean}
	if !fromLast {
		name += fmt.Sprintf("_%d", index)
	} else if index > 0 {
		name += fmt.Sprintf("_back%d", index)
	}
	if column != plan.Presence {
		attribute := owner.event.Column(column)
		name, t = name+"_"+attribute.Name, attribute.T
		t.NotNull = false
	}
	as := s.query.Plan.NewVariable(name, t)
	s.query.match.Recalls = append(s.query.match.Recalls, plan.Recall{Recalled: recalled, As: as})
	return as
}
