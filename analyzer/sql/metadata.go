package sql

import (
	"maps"
	"slices"

	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/types"
)

func isTimestamp(t types.Type) bool { return types.Moments.Has(t.Kind) }

// recordMetadata is what a format finds in a record beside the row, at a path. That of a connector has none.
type recordMetadata struct {
	path string
	own  types.Type
}

// envelopeSetting and a column's name give such a path.
const envelopeSetting = "envelope."

func (o *tableOptions) knownMetadata(f *graph.Format) map[string]recordMetadata {
	known := map[string]recordMetadata{}
	for key, own := range o.connector.metadata {
		known[key] = recordMetadata{own: own}
	}
	if format := tableFormats[f.Name]; format != nil {
		for key, found := range format.metadata {
			known[o.connector.formatPrefix+key] = found
		}
	}
	return known
}

// readMetadata tells a format what each METADATA column takes.
func (o *tableOptions) readMetadata(f *graph.Format) {
	known := o.knownMetadata(f)
	for _, c := range o.table.stored {
		key := o.table.column(c.Name).Metadata
		if key == nil {
			continue
		}
		found, isKnown := known[key.Text]
		if found.path == "" {
			f.Settings[graph.MetadataSetting+c.Name] = key.Text
		} else {
			f.Settings[envelopeSetting+c.Name] = found.path
		}
		switch own := found.own; {
		case !isKnown:
			o.binder.Errorf(key.Span, "the metadata '%s' of the connector %s is not supported", key.Text, o.connectorName.Value).
				Suggest(key.Text, "it has", func() []string { return slices.Sorted(maps.Keys(known)) })
		case isTimestamp(own) && !o.holdsInstant(c.Type):
			o.binder.Errorf(key.Span, "reading the metadata '%s' as %s is not supported here", key.Text, c.Type).
				Hintf("declare it as TIMESTAMP_LTZ(3), and CAST it in a computed column")
		case !isTimestamp(own) && !holdsMetadata(c.Type, own):
			o.binder.Errorf(key.Span, "the metadata '%s' is %s, which cannot be read as %s", key.Text, own, c.Type).Hintf("declare it as %s", own)
		}
	}
}

func holdsMetadata(column, own types.Type) bool {
	if own.Kind == types.Map {
		return column.Kind == types.Map && !slices.ContainsFunc(column.Fields(), func(f types.Field) bool { return f.Type.Kind != types.Text && f.Type.Kind != own.Part(1).Kind }) &&
			column.Part(0).Kind == types.Text
	}
	return column.Kind == types.Text || own.Kind.IsInteger() && column.Kind.IsNumber()
}

// holdsInstant reports whether an instant needs no conversion to be of a type.
func (o *tableOptions) holdsInstant(t types.Type) bool {
	zone := o.binder.setting(localZone)
	isUTC := zone == nil || isAmong(zone.Value.Value, []string{"UTC", "Etc/UTC", "GMT", "Z"})
	return types.Instants.Has(t.Kind) || isUTC && isTimestamp(t)
}

func (o *tableOptions) checkNoMetadataWritten() (isSound bool) {
	for _, c := range o.table.written() {
		if key := o.table.column(c.Name).Metadata; key != nil {
			o.binder.Errorf(key.Span, "writing the metadata '%s' is not supported", key.Text).Hintf("declare column %s as VIRTUAL", c.Name)
			return false
		}
	}
	return true
}
