package sql

import (
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/internal/bind"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/plan"
)

// versions describes rows of which each replaces the one before it that has its key.
type versions struct {
	key  []expr.Expr
	time column
	// removes is nil, or is TRUE of a row that only ends the one before it.
	removes *expr.Variable
}

// versioned is a producer whose rows may be versions.
type versioned interface {
	// asVersions has it yield every version, though some terms may ask for just the latest. It returns nil if they are none.
	asVersions(terms []expr.Expr) *versions
}

func (s *scan) asVersions([]expr.Expr) *versions {
	if s.table.PrimaryKey == nil {
		return nil
	}
	if s.table.hasChanges(s.hints) {
		s.removes = s.binder.Plan.NewVariable("removes", truthType)
	}
	found := &versions{removes: s.removes}
	for _, name := range s.table.PrimaryKey {
		if i := slices.IndexFunc(s.stored, func(v *expr.Variable) bool { return v.Name == name.Text }); i >= 0 {
			found.key = append(found.key, s.stored[i])
		}
	}
	return found
}

func (s *settled) asVersions(terms []expr.Expr) *versions {
	rows, ok := s.of.producer.(versioned)
	if !ok {
		return nil
	}
	return rows.asVersions(slices.Concat(s.of.terms, terms))
}

// asVersions takes the first row of each key, which is its only version.
func (w *over) asVersions(terms []expr.Expr) *versions {
	if !w.numbersRows || highestOf(w.group.Results[0], terms) != 1 || len(w.partition) == 0 {
		return nil
	}
	return &versions{key: valuesOf(w.partition)}
}

func (*windowRank) asVersions([]expr.Expr) *versions { return nil }

// latest produces rows with their numbers from the newest of their key on.
type latest struct {
	*over
	// yieldsAll is set if a join reads the rows as versions, and so has each replace the one before it.
	yieldsAll bool
}

// asVersions takes only terms on the number and the key. With any other, Flink loses versions that meet it.
func (l *latest) asVersions(terms []expr.Expr) *versions {
	fixed := plan.SetOf(l.group.Results)
	for _, key := range l.partition {
		if v, isPlain := key.value.(*expr.Variable); isPlain {
			fixed[v.ID] = true
		}
	}
	if l.yieldsAll = true; slices.ContainsFunc(terms, func(term expr.Expr) bool { return !fixed.Covers(term) }) {
		l.binder.Errorf(l.at.Place(), "a view of the latest rows that also filters them is not supported with FOR SYSTEM_TIME AS OF").
			Hintf("move the filter to the join's ON, or ahead of this ROW_NUMBER")
	}
	return l.over.asVersions(terms)
}

func (l *latest) build(d demand) *plan.Node {
	carried := d.without(l.own())
	switch {
	case len(carried) == len(d.columns()):
		return l.over.build(d)
	case !l.yieldsAll:
		return l.ranking().build(d)
	}
	row := plan.NewProjection(l.binder.Plan).Carry(carried)
	row.Append(bigInt(1), l.group.Results[0])
	return d.filter(l.binder, row.Over(l.of.build(bind.Values(carried)...), l.binder.role("versions"), l.binder.place(l.at)))
}

// versionsOf reports a relation that has none, and then returns nil.
func (b *binder) versionsOf(r *relation, of *ast.AsOf) *versions {
	var found *versions
	before := b.Errors()
	if rows, ok := r.producer.(versioned); ok {
		found = rows.asVersions(r.terms)
	}
	time := slices.IndexFunc(r.columns, func(c column) bool { return c.time != nil && !c.time.isProcessing })
	switch {
	case b.Errors() > before:
	case found == nil:
		b.Errorf(of.Of.Place(), "%s has no versions, which FOR SYSTEM_TIME AS OF an event's time needs", b.Quote(of.Of)).
			Hintf("give the table a PRIMARY KEY and a WATERMARK, or read it through a view that keeps the latest row of each key")
	case time < 0:
		b.Errorf(of.Of.Place(), "%s has no column of event time, which says when each version begins", b.Quote(of.Of)).
			Hintf("give the table a WATERMARK, and select its column")
	default:
		found.time = r.columns[time]
		return found
	}
	return nil
}
