package sql

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/analyzer/internal/bind"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
	"github.com/cqlgen/cqlgen/types"
)

// A feed is a table of one of Debezium's formats. Each of its records is an envelope: a row before a change, the row after
// it, and what kind of change that is. The table's METADATA columns follow.

var envelopeNames = []string{"before", "after", "op"}

func (t *table) isFeed(hints []*ast.Hint) bool {
	options := slices.Concat(t.Options, hintedOptions(hints))
	format := cmp.Or(property(options, "value.format"), property(options, "format"))
	return format != nil && isDebezium(format.Value.Value)
}

func (t *table) isMetadata(c graph.Column) bool { return t.column(c.Name).Metadata != nil }

// recorded returns the columns that a record has for some of the table's.
func (t *table) recorded(columns []graph.Column, hints []*ast.Hint) []graph.Column {
	if !t.isFeed(hints) {
		return columns
	}
	var fields []types.Field
	var metadata []graph.Column
	for _, c := range columns {
		if t.isMetadata(c) {
			metadata = append(metadata, c)
		} else {
			c.Type.NotNull = false
			fields = append(fields, types.Field{Name: c.Name, Type: c.Type})
		}
	}
	image := types.RowOf(fields...)
	return append([]graph.Column{{Name: "before", Type: image}, {Name: "after", Type: image}, {Name: "op", Type: types.Type{Kind: types.Text}}}, metadata...)
}

// envelope has the values of a record.
type envelope struct {
	*table
	values []expr.Expr
}

func (e envelope) before() expr.Expr { return e.values[0] }
func (e envelope) after() expr.Expr  { return e.values[1] }

func (e envelope) is(op string) expr.Expr {
	return exprs.Call(expr.Equal, types.Boolean, e.values[2], exprs.String(op))
}

// row returns a value for each stored column, from one of the two images.
func (e envelope) row(image expr.Expr) (row []expr.Expr) {
	field, metadata := 0, e.values[len(envelopeNames):]
	for _, c := range e.stored {
		if e.isMetadata(c) {
			row, metadata = append(row, metadata[0]), metadata[1:]
		} else {
			row, field = append(row, exprs.FieldOf(image, field)), field+1
		}
	}
	return row
}

// latest is the row after the change, unless that deletes it.
func (e envelope) latest() []expr.Expr {
	row := e.row(e.after())
	for i, deleted := range e.row(e.before()) {
		if !e.isMetadata(e.stored[i]) {
			row[i] = exprs.CaseAs(deleted.Type(), nil, []expr.When{{Test: e.is("d"), Then: deleted}}, row[i])
		}
	}
	return row
}

func (t *table) isKey(name string) bool {
	return slices.ContainsFunc(t.PrimaryKey, func(key *ast.Name) bool { return key.Text == name })
}

// identifies reports whether a column tells which row a change is about.
func (t *table) identifies(c graph.Column) bool {
	return t.isKey(c.Name) || t.PrimaryKey == nil && !t.isMetadata(c)
}

// changes builds the rows of a feed, or of a table of upserts. It keeps them, so that a change which repeats, or whose row it lacks, does no harm.
func (s *scan) changes(stream *plan.Stream, d demand) *plan.Node {
	t, isRead := s.table, plan.SetOf(d.columns())
	if i := slices.IndexFunc(t.stored, func(c graph.Column) bool { return t.isMetadata(c) && slices.Contains(envelopeNames, plan.Fold(c.Name)) }); i >= 0 && t.isFeed(s.hints) {
		s.binder.Errorf(t.column(t.stored[i].Name).Span, "a METADATA column of the format %s cannot be named %s", debezium, t.stored[i].Name).Hintf("rename it")
		return d.refused()
	}
	// The image before a change may have only the key, so the other columns are checked for NULL afterwards.
	kept, checked := map[int]*expr.Variable{}, plan.NewProjection(s.binder.Plan)
	keep := &plan.Keep{Keep: graph.Keep{Removes: cmp.Or(s.removes, s.binder.Plan.NewVariable("removes", truthType)), Replaces: t.PrimaryKey != nil}}
	for i, v := range s.stored {
		switch {
		case !isRead[v.ID] && !t.identifies(t.stored[i]):
		case v.T.NotNull && !t.isKey(v.Name):
			kept[i] = nullable(s.binder.Plan.NewVariable(v.Name, v.T))
			if s.removes == nil {
				checked.Append(exprs.Cast(kept[i], v.T), v)
			} else {
				checked.Append(exprs.CaseAs(v.T, nil, []expr.When{{Test: s.removes, Then: standIn(v.T)}}, exprs.Cast(kept[i], v.T)), v)
			}
		default:
			kept[i] = checked.Append(v, v)
		}
		if t.identifies(t.stored[i]) {
			keep.Keys = append(keep.Keys, kept[i])
		}
	}
	removes := keep.Removes.(*expr.Variable)
	var rows *plan.Node
	if t.isUpserts(s.hints) {
		rows = s.upserts(stream, kept, removes)
	} else {
		rows = plan.United([]*plan.Node{s.images(stream, kept, removes, true), s.images(stream, kept, removes, false)}, s.binder.role("changes"), s.binder.place(s.name))
	}
	if s.removes == nil {
		keep.Life = s.binder.bound(rows, s.binder.timeToLive(), s.name, "")
		rows = s.binder.updating(keep, "rows", "the change feed "+t.Name.Text, s.name, rows)
	} else {
		checked.Append(removes, removes)
	}
	return checked.Over(rows, s.binder.role("checked"), s.binder.place(s.name))
}

// images builds the rows that the changes of a feed remove, or those that they add. kept has their columns, by stored position.
func (s *scan) images(stream *plan.Stream, kept map[int]*expr.Variable, removes *expr.Variable, areBefore bool) *plan.Node {
	record := s.binder.Plan.NewVariables(stream.Columns)
	e := envelope{s.table, bind.Values(record)}
	image, applies := e.after(), check.IsNotTrue(e.is("d"))
	if areBefore {
		image, applies = e.before(), exprs.Logic(expr.Or, e.is("u"), e.is("d"))
	}
	values, latest := e.row(image), e.latest()
	for i := range kept {
		if s.removes != nil && areBefore && !s.table.identifies(s.table.stored[i]) {
			values[i] = latest[i] // One version ends when the next begins.
		}
	}
	row := s.keptOf(values, kept)
	row.Append(exprs.Bool(areBefore), removes)
	rows := &plan.Node{Op: &plan.Scan{Stream: stream, Columns: record}, Place: s.binder.place(s.name)}
	name := s.binder.role(map[bool]string{true: "before", false: "after"}[areBefore])
	return row.Over(rows.Filtered(exprs.Logic(expr.And, applies, check.IsPresent(image)), name+"_where", rows.Place), name, rows.Place)
}

// keptOf starts a row with those of some values, one for each stored column, that are kept.
func (s *scan) keptOf(values []expr.Expr, kept map[int]*expr.Variable) *plan.Projection {
	row := plan.NewProjection(s.binder.Plan)
	for _, i := range slices.Sorted(maps.Keys(kept)) {
		if kept[i].T.NotNull && !values[i].Type().NotNull {
			values[i] = exprs.Cast(values[i], kept[i].T)
		}
		row.Append(values[i], kept[i])
	}
	return row
}

// enveloped writes rows or their changes as Flink does, for which an update is a delete and an insert. The columns
// that follow the envelope are for a message's key and metadata.
func (w *writer) enveloped(rows *plan.Node, into *plan.Stream, hasChanges bool) *plan.Node {
	values, image := bind.Values(rows.Columns()), into.Columns[0].Type
	removes := exprs.Bool(false)
	if hasChanges {
		removes, values = exprs.Call(expr.In, types.Boolean, values[0], exprs.String("-U"), exprs.String("-D")), values[1:]
	}
	either := func(ifRemoved, otherwise expr.Expr, t types.Type) expr.Expr {
		return exprs.CaseAs(t, nil, []expr.When{{Test: removes, Then: ifRemoved}}, otherwise)
	}
	written := w.table.written()
	valueOf := func(name string) expr.Expr {
		return values[slices.IndexFunc(written, func(c graph.Column) bool { return c.Name == name })]
	}
	var fields []expr.Expr
	for _, f := range image.Fields() {
		fields = append(fields, valueOf(f.Name))
	}
	row, absent := exprs.Construct(image, fields...), &expr.Literal{Typed: expr.Typed{T: image}, Null: true}
	items := []expr.Expr{either(row, absent, image), either(absent, row, image), either(exprs.String("d"), exprs.String("c"), into.Columns[2].Type)}
	for _, c := range into.Columns[len(items):] {
		items = append(items, valueOf(c.Name))
	}
	return rows.Under(&plan.Project{Items: items, Columns: w.binder.Plan.NewVariables(into.Columns)}, w.binder.role("envelope"), rows.Place)
}
