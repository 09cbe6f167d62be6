package analyzer

import (
	"slices"

	"github.com/cqlgen/cqlgen/internal/ast"
)

// refusesPending reports what a statement has that is parsed but not yet analysed. Such a statement
// becomes a hole.
func (a *analyzer) refusesPending(statement ast.Statement) bool {
	before := a.Errors()
	var name *ast.Name
	switch s := statement.(type) {
	case *ast.NamedWindow:
		name = s.Name
		a.pendingWindow(s.Window)
	case *ast.Query:
		name = s.Into
		a.pendingQuery(s)
	}
	if a.Errors() > before && name != nil {
		a.doubtful[fold(name.Text)] = true
	}
	return a.Errors() > before
}

func (a *analyzer) pendingQuery(q *ast.Query) {
	if q.From == nil {
		return
	}
	distinct := q.Select.Distinct
	a.pending(distinct != nil && distinct.On != nil, distinct)

	closes := q.Using != nil || q.Group != nil && q.Group.Over != nil ||
		slices.ContainsFunc(q.From.Sources, func(s *ast.Source) bool { return s.Window != nil && !s.Window.Stepless() })
	a.pending(closes && q.Order != nil, q.Order)
	a.pending(closes && q.Limit != nil, q.Limit)

	if q.Using != nil {
		a.pendingWindow(q.Using.Window)
	}
	if q.Group != nil {
		a.pendingWindow(q.Group.Over)
	}
	for _, s := range q.From.Sources {
		a.pendingWindow(s.Window)

		a.pending(s.Join == ast.Without, s)

	}
}

func (a *analyzer) pendingWindow(w *ast.Window) {
	a.pending(w != nil && (w.Kind == ast.SessionWindow || w.Zone != nil), w)
}

func (a *analyzer) pending(isPending bool, node ast.Node) {
	if isPending {
		a.Errorf(node.Place(), "%s is not supported", a.quote(node))
	}
}
