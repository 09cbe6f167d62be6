package format

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/value"
)

// Serde is StreamCQL's form of a record: values between separators, with no header and no quoting.
type Serde struct {
	// Separator is not empty.
	Separator string
	// Pairs makes each value name=value. They may then be read in any order.
	Pairs bool
	// Zone is that of a TIMESTAMP that is written, or read without an offset. See [value.Zone].
	Zone string
}

const serdeTimestamp = "2006-01-02 15:04:05.000 -0700"

// NewSerdeEncoder returns an encoder for a serde.
func NewSerdeEncoder[T any](schema *Schema[T], serde *Serde) *Encoder[T] {
	e := &Encoder[T]{fields: schema.fields, suffix: "\n", serdeZone: value.Zone(serde.Zone)}
	separator := ""
	for _, f := range e.fields {
		if serde.Pairs {
			separator += f.name + "="
		}
		e.prefixes, separator = append(e.prefixes, separator), serde.Separator
	}
	return e
}

func (e *Encoder[T]) appendSerdeRow(dst []byte, row unsafe.Pointer) []byte {
	for i := range e.fields {
		dst = append(dst, e.prefixes[i]...)
		switch f := &e.fields[i]; {
		case f.isNull(row):
		case f.kind == kindText:
			dst = append(dst, load[string](f, row)...)
		case f.kind == kindTimestamp:
			dst = time.UnixMilli(load[int64](f, row)).In(e.serdeZone).AppendFormat(dst, serdeTimestamp)
		default:
			dst = CSV.appendValue(dst, f, row)
		}
	}
	return append(dst, e.suffix...)
}

// serdeDecoder decodes the records of a serde, for one goroutine.
type serdeDecoder[T any] struct {
	*layout
	serde *Serde
	zone  *time.Location
	parts []string
	// values and given are indexed like the fields. known has the names that stand for any.
	values []string
	given  []bool
	known  map[string][]match
}

func newSerdeDecoder[T any](t *target, serde *Serde) *serdeDecoder[T] {
	return &serdeDecoder[T]{
		layout: byPosition(t, ','), serde: serde, zone: value.Zone(serde.Zone),
		values: make([]string, len(t.fields)), given: make([]bool, len(t.fields)), known: map[string][]match{},
	}
}

// serdeSyntax takes the place of detection.
func serdeSyntax(t *target, serde *Serde) (detection, error) {
	if missing := byPosition(t, ',').missing(); len(missing) > 0 && !serde.Pairs {
		return detection{}, fmt.Errorf("the time field %s is not an attribute, and SimpleSerDe has no other fields", namesOf(missing))
	}
	return detection{syntax: serdeLines}, nil
}

func (d *serdeDecoder[T]) decodeLines(b *Batch[T], c chunk) {
	for at := 0; at < len(c.text); {
		end := lineEnd(c.text, at)
		if record := c.text[at:end]; len(record) > maxRecord {
			b.reject(b.lines, startOf(record), tooLong)
		} else if record != "" {
			d.decode(b, record, span{int32(at), int32(end), b.lines})
		}
		if at = nextLine(c.text, end); at > end {
			b.lines++
		}
	}
}

func (d *serdeDecoder[T]) decode(b *Batch[T], record string, s span) {
	d.parts = slices.AppendSeq(d.parts[:0], strings.SplitSeq(record, d.serde.Separator))
	clear(d.given)
	arrange := d.arrangeInOrder
	if d.serde.Pairs {
		arrange = d.arrangePairs
	}
	var stamp Time
	problem, row := arrange(), unsafe.Pointer(b.next())
	for i := 0; i < len(d.fields) && problem == ""; i++ {
		if f := &d.fields[i]; d.given[i] {
			problem = f.set(cell{text: d.usual(f, d.values[i])}, false, row, &stamp)
		}
	}
	if problem != "" {
		b.reject(s.line, record, problem)
		return
	}
	if b.keep(s); d.wantsTime() {
		b.Times = append(b.Times, stamp)
	}
}

func (d *serdeDecoder[T]) arrangeInOrder() (problem string) {
	if len(d.parts) != d.attributes {
		return fmt.Sprintf("%s instead of %d", counted(len(d.parts), "value"), d.attributes)
	}
	for i, position := range d.cellOf {
		if position >= 0 {
			d.values[i], d.given[i] = d.parts[position], true
		}
	}
	return ""
}

func (d *serdeDecoder[T]) arrangePairs() (problem string) {
	for _, pair := range d.parts {
		name, text, _ := strings.Cut(pair, "=")
		if text == "" || strings.Contains(text, "=") {
			return shown(pair, shownLength) + " is not name=value"
		}
		matches := d.known[name]
		if matches == nil {
			if matches = d.matches(name); matches == nil {
				return shown(name, shownLength) + " is not an attribute"
			} else if len(d.known) < maxKnownKeys && len(name) <= maxKnownKeyLength {
				d.known[strings.Clone(name)] = matches
			}
		}
		for _, m := range matches {
			if d.given[m.field] {
				return d.fields[m.field].name + ": the record has two keys for it"
			}
			d.values[m.field], d.given[m.field] = text, true
		}
	}
	if i := slices.Index(d.given[:d.attributes], false); i >= 0 {
		return d.fields[i].name + ": the record has no key for it"
	}
	return ""
}

var localMoment = regexp.MustCompile(`^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(\.\d{1,9})?$`)

// usual respells a value as the other formats have it.
func (d *serdeDecoder[T]) usual(f *field, text string) string {
	switch f.kind {
	case kindBoolean:
		if word := strings.ToLower(text); word != "true" && word != "false" {
			return ""
		}
	case kindTimestamp, kindTime:
		if d.serde.Zone == "" || !localMoment.MatchString(text) {
			return text
		}
		if local, err := time.Parse(time.DateTime, text); err == nil {
			return string(value.AppendTimestamp(nil, inZone(local, d.zone).UnixMilli()))
		}
	}
	return text
}

// inZone takes the offset from before a change of the clocks for a time that it skips or repeats, as Java does.
func inZone(local time.Time, zone *time.Location) time.Time {
	offsetAt := func(t time.Time) time.Duration {
		_, seconds := t.In(zone).Zone()
		return time.Duration(seconds) * time.Second
	}
	before, after := offsetAt(local.AddDate(0, 0, -1)), offsetAt(local.AddDate(0, 0, 1))
	if offsetAt(local.Add(-before)) != before && offsetAt(local.Add(-after)) == after {
		return local.Add(-after)
	}
	return local.Add(-before)
}
