package sql

import (
	"path"
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/goruntime/rolling"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/plan"
	"github.com/cqlgen/cqlgen/types"
)

var fileWritingOptions = slices.Concat(
	folderOptions(),
	keys("auto-compaction compaction.* sink.shuffle-by-partition.enable"),
	refused("partition.time-extractor.kind", "give 'partition.time-extractor.timestamp-pattern'", "default"),
	refused("partition.time-extractor.class", "give 'partition.time-extractor.timestamp-pattern'"),
	refused("sink.partition-commit.policy.class sink.partition-commit.policy.class.parameters", "use the policy success-file"),
)

// folderOptions are those that the runtimes take as they are.
func folderOptions() (options []option) {
	for _, name := range rolling.Names() {
		wanted, _ := rolling.Wanted(name, "")
		options = append(options, option{key: name, form: &form{wanted, func(text string) bool {
			_, fits := rolling.Wanted(name, text)
			return fits
		}}})
	}
	return options
}

// writeFiles takes any path for a folder, as Flink does, unless it has an extension and nothing else asks for one.
func (o *tableOptions) writeFiles(e *graph.Endpoint) {
	e.Where, e.Format = o.path(), o.formatToWrite()
	given := map[string]string{}
	for _, name := range rolling.Names() {
		if value := o.find(name); value != nil {
			given[name] = value.Value
		}
	}
	hasExtension := !strings.HasSuffix(e.Where, "/") && path.Ext(strings.TrimLeft(path.Base(e.Where), ".")) != ""
	if hasExtension && o.table.PartitionedBy == nil && len(given) == 0 {
		return
	}
	if e.Where, e.Properties = rolling.Scheme+e.Where, given; o.table.PartitionedBy != nil {
		o.writePartitions(e)
	}
}

// timePartitions gives the inputs of some rows their time, if that decides when a table's partitions are marked.
func (w *writer) timePartitions(t *table, rows *plan.Node) {
	const trigger = "sink.partition-commit.trigger"
	e := t.output.Sink.Declared
	if e == nil || w.binder.isBatch() || e.Properties["sink.partition-commit.policy.kind"] == "" || !strings.EqualFold(e.Properties[trigger], "partition-time") {
		return
	}
	hasTime := false
	for _, in := range w.binder.inputsUnder(rows) {
		in.ages, hasTime = true, hasTime || in.table != nil && in.table.Watermark != nil
	}
	if !hasTime {
		w.binder.Errorf(w.binder.statement.Place(), "%s marks its partitions by 'partition-time', but no table that it gets rows from has a WATERMARK", t.Name.Text).
			Hintf("add one, or leave out '%s'", trigger)
	}
}

// folderKinds have one plain spelling, which a reader of the folders takes back.
var folderKinds = types.Integers | types.Of(types.Text, types.Boolean, types.Date)

func (o *tableOptions) writePartitions(e *graph.Endpoint) {
	o.checkPartitions(e.Format)
	for _, key := range o.table.PartitionedBy {
		e.Folders = append(e.Folders, key.Text)
		if i := slices.IndexFunc(o.table.stored, func(c graph.Column) bool { return c.Name == key.Text }); i >= 0 && !folderKinds.Has(o.table.stored[i].Type.Kind) {
			o.binder.Errorf(key.Span, "writing files that are PARTITIONED BY a %s is not supported", o.table.stored[i].Type.Kind).
				Hintf("make %s a STRING, with DATE_FORMAT or CAST", key.Text)
		}
	}
	if len(e.Folders) >= len(o.table.written()) {
		o.binder.Errorf(o.table.PartitionedBy[0].Span, "%s is PARTITIONED BY all its columns, so its files would hold nothing", o.table.Name.Text).Hintf("leave one out")
	}
}
