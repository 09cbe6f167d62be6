package sql

import (
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/plan"
)

// scan produces the rows of a table.
type scan struct {
	binder *binder
	table  *table
	name   *ast.Name
	hints  []*ast.Hint
	// stored has a column for each that the table stores.
	stored []*expr.Variable
	// time is nil unless the table has a WATERMARK.
	time      *timeAttribute
	eventTime expr.Expr
	// reading is nil unless CURRENT_WATERMARK is used.
	reading *watermarkReading
	// zone is the session's, which a computed time may need.
	zone string
	// removes is nil, or is TRUE of the rows of a feed that end a version. Those are then not taken back.
	removes *expr.Variable
}

func (b *binder) scan(t *table, name *ast.Name, hints []*ast.Hint) *relation {
	s := &scan{binder: b, table: t, name: name, hints: hints, zone: b.Zone, stored: b.Plan.NewVariables(t.stored)}
	stored := &relation{isPartial: t.isPartial}
	for _, v := range s.stored {
		stored.columns = append(stored.columns, column{table: name.Text, name: v.Name, value: v})
	}
	rows := &relation{producer: s, isPartial: t.isPartial}
	for _, c := range t.Columns {
		if c.Computed != nil {
			rows.columns = append(rows.columns, b.computed(t, stored, c.Computed).as(name.Text, c.Name.Text))
		} else if own := stored.named(c.Name.Text); own != nil {
			rows.columns = append(rows.columns, *own)
		}
	}
	if t.Watermark != nil {
		if c := rows.named(t.Watermark.Column.Text); c != nil && c.time == nil {
			s.time, s.eventTime = &timeAttribute{}, c.value
			c.time = s.time
		}
	}
	return b.withoutRepeatedWork(rows, name)
}

// computed binds a computed column over those that are stored.
func (b *binder) computed(t *table, stored *relation, syntax ast.Expr) column {
	inner := *b
	inner.declaredAt, inner.common, inner.around = t.declarer.declaredAt, nil, nil
	return inner.column(inner.rowChecker(stored, "a computed column"), stored, syntax)
}

func (s *scan) build(d demand) *plan.Node {
	var stream *plan.Stream
	if s.table.isInner() {
		if stream = s.binder.innerStream(s); stream == nil {
			return d.refused()
		}
	} else {
		in := s.binder.inputOf(s.table, s.hints)
		in.zone = s.zone
		if stream = &in.Stream; s.time != nil {
			s.time.use = func(ast.Node) { in.isTimedByEvents = true }
		}
	}
	rows := &plan.Node{Op: &plan.Scan{Stream: stream, Columns: s.stored}, Place: s.binder.place(s.name)}
	if s.table.hasChanges(s.hints) && !s.table.isInner() {
		rows = s.changes(stream, d)
	}
	if s.reading != nil && plan.SetOf(d.columns())[s.reading.before.ID] {
		rows = s.withWatermark(rows, d)
	}
	return d.filter(s.binder, rows)
}
