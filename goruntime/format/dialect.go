package format

import (
	"math"
	"strings"
)

// Dialect is what it takes to decode a record apart from its input. At most one of Serde, Separator and
// Message is set, and with none the record is JSON.
type Dialect struct {
	Serde *Serde
	// Separator is that of a CSV file, and Header the text of its header, if it has one.
	Separator, Header string
	// Message is set for a message, which tells its own format.
	Message bool
}

// Record is a record's text, as [Batch.Text] gives it, and its line.
type Record struct {
	Text string
	Line int64
}

func (c *cutter) dialect(serde *Serde) *Dialect {
	if c.syntax == csvRows {
		return &Dialect{Separator: string(rune(c.layout.separator)), Header: strings.Clone(c.text()[c.headerStart:c.headerEnd])}
	}
	return &Dialect{Serde: serde}
}

// Decode decodes records that were read before, maybe for another schema. It reports whether each
// has made a row.
func Decode[T any](schema *Schema[T], options Options, dialect *Dialect, records []Record) (*Batch[T], bool) {
	options.Serde = dialect.Serde
	m := NewMessages(schema, options)
	m.dialect = dialect
	if dialect.Separator != "" {
		l, fits := dialect.layout(m.objects.target)
		if !fits {
			return nil, false
		}
		m.layouts, m.split.width = []*layout{l}, l.width
	}
	for _, r := range records {
		m.add(r.Text, r.Line)
	}
	b := m.Take()
	return b, len(b.Rows) == len(records)
}

func (d *Dialect) layout(t *target) (l *layout, fits bool) {
	if d.Header == "" {
		return byPosition(t, d.Separator[0]), true
	}
	split := splitter{separator: d.Separator[0], width: math.MaxInt}
	split.split(d.Header, 0, true)
	l, twice := byHeader(t, split.separator, split.cells)
	return l, twice == "" && len(l.missing()) == 0
}
