package storm

import (
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
)

// maxComponents stays below Java's 255 parameters. A wider row keeps its values in an array.
const maxComponents = 250

// record is the Java class of a schema's rows.
type record struct {
	name    string
	fields  []string
	columns []graph.Column
}

// recordOf declares the class of a schema, unless that has been done.
func (g *generator) recordOf(schema *graph.Schema) *record {
	if r := g.recordBySchema[schema]; r != nil {
		return r
	}
	r := &record{name: g.classes.class(schema.Name), columns: schema.Columns}
	fields := newNamer(objectMethods)
	if r.isWide() {
		fields.member("values")
	}
	for _, column := range schema.Columns {
		r.fields = append(r.fields, fields.member(column.Name))
	}
	g.recordBySchema[schema] = r
	g.records = append(g.records, r)
	return r
}

func (r *record) isWide() bool { return len(r.columns) > maxComponents }

func (r *record) schema() code { return text("%s.SCHEMA", r.name) }

// construct spells a new row of the given items.
func (s *scope) construct(r *record, items []expr.Expr) code {
	return call("new "+r.name, s.values(items)...)
}

func (g *generator) writeRecord(out *source, r *record) {
	var components, columns, reads, writes []code
	for i, column := range r.columns {
		kind := kinds[column.Type.Kind]
		components = append(components, text("%s %s", kind.box, r.fields[i]))
		columns = append(columns, g.column(column))
		reads = append(reads, text("in.%s(%d)", kind.accessor, i))
		writes = append(writes, text("out.%s(row.%s())", kind.accessor, r.fields[i]))
	}
	if r.isWide() {
		components = []code{text("Object... values")}
	}
	out.blank()
	out.braces(call("record "+r.name, components...), func() {
		out.assign("static final "+g.use("Schema")+"<"+r.name+"> SCHEMA", call("new Schema<>",
			call(g.use("List")+".of", columns...),
			lambda("in", call("new "+r.name, reads...)),
			block("(row, out)", writes)))
		if r.isWide() {
			r.writeAccessors(out)
		}
	})
}

func (r *record) writeAccessors(out *source) {
	for i, column := range r.columns {
		box := kinds[column.Type.Kind].box
		out.blank()
		out.braces(text("%s %s()", box, r.fields[i]), func() { out.line("return (%s) values[%d];", box, i) })
	}
}

func (g *generator) column(column graph.Column) code {
	chain := []code{call(g.use("Column")+"."+kinds[column.Type.Kind].factory, quote(column.Name))}
	if column.Type.Length > 0 {
		chain = append(chain, text(".length(%d)", column.Type.Length))
	}
	if column.Type.NotNull {
		chain = append(chain, text(".notNull()"))
	}
	return infix("", chain...)
}
