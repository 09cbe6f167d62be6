package sql

import (
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
)

// These are options of a table, and settings of its format too.
const (
	keyFormat     = "key.format"
	keyFields     = "key.fields"
	keyPrefix     = "key.fields-prefix"
	fieldsInValue = "value.fields-include"
	exceptKey     = "EXCEPT_KEY"
)

var keyOptions = slices.Concat(keys(keyFormat+" "+keyPrefix), formed(oneOf("ALL", exceptKey), fieldsInValue))

// messageOptions are those of the value's format and of the key's.
func (o *tableOptions) messageOptions() []option {
	options, name := o.formatOptions(), o.find(keyFormat)
	if options == nil || name == nil {
		return options
	}
	if ofKey := o.optionsOfFormat(name, "key."+name.Value+"."); ofKey != nil {
		return append(options, ofKey...)
	}
	return nil
}

// keyColumns returns those that a message's key has, in its order. There are none after an error.
func (o *tableOptions) keyColumns() (columns []graph.Column) {
	names, at, prefix := o.keyNames()
	for _, name := range names {
		i := slices.IndexFunc(o.table.stored, func(c graph.Column) bool { return c.Name == name && !o.table.isMetadata(c) })
		switch {
		case i < 0:
			o.binder.Errorf(at.Place(), "the key of %s cannot have %s, which is no plain column of it", o.table.Name.Text, name).
				Suggest(name, "those are", func() []string { return o.table.plainNames() })
		case slices.ContainsFunc(columns, func(c graph.Column) bool { return c.Name == name }):
			o.binder.Errorf(at.Place(), "'%s' names %s twice", keyFields, name)
		case !strings.HasPrefix(name, prefix):
			o.binder.Errorf(at.Place(), "column %s is in the key, but does not start with the '%s' %s", name, keyPrefix, prefix).Hintf("rename it %s%s", prefix, name)
		default:
			columns = append(columns, o.table.stored[i])
			continue
		}
		return nil
	}
	return columns
}

func (t *table) plainNames() (names []string) {
	for _, c := range t.stored {
		if !t.isMetadata(c) {
			names = append(names, c.Name)
		}
	}
	return names
}

// keyNames returns none for a table without a key, and after an error.
func (o *tableOptions) keyNames() (names []string, at ast.Node, prefix string) {
	format, fields := o.find(keyFormat), o.find(keyFields)
	switch prefix = o.text(keyPrefix); {
	case o.isUpsert() && o.table.PrimaryKey == nil:
		o.binder.Errorf(o.connectorName.Span, "the connector %s needs a PRIMARY KEY, which is the key of its messages", upsertKafka).
			Hintf("add PRIMARY KEY (COLUMN) NOT ENFORCED to the columns")
	case format == nil && (o.isUpsert() || fields != nil):
		o.required(keyFormat, "json")
	case format == nil:
	case isDebezium(format.Value):
		o.binder.Errorf(format.Span, "a key cannot have the format %s", format.Value).Hintf("use json")
	case prefix != "" && !o.valueOmitsKey():
		o.binder.Errorf(o.find(keyPrefix).Span, "'%s' needs '%s' = '%s'", keyPrefix, fieldsInValue, exceptKey).Hintf("add that, since the value would have the same names")
	case o.isUpsert():
		for _, name := range o.table.PrimaryKey {
			names = append(names, name.Text)
		}
		return names, o.table.PrimaryKey[0], prefix
	case o.required(keyFields, "COLUMN;COLUMN") != "":
		return splitList(fields.Value), fields, prefix
	}
	return nil, nil, ""
}

// splitList parts an option that lists names.
func splitList(text string) (items []string) {
	for item := range strings.SplitSeq(text, ";") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

func (o *tableOptions) valueOmitsKey() bool {
	return strings.EqualFold(o.text(fieldsInValue), exceptKey)
}

// addKey checks what the table says of its messages' keys, and adds that to the settings of the value's format.
func (o *tableOptions) addKey(f *graph.Format) {
	columns := o.keyColumns()
	if columns == nil {
		return
	}
	name := o.find(keyFormat)
	prefix := "key." + name.Value + "."
	key := o.formatNamed(name, prefix)
	o.checkHeld(key, name, columns)
	for setting, text := range key.Settings {
		f.Settings[prefix+setting] = text
	}
	var names []string
	for _, c := range columns {
		names = append(names, c.Name)
	}
	f.Settings[keyFormat], f.Settings[keyFields] = name.Value, strings.Join(names, ";")
	if o.valueOmitsKey() {
		f.Settings[fieldsInValue] = exceptKey
	}
	if text := o.text(keyPrefix); text != "" {
		f.Settings[keyPrefix] = text
	}
}

// isInKeyAlone reports whether the value of a message lacks a column that its key has.
func isInKeyAlone(f *graph.Format, column string) bool {
	return f.Settings[fieldsInValue] == exceptKey && slices.Contains(splitList(f.Settings[keyFields]), column)
}
