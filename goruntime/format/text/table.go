package text

import (
	"io"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

// TableFormats are those of Flink SQL, by name. Nothing about a record is guessed from its content.
var TableFormats = map[string]func(format.Settings) *format.Format{
	"csv":  newTableCSV,
	"json": newTableJSON,
	"raw":  newTableRaw,

	"debezium-json": newDebezium,

	"print": func(s format.Settings) *format.Format {
		return &format.Format{Name: "print", NewEncoder: func(shape *format.Shape, options format.WriteOptions) format.Encoder {
			return newPrinter(shape, options, s)
		}}
	},
	"nothing": func(format.Settings) *format.Format {
		return &format.Format{Name: "nothing", NewEncoder: func(*format.Shape, format.WriteOptions) format.Encoder { return silence{} }}
	},
}

// noRow is the problem of a record that is passed over.
const noRow = "\x00"

// tableSyntax is how the records of a table are read.
type tableSyntax struct {
	settings format.Settings
	// keepsLineEnds is set if those at the end of a message are a part of its record.
	keepsLineEnds, isBinary bool
	newParser               func(*tableTarget) recordParser
}

// recordParser serves one goroutine.
type recordParser interface {
	// wholeRecords returns the length of the records in text that are complete.
	wholeRecords(text string) int
	// recordEnd returns the index of the line ending of the record that starts at an index, or the length of text.
	recordEnd(text string, at int) int
	// fill returns a problem, or "". The record is followed by a line ending and padding.
	fill(record string, row unsafe.Pointer, time *format.Time) string
}

// runParser is one with a fast path.
type runParser interface {
	// newRun returns nil if that is not for the table.
	newRun() *run
}

func (s *tableSyntax) format(name, extension string, newEncoder func(*format.Shape, format.WriteOptions) format.Encoder) *format.Format {
	f := &format.Format{Name: "table " + name, Extensions: []string{extension}, IsBinary: s.isBinary, NewDecoder: s.newMessages, NewEncoder: newEncoder}
	f.NewReader = func(in io.Reader, shape *format.Shape, options format.Options) format.Reader {
		return startReader(in, shape, options, s)
	}
	return f
}

// tableTarget is what the records of a table fill. A value that no query uses is not looked at.
type tableTarget struct {
	*format.Target
	// payload has the fields that a record holds, and described the others with their keys.
	payload   []*format.Field
	described []describedField
	// timeAttribute is nil unless the time field is an attribute.
	timeAttribute *format.Field
	// metadata is that of the file: a line key=value for each key that its place knows.
	metadata  string
	unchecked map[*format.Field]bool
	// had marks the fields that some record had. It is nil unless records name their fields.
	had []bool
}

type describedField struct {
	*format.Field
	key string
}

const metadataEnd = "\x00"

func (s *tableSyntax) newTarget(shape *format.Shape, options format.Options) *tableTarget {
	t := &tableTarget{Target: format.NewTarget(shape, options), unchecked: map[*format.Field]bool{}}
	for i := range t.Attributes {
		f := &t.Fields[i]
		if strings.EqualFold(f.Name, options.TimeField) {
			t.timeAttribute, f.Unused = f, false
		} else {
			t.markUnchecked(f, options.Unchecked, false)
		}
		if key := s.settings.MetadataKey(f.Name); key != "" {
			t.described = append(t.described, describedField{f, key})
		} else {
			t.payload = append(t.payload, f)
		}
	}
	return t
}

func (t *tableTarget) markUnchecked(f *format.Field, names []string, isWithinOne bool) {
	t.unchecked[f] = isWithinOne || slices.Contains(names, f.Name)
	for i := range f.Parts {
		t.markUnchecked(&f.Parts[i], names, t.unchecked[f])
	}
}

// excused returns the problem of a field, unless no query uses that. It then stays NULL.
func (t *tableTarget) excused(f *format.Field, problem string) string {
	if problem != "" && t.unchecked[f] {
		return ""
	}
	return problem
}

func (t *tableTarget) appendMetadata(dst []byte, metadata func(string) (string, bool)) []byte {
	if metadata == nil {
		return dst
	}
	for _, f := range t.described {
		if text, isKnown := metadata(f.key); isKnown {
			dst = append(append(append(append(dst, f.key...), '='), text...), metadataEnd...)
		}
	}
	return dst
}

func (t *tableTarget) metadataOf(key string) (text string, isKnown bool) {
	for pair := range strings.SplitSeq(t.metadata, metadataEnd) {
		if len(pair) > len(key) && pair[len(key)] == '=' && pair[:len(key)] == key {
			return pair[len(key)+1:], true
		}
	}
	return "", false
}

// complete adds the metadata and the time to a row. A format that has no names leaves unknown metadata NULL.
func (t *tableTarget) complete(row unsafe.Pointer, time *format.Time) string {
	for _, f := range t.described {
		if text, isKnown := t.metadataOf(f.key); isKnown || t.had == nil {
			if problem := t.excused(f.Field, f.Set(format.Cell{Text: text}, false, row, nil)); problem != "" {
				return problem
			}
		}
	}
	if f := t.timeAttribute; f != nil {
		return t.Fields[t.Attributes].Set(format.Cell{Text: string(plainCSV.appendValue(nil, f, row))}, false, nil, time)
	}
	return ""
}

type tableDecoder struct {
	*tableTarget
	parser recordParser
	seen   *seenFields
	// fast is nil if every record takes the general path.
	fast *run
	// time is that of the record in hand. A local one would be allocated for each.
	time format.Time
}

func (s *tableSyntax) newDecoder(shape *format.Shape, options format.Options, seen *seenFields) *tableDecoder {
	t := s.newTarget(shape, options)
	d := &tableDecoder{tableTarget: t, parser: s.newParser(t), seen: seen}
	if p, hasRun := d.parser.(runParser); hasRun && !options.NoFastPath {
		d.fast = p.newRun()
	}
	if d.fast == nil {
		return d
	}
	if d.fast.hasTime, d.fast.rowSize = t.WantsTime(), shape.RowSize; t.described != nil || t.timeAttribute != nil {
		d.fast.finish = func(_ string, row unsafe.Pointer, time *format.Time) string { return t.complete(row, time) }
	}
	return d
}

// runFor returns nil if all the records of a text must take the general path.
func (d *tableDecoder) runFor(text string) *run {
	if p, isCSV := d.parser.(*csvParser); isCSV && !p.suitsRun(text) {
		return nil
	}
	return d.fast
}

// decode adds a record, which is kept at a span.
func (d *tableDecoder) decode(b *batch, record string, s format.Span) {
	d.time = format.Time{}
	row := b.Room(1)
	problem := d.parser.fill(record, row, &d.time)
	if problem == "" && (d.described != nil || d.timeAttribute != nil) {
		problem = d.complete(row, &d.time)
	}
	switch problem {
	case noRow:
	case "":
		if b.Keep(s); d.WantsTime() {
			b.Times = append(b.Times, d.time)
		}
	default:
		b.Reject(s.Line, record, problem)
	}
}

func (d *tableDecoder) decodeLines(b *batch, c chunk) {
	if json, isJSON := d.parser.(*jsonParser); isJSON {
		json.block = b.Packed[:0]
		defer func() { b.Packed, json.block = json.block, nil }()
	}
	d.runFor(c.text).decode(b, c.text, d.decodeLine)
	d.seen.add(d.had)
}

// decodeLine returns the end of the record at text[start:], which in CSV may have more lines.
func (d *tableDecoder) decodeLine(b *batch, text string, start int) int {
	end := d.parser.recordEnd(text, start)
	record := text[start:end]
	if b.takes(b.lines, record) {
		d.decode(b, record, format.Span{Start: int32(start), End: int32(end), Line: b.lines})
	}
	if _, spansLines := d.parser.(*csvParser); spansLines {
		b.lines += countLines(record)
	}
	return end
}

// tableMessages decodes messages, or records that were read before.
type tableMessages struct {
	*tableDecoder
	*gathering
	syntax *tableSyntax
	// isFresh is set for messages that have not been decoded before.
	isFresh bool
}

func (s *tableSyntax) newMessages(shape *format.Shape, options format.Options, dialect *format.Dialect) format.Decoder {
	g := newGathering(shape, options, dialect)
	m := &tableMessages{s.newDecoder(shape, options, &g.seen), g, s, dialect == nil}
	m.metadata, g.general = g.dialect.Header, func(record string, s format.Span) { m.decode(&m.batch, record, s) }
	return m
}

func (m *tableMessages) Add(message []byte, line int64) {
	if m.putOff(m.runFor(format.View(message)), message, line) {
		return
	}
	if m.isFresh && !m.syntax.keepsLineEnds {
		var isText bool
		if message, isText = m.unframe(message, line); !isText {
			return
		}
	}
	record := format.View(message)
	if m.isFresh && !m.screen(&record, line) {
		return
	}
	s := m.keep(record, line)
	m.decode(&m.batch, m.record(s), s)
}

// screen turns a message into UTF-8 unless it is binary, and reports whether it can be a record.
func (m *tableMessages) screen(record *string, line int64) bool {
	if m.syntax.isBinary {
		if len(*record) > maxRecord {
			m.batch.Reject(line, strings.Clone((*record)[:format.KeptOfLongRecord]), format.TooLong)
		}
		return len(*record) <= maxRecord
	}
	text, encoding := m.encoding.Message(unsafe.Slice(unsafe.StringData(*record), len(*record)))
	if m.batch.failed = nil; !utf8.ValidString(text) {
		m.batch.failed = encoding
	}
	if *record = text; !m.syntax.keepsLineEnds {
		*record = strings.TrimRight(text, "\r\n")
	}
	return (len(text) > 0 || m.syntax.keepsLineEnds) && m.batch.takes(line, *record)
}

func (m *tableMessages) Take() *format.Batch {
	m.catchUp()
	return m.take(m.had)
}

func (m *tableMessages) Unseen() []string { return m.gathering.seen.unseen(m.Target) }
