package text

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/value"
)

const serdeTimestamp = "2006-01-02 15:04:05.000 -0700"

func (e *encoder) asSerde(serde *format.Serde) *encoder {
	e.serdeZone = value.Zone(serde.Zone)
	separator := ""
	for i, f := range e.fields {
		if serde.Pairs {
			separator += f.Name + "="
		}
		e.writers, separator = append(e.writers, fieldWriter{Field: &e.fields[i], prefix: separator}), serde.Separator
	}
	return e
}

func (e *encoder) appendSerdeRow(dst []byte, row unsafe.Pointer) []byte {
	for i := range e.fields {
		dst = append(dst, e.writers[i].prefix...)
		switch f := &e.fields[i]; {
		case f.IsNull(row):
		case f.Kind == format.KindText:
			dst = append(dst, format.Load[string](f, row)...)
		case f.Kind == format.KindTimestamp:
			dst = time.UnixMilli(format.Load[int64](f, row)).In(e.serdeZone).AppendFormat(dst, serdeTimestamp)
		default:
			dst = plainCSV.appendValue(dst, f, row)
		}
	}
	return append(dst, e.suffix...)
}

// serdeDecoder decodes the records of a serde, for one goroutine.
type serdeDecoder struct {
	*layout
	serde *format.Serde
	parts []string
	// values and given are indexed like the fields. known has the names that stand for any.
	values []string
	given  []bool
	known  map[string][]format.Match
}

func newSerdeDecoder(t *format.Target, serde *format.Serde) *serdeDecoder {
	return &serdeDecoder{
		layout: byPosition(t, ','), serde: serde,
		values: make([]string, len(t.Fields)), given: make([]bool, len(t.Fields)), known: map[string][]format.Match{},
	}
}

// serdeSyntax takes the place of detection.
func serdeSyntax(t *format.Target, serde *format.Serde) (detection, error) {
	if missing := byPosition(t, ',').missing(); len(missing) > 0 && !serde.Pairs {
		return detection{}, fmt.Errorf("the time field %s is not an attribute, and SimpleSerDe has no other fields", format.NamesOf(missing))
	}
	return detection{syntax: serdeLines}, nil
}

func (d *serdeDecoder) decodeLines(b *batch, c chunk) { eachLine(b, c, d.decode) }

func (d *serdeDecoder) decode(b *batch, record string, s format.Span) {
	d.parts = slices.AppendSeq(d.parts[:0], strings.SplitSeq(record, d.serde.Separator))
	clear(d.given)
	arrange := d.arrangeInOrder
	if d.serde.Pairs {
		arrange = d.arrangePairs
	}
	var stamp format.Time
	problem, row := arrange(), b.Room(1)
	for i := 0; i < len(d.Fields) && problem == ""; i++ {
		if f := &d.Fields[i]; d.given[i] {
			problem = setCell(f, format.Cell{Text: usual(f, d.values[i])}, false, row, &stamp)
		}
	}
	if problem == "" {
		problem = d.SetWhole(record, row)
	}
	if problem != "" {
		b.Reject(s.Line, record, problem)
		return
	}
	if b.Keep(s); d.WantsTime() {
		b.Times = append(b.Times, stamp)
	}
}

func (d *serdeDecoder) arrangeInOrder() (problem string) {
	if len(d.parts) != d.Attributes {
		return fmt.Sprintf("%s instead of %d", format.Counted(len(d.parts), "value"), d.Attributes)
	}
	for i, position := range d.cellOf {
		if position >= 0 {
			d.values[i], d.given[i] = d.parts[position], true
		}
	}
	return ""
}

func (d *serdeDecoder) arrangePairs() (problem string) {
	for _, pair := range d.parts {
		name, text, _ := strings.Cut(pair, "=")
		if text == "" || strings.Contains(text, "=") {
			return format.Shown(pair, format.ShownLength) + " is not name=value"
		}
		matches := d.known[name]
		if matches == nil {
			if matches = d.Matches(name); matches == nil {
				return format.Shown(name, format.ShownLength) + " is not an attribute"
			} else if len(d.known) < maxKnownKeys && len(name) <= maxKnownKeyLength {
				d.known[strings.Clone(name)] = matches
			}
		}
		for _, m := range matches {
			if d.given[m.Field] {
				return d.Fields[m.Field].Name + ": the record has two keys for it"
			}
			d.values[m.Field], d.given[m.Field] = text, true
		}
	}
	if i := slices.Index(d.given[:d.Attributes], false); i >= 0 {
		return d.Fields[i].Name + ": the record has no key for it"
	}
	return ""
}

// usual respells a value as the other formats have it.
func usual(f *format.Field, text string) string {
	if f.Kind != format.KindBoolean {
		return text
	}
	if word := strings.ToLower(text); word != "true" && word != "false" {
		return ""
	}
	return text
}
