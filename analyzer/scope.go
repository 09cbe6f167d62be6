package analyzer

import (
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/diag"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/internal/ast"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/types"
)

// scope is the attributes that a query's expressions can name.
type scope struct {
	bindings []*binding
	isUnion  bool
	// partial is set if an error may have lost a source.
	partial bool
}

// binding is a source's attributes under its name.
type binding struct {
	// label is the source's alias or name, and stream the name that it was declared with.
	label, stream string
	row           *row
	side          expr.Side
	// table has all the attributes of a table, of which row has those that the statement yields.
	table *row
}

func (s *scope) bind(source *source, r *row, side expr.Side) *binding {
	b := &binding{label: source.label().Text, stream: source.Name.Text, row: r, side: side}
	s.bindings = append(s.bindings, b)
	return b
}

// named returns the binding that a qualifier stands for, or nil. A source with an alias keeps its
// own name too, unless that is ambiguous.
func (s *scope) named(qualifier string) *binding {
	if s.isUnion {
		return nil
	}
	var byStream []*binding
	for _, b := range s.bindings {
		if strings.EqualFold(b.label, qualifier) {
			return b
		}
		if strings.EqualFold(b.stream, qualifier) {
			byStream = append(byStream, b)
		}
	}
	if len(byStream) != 1 {
		return nil
	}
	return byStream[0]
}

// owners returns the binding that a reference's qualifier names, or up to two that have a bare name.
func (s *scope) owners(reference *ast.Reference) []*binding {
	if reference.Qualifier != nil {
		if b := s.named(reference.Qualifier.Text); b != nil {
			return []*binding{b}
		}
		return nil
	}
	var owners []*binding
	for _, b := range s.bindings {
		if _, found := b.row.find(reference.Name.Text); found {
			if owners = append(owners, b); len(owners) == 2 {
				break
			}
		}
	}
	return owners
}

// find returns the column that a reference names, or nil.
func (s *scope) find(reference *ast.Reference) *expr.Column {
	if owners := s.owners(reference); len(owners) == 1 {
		if i, found := owners[0].row.find(reference.Name.Text); found {
			return exprs.Column(owners[0].side, owners[0].row.columns, i)
		}
	}
	return nil
}

// timeUnit returns what a column counts if it is a copy of the time attribute, and otherwise 0.
func (s *scope) timeUnit(e expr.Expr) types.Unit {
	column, ok := e.(*expr.Column)
	if !ok || len(s.bindings) > 2 {
		return 0
	}
	return s.bindings[column.Side].row.timeUnits[column.Index]
}

func (s *scope) isPartial() bool {
	return s.partial || slices.ContainsFunc(s.bindings, func(b *binding) bool { return b.row.partial })
}

func (s *scope) labels() []string {
	var labels []string
	for _, b := range s.bindings {
		labels = append(labels, b.label)
	}
	return labels
}

func (s *scope) attributeNames() []string {
	var names []string
	for _, b := range s.bindings {
		names = append(names, b.row.names()...)
	}
	return names
}

// resolve returns the column that a reference names, or reports why there is none.
func (q *query) resolve(reference *ast.Reference) expr.Expr {
	if column := q.scope.find(reference); column != nil {
		return column
	}
	name := reference.Name
	switch owners := q.scope.owners(reference); {
	case len(owners) > 1:
		// Without its lost clause, a union of equal schemas cannot be told from a join.
		if !q.syntax.HasHoles {
			q.Errorf(name.Span, "%s is ambiguous: both %s and %s have it", name.Text, owners[0].label, owners[1].label).
				Hintf("write %s.%s or %s.%[2]s", owners[0].label, name.Text, owners[1].label)
		}
	case len(owners) == 1:
		q.missingAttribute(name, &scope{bindings: owners})
	case reference.Qualifier != nil:
		q.unknownQualifier(reference.Qualifier)
	default:
		q.missingAttribute(name, &q.scope)
	}
	return invalid
}

func (q *query) missingAttribute(name *ast.Name, s *scope) {
	if s.partial || slices.ContainsFunc(s.bindings, func(b *binding) bool { return b.row.mayHave(name.Text) }) {
		return
	}
	for _, b := range s.bindings {
		if b.table == nil {
			continue
		}
		if _, declared := b.table.find(name.Text); declared {
			q.Errorf(name.Span, "attribute %s of %s is not among the results of ON SQL", name.Text, b.label).
				Hintf("a query sees only the attributes in the last list of ON SQL")
			return
		}
	}
	report := q.unknownAttribute(name, strings.Join(s.labels(), " or "), s.attributeNames)
	if item := q.aliases[fold(name.Text)]; item != nil && item.End <= name.Start {
		report.Hintf("%s is a column of the output, which only HAVING and later queries see", name.Text)
	}
}

func (a *analyzer) unknownAttribute(name *ast.Name, owner string, known func() []string) *diag.Report {
	return a.Errorf(name.Span, "unknown attribute %s in %s", name.Text, owner).Suggest(name.Text, "the attributes are", known)
}

func (q *query) unknownQualifier(qualifier *ast.Name) {
	inFrom := slices.ContainsFunc(q.sources, func(s *source) bool {
		return strings.EqualFold(s.label().Text, qualifier.Text) || strings.EqualFold(s.Name.Text, qualifier.Text)
	})
	switch {
	case q.scope.partial:
	case inFrom && q.scope.isUnion:
		q.shapef(qualifier.Span, "the attributes of a union are written without a stream name, such as %s", qualifier.Text).
			Hintf("%s", unionOrJoin)
	case inFrom:
		q.Errorf(qualifier.Span, "%s is ambiguous: it is on both sides of the join", qualifier.Text).
			Hintf("use its aliases: %s", strings.Join(q.scope.labels(), " and "))
	default:
		q.Errorf(qualifier.Span, "%s is not a source of this query", qualifier.Text).
			Suggest(qualifier.Text, "the query reads", q.scope.labels)
	}
}
