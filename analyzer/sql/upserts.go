package sql

import (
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

// A record of a table of upserts has the stored columns, and then its kind of change. A tombstone has only the key and
// the metadata, so the others may be NULL whatever the table declares.

// changeMetadata is what the runtimes fill that last column from.
const changeMetadata = "change"

func (t *table) isUpserts(hints []*ast.Hint) bool {
	connector := property(slices.Concat(t.Options, hintedOptions(hints)), "connector")
	return connector != nil && connector.Value.Value == upsertKafka
}

// hasChanges reports whether the records that are read of a table change its rows.
func (t *table) hasChanges(hints []*ast.Hint) bool { return t.isFeed(hints) || t.isUpserts(hints) }

// read returns the columns of a record that is read.
func (t *table) read(hints []*ast.Hint) []graph.Column {
	if !t.isUpserts(hints) {
		return t.recorded(t.stored, hints)
	}
	columns := slices.Clone(t.stored)
	for i, c := range columns {
		columns[i].Type.NotNull = c.Type.NotNull && t.isMetadata(c)
	}
	return append(columns, graph.Column{Name: graph.ChangeColumn, Type: types.Type{Kind: types.Text}})
}

// readUpserts has a format's rows tell tombstones from values.
func (o *tableOptions) readUpserts(f *graph.Format) {
	if name, _ := o.format(); isDebezium(f.Name) {
		o.binder.Errorf(name.Span, "the connector %s cannot read the format %s, whose records are changes themselves", upsertKafka, f.Name).Hintf("use the connector kafka")
	}
	for _, c := range o.table.stored {
		if plan.Fold(c.Name) == graph.ChangeColumn {
			o.binder.Errorf(o.table.column(c.Name).Span, "a table of the connector %s cannot have a column %s, which is the name for the kind of change", upsertKafka, c.Name).Hintf("rename it")
		}
	}
	f.Settings[graph.MetadataSetting+graph.ChangeColumn] = changeMetadata
}

// upserts builds the rows that the records of such a table add or remove. kept has their columns, by stored position.
func (s *scan) upserts(stream *plan.Stream, kept map[int]*expr.Variable, removes *expr.Variable) *plan.Node {
	record := s.binder.Plan.NewVariables(stream.Columns)
	row, change := s.keptOf(bind.Values(record), kept), record[len(record)-1]
	row.Append(exprs.Call(expr.Not, types.Boolean, check.IsNotTrue(exprs.Call(expr.In, types.Boolean, change, exprs.String("-U"), exprs.String("-D")))), removes)
	return row.Over(&plan.Node{Op: &plan.Scan{Stream: stream, Columns: record}, Place: s.binder.place(s.name)}, s.binder.role("changes"), s.binder.place(s.name))
}

// standIn returns some value of a type, for a column that is NOT NULL in a row that only ends a version.
func standIn(t types.Type) expr.Expr {
	var fields []expr.Expr
	switch {
	case t.Kind == types.Row:
		for _, f := range t.Fields() {
			fields = append(fields, standIn(f.Type))
		}
	case t.Kind == types.Decimal:
		return exprs.Cast(bigInt(0), t)
	case !t.Kind.IsNested():
		return &expr.Literal{Typed: expr.Typed{T: t}}
	}
	return exprs.Construct(t, fields...)
}
