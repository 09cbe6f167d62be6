package sql

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cqlgen/cqlgen/diag"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/types"
)

// tableFormat is what 'format' = 'NAME' stands for. The runtimes know it by that name, and get its options without their prefix.
type tableFormat struct {
	options []option
	// unprefixed has those of the options that Flink's manual lists without the format's name. Both ways are taken.
	unprefixed []option
	// needsFile is set if a row makes no message.
	needsFile bool
	// lacks says what of a column's type the format cannot hold, or returns "".
	lacks func(types.Type) string
	// complete, unless it is nil, checks the settings together and adds what else the runtimes need.
	complete func(o *tableOptions, f *graph.Format, name *ast.String, prefix string)
	// metadata has the keys that a METADATA column can read from a record.
	metadata map[string]recordMetadata
}

var character = &form{"one ASCII character other than a line break", func(text string) bool {
	return len(text) == 1 && text != "\n" && text != "\r"
}}

var delimiter = &form{character.wanted + `, or an escape such as \t or \u0001`, func(text string) bool { return character.fits(unescaped(text)) }}

func unescaped(text string) string {
	if plain, err := strconv.Unquote(`"` + text + `"`); err == nil {
		return plain
	}
	return text
}

var jsonOptions = slices.Concat(
	formed(oneOf("SQL", "ISO-8601"), "timestamp-format.standard"),
	formed(oneOf("FAIL", "DROP", "LITERAL"), "map-null-key.mode"),
	keys("map-null-key.literal"),
	formed(truthForm, "ignore-parse-errors encode.decimal-as-plain-number encode.ignore-null-fields"),
)

var tableFormats = map[string]*tableFormat{
	"csv": {lacks: lacksInCSV, options: slices.Concat(
		formed(delimiter, "field-delimiter"),
		formed(character, "quote-character escape-character array-element-delimiter"),
		keys("null-literal"),
		formed(truthForm, `disable-quote-character allow-comments ignore-parse-errors write-bigdecimal-in-scientific-notation trim-spaces
			ignore-trailing-unmappable allow-trailing-comma fail-on-missing-columns empty-string-as-null`),
	)},
	"json": {lacks: lacksInJSON, options: slices.Concat(
		jsonOptions,
		formed(truthForm, "fail-on-missing-field"),
		refused("decode.json-parser.enabled", "leave it out", "true"),
	)},
	debezium:  {lacks: lacksInJSON, metadata: debeziumMetadata, options: slices.Concat(jsonOptions, formed(truthForm, schemaInclude))},
	"parquet": parquet,
	plainAvro: avroFormat, confluentAvro: confluentFormat, debeziumAvro: confluentFormat,
	"raw": {lacks: lacksInRaw, options: slices.Concat(
		formed(oneOf("big-endian", "little-endian"), "endianness"),
		refused("charset", "leave it out, and name an input's encoding with --encoding", "UTF-8", "UTF8"),
	)},
}

// exclusiveOptions cannot both be in force.
var exclusiveOptions = [][2]string{{"disable-quote-character", "quote-character"}, {"fail-on-missing-field", "ignore-parse-errors"}}

func lacksInCSV(t types.Type) string {
	if t.Fields() != nil && t.Kind != types.Array && t.Kind != types.Row {
		return "a " + t.Kind.String()
	}
	if slices.ContainsFunc(t.Fields(), func(f types.Field) bool { return f.Type.Fields() != nil }) {
		return "a nested value within another"
	}
	return ""
}

func lacksInJSON(t types.Type) string {
	if t.Fields() != nil && t.Kind != types.Array && t.Kind != types.Row && t.Fields()[0].Type.Kind != types.Text {
		return "keys that are not text"
	}
	for _, f := range t.Fields() {
		if lacking := lacksInJSON(f.Type); lacking != "" {
			return lacking
		}
	}
	return ""
}

func lacksInRaw(t types.Type) string {
	if (types.Integers | types.Floats | types.Of(types.Boolean, types.Text, types.Bytes)).Has(t.Kind) {
		return ""
	}
	return "a " + t.Kind.String()
}

// format returns where the script names the format, and what comes before each of its options.
func (o *tableOptions) format() (name *ast.String, prefix string) {
	if name = o.find("value.format"); name != nil {
		return name, "value." + name.Value + "."
	}
	return o.find("format"), o.text("format") + "."
}

func (o *tableOptions) formatOptions() []option {
	name, prefix := o.format()
	switch {
	case name == nil:
		for _, given := range o.given {
			if diag.Nearest(given.Key.Text, []string{"format", "value.format"}) != nil {
				o.binder.checkOption(given, o.connector.options, "the connector "+o.connectorName.Value)
				return nil
			}
		}
		o.required("format", "json")
	case o.find("format") != nil && o.find("format") != name:
		o.binder.Errorf(name.Span, "'format' and 'value.format' cannot both be given").Hintf("keep one")
	default:
		return o.optionsOfFormat(name, prefix)
	}
	return nil
}

// optionsOfFormat returns nil after an error.
func (o *tableOptions) optionsOfFormat(name *ast.String, prefix string) []option {
	if tableFormats[name.Value] == nil {
		o.binder.Errorf(name.Span, "the format %s is not supported", name.Value).
			Suggest(name.Value, "the formats are", func() []string { return slices.Sorted(maps.Keys(tableFormats)) })
		return nil
	}
	if tableFormats[name.Value].needsFile && o.connectorName.Value != "filesystem" {
		o.binder.Errorf(name.Span, "the format %s makes whole files, so the connector %s cannot use it", name.Value, o.connectorName.Value).
			Hintf("use avro or json for messages")
		return nil
	}
	options := append([]option{}, tableFormats[name.Value].options...)
	for i := range options {
		options[i].key = prefix + options[i].key
	}
	return append(options, tableFormats[name.Value].unprefixed...)
}

// declaredFormat is that of the value, with what the table says of a key.
func (o *tableOptions) declaredFormat() *graph.Format {
	f := o.formatNamed(o.format())
	o.addKey(f)
	return f
}

// formatNamed spells each setting in one way.
func (o *tableOptions) formatNamed(name *ast.String, prefix string) *graph.Format {
	f := &graph.Format{Name: name.Value, Settings: map[string]string{}}
	for _, known := range tableFormats[f.Name].options {
		switch value := cmp.Or(o.find(prefix+known.key), o.findUnprefixed(f.Name, known.key)); {
		case value == nil || known.instead != "":
		case known.form == nil || known.form == character:
			f.Settings[known.key] = value.Value
		case known.form == delimiter:
			f.Settings[known.key] = unescaped(value.Value)
		default:
			f.Settings[known.key] = strings.ToLower(value.Value)
		}
	}
	for _, pair := range exclusiveOptions {
		if other := f.Settings[pair[1]]; f.Settings[pair[0]] == "true" && other != "" && other != "false" {
			o.binder.Errorf(o.find(prefix+pair[1]).Span, "'%s%s' and '%[1]s%[3]s' cannot both be set", prefix, pair[0], pair[1]).Hintf("keep one")
		}
	}
	if complete := tableFormats[f.Name].complete; complete != nil {
		complete(o, f, name, prefix)
	}
	return f
}

func (o *tableOptions) findUnprefixed(format, key string) *ast.String {
	if findOption(tableFormats[format].unprefixed, key) == nil {
		return nil
	}
	return o.find(key)
}

func (o *tableOptions) formatToRead() *graph.Format {
	f := o.declaredFormat()
	o.readMetadata(f)
	if isDebezium(f.Name) {
		o.readChanges(f)
	}
	return f
}

func (o *tableOptions) formatToWrite() *graph.Format {
	f := o.valuesToWrite()
	if o.checkNoMetadataWritten() {
		o.checkColumns(f, o.table.written())
	}
	return f
}

// valuesToWrite leaves the columns unchecked.
func (o *tableOptions) valuesToWrite() *graph.Format {
	f := o.declaredFormat()
	if _, prefix := o.format(); f.Settings[schemaInclude] == "true" {
		o.binder.Errorf(o.find(prefix+schemaInclude).Span, "the format %s cannot write a schema", f.Name).Hintf("leave '%s%s' out", prefix, schemaInclude)
	}
	o.checkCodec(f)
	return f
}

// checkColumns is checkHeld for those that are in the value.
func (o *tableOptions) checkColumns(f *graph.Format, columns []graph.Column) {
	name, _ := o.format()
	columns = slices.DeleteFunc(slices.Clone(columns), func(c graph.Column) bool {
		return o.table.column(c.Name).Metadata != nil || f.Settings[graph.MetadataSetting+c.Name] != "" || isInKeyAlone(f, c.Name)
	})
	o.checkHeld(f, name, columns)
}

// checkHeld refuses columns that a record of the format cannot hold, and notes if that is no text.
func (o *tableOptions) checkHeld(f *graph.Format, name *ast.String, columns []graph.Column) {
	if f.Name == "raw" && len(columns) != 1 {
		o.binder.Errorf(name.Span, "the format raw needs just one column, but %s gives it %d", o.table.Name.Text, len(columns)).
			Hintf("declare one STRING, and compute the others from it")
	}
	for _, c := range columns {
		if f.Name == "raw" && c.Type.Kind != types.Text {
			f.Settings["binary"] = "true"
		}
		if lacking := tableFormats[f.Name].lacks(c.Type); lacking != "" {
			o.binder.Errorf(o.table.column(c.Name).Span, "the format %s cannot hold %s, as column %s needs", f.Name, lacking, c.Name).
				Hintf("give the column another type, or the table another format")
		}
	}
}
