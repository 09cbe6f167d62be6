package analyzer

import "github.com/cqlgen/cqlgen/internal/ast"

func (q *siddhiQuery) checkPattern(p *ast.Pattern) matchScope {
	q.Errorf(p.Span, "patterns and sequences are not supported")
	q.lostInput = true
	return &sourceScope{streamScope{analyzer: q.analyzer, bindings: []*binding{{row: &row{partial: true}}}}, invalid}
}
