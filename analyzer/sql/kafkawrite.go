package sql

import (
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/plan"
	"github.com/cqlgen/cqlgen/types"
)

const (
	deliveryGuarantee = "sink.delivery-guarantee"
	// formerGuarantee is the name that Flink once had for it.
	formerGuarantee   = "sink.semantic"
	sinkPartitioner   = "sink.partitioner"
	transactionPrefix = "sink.transactional-id-prefix"
)

// topicWritingOptions are those of both kafka and upsert-kafka.
var topicWritingOptions = slices.Concat(
	formed(oneOf("exactly-once", "at-least-once", "none"), deliveryGuarantee+" "+formerGuarantee),
	refused(sinkPartitioner, "use 'default', 'fixed' or 'round-robin'", "default", "fixed", "round-robin"),
	refused("properties.partitioner.class", "choose the partitions with 'key.fields' or '"+sinkPartitioner+"'"),
	keys(transactionPrefix+" sink.transaction-naming-strategy"),
)

// upsertWritingOptions are those of upsert-kafka alone.
var upsertWritingOptions = keys("sink.buffer-flush.max-rows sink.buffer-flush.interval")

func (o *tableOptions) writeTopic(e *graph.Endpoint) {
	topic := o.required("topic", "NAME")
	if len(splitList(topic)) > 1 {
		o.binder.Errorf(o.find("topic").Span, "writing to several topics is not supported").Hintf("declare a table for each")
	}
	o.reachTopic(e, topic)
	for _, name := range []string{deliveryGuarantee, sinkPartitioner, transactionPrefix} {
		if text := o.text(name); text != "" {
			e.AddParameter(name, text)
		} else if former := o.text(formerGuarantee); name == deliveryGuarantee && former != "" {
			e.AddParameter(name, former)
		}
	}
	e.Format = o.messagesToWrite()
	if strings.EqualFold(o.text(sinkPartitioner), "round-robin") && e.Format.Settings[keyFields] != "" {
		o.binder.Errorf(o.find(sinkPartitioner).Span, "'%s' = 'round-robin' is for rows without a key", sinkPartitioner).Hintf("leave out this option, or the key")
	}
	switch {
	case !isDebezium(e.Format.Name):
	case o.isUpsert():
		name, _ := o.format()
		o.binder.Errorf(name.Span, "the connector %s writes rows and not their changes, so it cannot have the format %s", upsertKafka, name.Value).Hintf("use json")
	default:
		o.keepKeyBesideEnvelope(e.Format)
	}
}

func (o *tableOptions) messagesToWrite() *graph.Format {
	f := o.valuesToWrite()
	for _, c := range o.table.written() {
		key := o.table.column(c.Name).Metadata
		if key == nil {
			continue
		}
		switch f.Settings[graph.MetadataSetting+c.Name] = key.Text; {
		case key.Text == "timestamp" && !o.holdsInstant(c.Type):
			o.binder.Errorf(key.Span, "writing the metadata 'timestamp' from %s is not supported here", c.Type).Hintf("declare it as TIMESTAMP_LTZ(3)")
		case key.Text == "headers" && !holdsHeaders(c.Type):
			o.binder.Errorf(key.Span, "the metadata 'headers' cannot be written from %s", c.Type).Hintf("declare it as MAP<STRING, BYTES>")
		case key.Text != "timestamp" && key.Text != "headers":
			o.binder.Errorf(key.Span, "writing the metadata '%s' is not supported", key.Text).Hintf("declare column %s as VIRTUAL", c.Name)
		}
	}
	o.checkColumns(f, o.table.written())
	return f
}

func holdsHeaders(t types.Type) bool {
	return t.Kind == types.Map && t.Fields()[0].Type.Kind == types.Text && slices.Contains([]types.Kind{types.Text, types.Bytes}, t.Fields()[1].Type.Kind)
}

// keepKeyBesideEnvelope gives the stream of a feed the columns of its key, which an envelope has only within its two rows.
func (o *tableOptions) keepKeyBesideEnvelope(f *graph.Format) {
	t, key := o.table, splitList(f.Settings[keyFields])
	columns := t.recorded(slices.DeleteFunc(t.written(), func(c graph.Column) bool { return isInKeyAlone(f, c.Name) }), t.writers[0].hints)
	for _, c := range t.written() {
		if slices.Contains(key, c.Name) {
			columns, f.Settings[fieldsInValue] = append(columns, c), exceptKey
		}
	}
	for _, c := range columns[len(envelopeNames):] {
		if slices.Contains(envelopeNames, plan.Fold(c.Name)) {
			o.binder.Errorf(t.column(c.Name).Span, "with the format %s, a column of the key or of metadata cannot be named %s", f.Name, c.Name).Hintf("rename it")
		}
	}
	t.output.Columns = columns
}
