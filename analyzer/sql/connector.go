package sql

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/diag"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/types"
)

// connector is what 'connector' = 'NAME' stands for.
type connector struct {
	options []option
	// more, unless it is nil, gives the options that depend on the table, or on other options. It returns nil after an error.
	more func(o *tableOptions) []option
	// read and write describe a table's place. Each is nil if the connector cannot do that, and instead is then the hint.
	read, write func(o *tableOptions, e *graph.Endpoint)
	instead     string
	// upserts is set if a written row replaces the one with its PRIMARY KEY.
	upserts bool
	// metadata has the type of each key that a METADATA column can read.
	metadata map[string]types.Type
	// formatPrefix comes before the keys of its format's metadata.
	formatPrefix string
}

var connectors = map[string]*connector{
	"filesystem": filesystem, "kafka": kafka, upsertKafka: upsertingKafka, "datagen": datagen, "print": printer, "blackhole": blackhole,
}

var printer = &connector{
	options: slices.Concat(keys("print-identifier"), refused("standard-error", "run with --output TABLE=/dev/stderr", "false")),
	instead: "it only shows rows",
	write: func(o *tableOptions, e *graph.Endpoint) {
		e.Where, e.Format = "-", &graph.Format{Name: "print"}
		if identifier := o.text("print-identifier"); identifier != "" {
			e.Format.Settings = map[string]string{"identifier": identifier}
		}
		if keys := o.table.PartitionedBy; keys != nil {
			o.binder.Errorf(keys[0].Span, "printing a table that is PARTITIONED BY a column is not supported").Hintf("leave that out")
		}
		o.checkNoMetadataWritten()
		o.checkNoIntervals()
	},
}

func (o *tableOptions) checkNoIntervals() {
	for _, c := range o.table.stored {
		if c.Type.Holds(types.Intervals) {
			o.binder.Errorf(o.table.column(c.Name).Span, "an INTERVAL in a table of the connector %s is not supported", o.connectorName.Value).
				Hintf("make the column a number")
		}
	}
}

var blackhole = &connector{
	instead: "it only drops rows",
	write: func(_ *tableOptions, e *graph.Endpoint) {
		e.Where, e.Format = "blackhole://", &graph.Format{Name: "nothing"}
	},
}

// watermarkOptions tune when Flink sends watermarks.
var watermarkOptions = slices.Concat(keys("scan.watermark.emit.strategy scan.watermark.alignment.*"), formed(durationForm, tableIdleTimeout))

const tableIdleTimeout = "scan.watermark.idle-timeout"

const withoutConnector = "leave out WITH, and give the table a file or a topic with --input or --output"

// foreignConnectors have a hint of their own.
var foreignConnectors = map[string]string{
	"faker": "use 'datagen', or " + withoutConnector,
}

var everyConnector = keys("connector scan.parallelism sink.parallelism property-version")

// optionsOf checks the options of a table where it is used, as Flink does. It returns nil after an error, and
// for a table that has none.
func (b *binder) optionsOf(t *table, hints []*ast.Hint) *tableOptions {
	o := &tableOptions{binder: b, table: t, given: slices.Concat(t.Options, hintedOptions(hints))}
	if len(o.given) == 0 || !o.findConnector() {
		return nil
	}
	known := slices.Concat(o.connector.options, everyConnector)
	if o.connector.more != nil {
		more := o.connector.more(o)
		if more == nil {
			return nil
		}
		known = append(known, more...)
	}
	isSound := true
	for _, given := range o.given {
		if given == property(o.given, given.Key.Text) {
			isSound = b.checkOption(given, known, "the connector "+o.connectorName.Value) && isSound
		}
	}
	if !isSound {
		return nil
	}
	return o
}

func (o *tableOptions) findConnector() bool {
	if o.connectorName = o.find("connector"); o.connectorName == nil {
		at := o.given[0].Key
		for _, given := range o.given {
			if diag.Nearest(given.Key.Text, []string{"connector", "connector.type"}) != nil {
				at = given.Key
			}
		}
		o.binder.Errorf(at.Span, "table %s has options, but no 'connector'", o.table.Name.Text).
			Hintf("add 'connector' = 'NAME', or %s", withoutConnector).Suggest(at.Text, "", func() []string { return []string{"connector"} })
		return false
	}
	name, known := o.connectorName.Value, slices.Sorted(maps.Keys(connectors))
	if o.connector = connectors[name]; o.connector == nil {
		o.binder.Errorf(o.connectorName.Span, "the connector %s is not supported", name).
			Hintf("%s", cmp.Or(foreignConnectors[name], "use one of "+strings.Join(known, ", ")+"; or "+withoutConnector)).
			Suggest(name, "", func() []string { return known })
	}
	return o.connector != nil
}

// declareInput tells an input where it is read, and in what form.
func (b *binder) declareInput(in *input, hints []*ast.Hint) {
	in.Source.Declared = b.endpoint(in.table, hints, "reading", func(c *connector) func(*tableOptions, *graph.Endpoint) { return c.read })
}

// declareOutput tells a table's output where it is written, and in what form.
func (b *binder) declareOutput(t *table) {
	e := b.endpoint(t, t.writers[0].hints, "writing", func(c *connector) func(*tableOptions, *graph.Endpoint) { return c.write })
	if t.output.Sink.Declared = e; e != nil && connectors[e.Connector].upserts {
		for _, name := range t.PrimaryKey {
			e.Key = append(e.Key, name.Text)
		}
	}
	for _, w := range t.writers[1:] {
		b.checkSameOptions(t, t.writers[0].hints, w.hints)
	}
}

func (b *binder) endpoint(t *table, hints []*ast.Hint, doing string, use func(*connector) func(*tableOptions, *graph.Endpoint)) *graph.Endpoint {
	o := b.optionsOf(t, hints)
	if o == nil {
		return nil
	}
	e := &graph.Endpoint{Connector: o.connectorName.Value}
	switch describe := use(o.connector); {
	case describe == nil:
		b.Errorf(o.connectorName.Span, "%s a table of the connector %s is not supported", doing, e.Connector).Hintf("%s", o.connector.instead)
	case t.input != nil && t.output != nil:
		b.Errorf(o.connectorName.Span, "a script that both writes and reads the %s table %s is not supported", e.Connector, t.Name.Text).
			Hintf("run the two parts as two scripts, or leave out WITH to make %s a stream within the program", t.Name.Text)
	default:
		describe(o, e)
		b.warnOfIdleness(property(o.given, tableIdleTimeout))
	}
	return e
}
