package siddhi

import (
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/analyzer/internal/bind"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
)

// scope gives names their meaning. It reports those that have none, and returns check.Invalid.
type scope interface {
	attribute(*ast.Reference) expr.Expr
	// indexed is given only what has an Attribute.
	indexed(*ast.Indexed) expr.Expr
	// unbound returns the test `step is null`, or nil if step names no step of a pattern.
	unbound(step ast.Expr) expr.Expr
}

// matchScope is what a select list sees.
type matchScope interface {
	scope
	// star returns what `select *` stands for.
	star() (names []string, values []expr.Expr)
	// instanceKey is called only in a partition.
	instanceKey() expr.Expr
}

// streamScope has the attributes of a stream, or of the two sides of a join.
type streamScope struct {
	analyzer *analyzer
	bindings []*bind.Binding
	// streams has the name of each binding's stream, and may be empty.
	streams []string
}

func (s *streamScope) attribute(reference *ast.Reference) expr.Expr {
	candidates := s.qualified(reference.Qualifier)
	var owners []*bind.Binding
	var column expr.Expr
	for _, b := range candidates {
		if i, found := b.Row.Exact(reference.Name.Text); found {
			owners, column = append(owners, b), b.Column(i)
		}
	}
	name := reference.Name
	switch {
	case len(owners) == 1:
		return column
	case len(owners) > 1 && owners[0].Label == owners[1].Label:
		s.analyzer.Errorf(name.Span, "%s is ambiguous: %s is on both sides of the join", name.Text, owners[0].Label).Hintf("name each side with as")
	case len(owners) > 1:
		s.analyzer.Errorf(name.Span, "%s is ambiguous: both %s and %s have it", name.Text, owners[0].Label, owners[1].Label).
			Hintf("write %s.%s or %s.%[2]s", owners[0].Label, name.Text, owners[1].Label)
	case len(candidates) > 0 && !slices.ContainsFunc(candidates, func(b *bind.Binding) bool { return b.Row.MayHave(name.Text) }):
		s.analyzer.UnknownAttribute(name, strings.Join(labelsOf(candidates), " or "), func() (names []string) {
			for _, b := range candidates {
				names = append(names, b.Row.Names()...)
			}
			return names
		})
	}
	return check.Invalid
}

// qualified returns the bindings that a qualifier may mean, or reports that there are none. A
// stream with an alias keeps its own name too.
func (s *streamScope) qualified(qualifier *ast.Name) []*bind.Binding {
	if qualifier == nil {
		return s.bindings
	}
	var byLabel, byStream []*bind.Binding
	for i, b := range s.bindings {
		if b.Label == qualifier.Text {
			byLabel = append(byLabel, b)
		} else if i < len(s.streams) && s.streams[i] == qualifier.Text {
			byStream = append(byStream, b)
		}
	}
	if byLabel != nil {
		return byLabel
	}
	if byStream == nil && !slices.ContainsFunc(s.bindings, func(b *bind.Binding) bool { return b.Row.Partial }) {
		s.analyzer.Errorf(qualifier.Span, "%s is not a stream that can be read here", qualifier.Text).
			Suggest(qualifier.Text, "there is only", func() []string { return labelsOf(s.bindings) })
	}
	return byStream
}

func (s *streamScope) indexed(e *ast.Indexed) expr.Expr {
	s.analyzer.Errorf(e.Span, "%s is no step of a pattern, so it takes no index", e.Step.Text).Hintf("remove the brackets")
	return check.Invalid
}

func (*streamScope) unbound(ast.Expr) expr.Expr { return nil }

// sourceScope is what the select list of a query without a pattern sees.
type sourceScope struct {
	streamScope
	key expr.Expr
}

func (s *sourceScope) instanceKey() expr.Expr { return s.key }

func (s *sourceScope) star() (names []string, values []expr.Expr) {
	for _, b := range s.bindings {
		for i, column := range b.Row.Columns {
			names, values = append(names, column.Name), append(values, b.Column(i))
		}
	}
	return names, values
}

// outputScope is what having and order by see: the select list, and then what that sees, unless the
// query reads a single stream.
type outputScope struct {
	scope
	q *query
}

func (s outputScope) attribute(reference *ast.Reference) expr.Expr {
	q, name := s.q, reference.Name
	single := len(q.syntax.Streams) == 1
	if i, found := q.output.Exact(name.Text); found && (reference.Qualifier == nil || single) {
		return q.items[i]
	}
	if q.output.MayHave(name.Text) {
		return check.Invalid
	}
	if !single {
		return s.scope.attribute(reference)
	}
	q.Errorf(name.Span, "unknown attribute %s in the select list", name.Text).
		Hintf("having and order by see only what the query selects").Suggest(name.Text, "", q.output.Names)
	return check.Invalid
}

func (s outputScope) unbound(step ast.Expr) expr.Expr {
	if reference, ok := step.(*ast.Reference); ok {
		if _, found := s.q.output.Exact(reference.Name.Text); found {
			return nil
		}
	}
	return s.scope.unbound(step)
}

func labelsOf(bindings []*bind.Binding) (labels []string) {
	for _, b := range bindings {
		labels = append(labels, b.Label)
	}
	return labels
}
