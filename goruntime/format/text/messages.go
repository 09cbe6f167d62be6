package text

import (
	"strings"
	"unicode/utf8"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

const severalRows = "the message holds more than one row"

// messages decodes messages that each hold one record: a JSON object, or a CSV row by position.
// Like blank lines, blank messages are skipped.
type messages struct {
	*gathering
	objects *jsonDecoder
	// declared is nil unless the input has a serde.
	declared *serdeDecoder
	layouts  []*layout
	// rows is the fast path for the first of those, or nil.
	rows  *run
	split splitter
}

func newMessages(shape *format.Shape, options format.Options, dialect *format.Dialect) format.Decoder {
	if dialect != nil {
		options.Serde = dialect.Serde
	}
	t := format.NewTarget(shape, options)
	m := &messages{gathering: newGathering(shape, options, dialect)}
	m.objects = newJSONDecoder(t, shape.RowSize, &m.seen, options)
	if m.dialect.Serde != nil {
		m.declared = newSerdeDecoder(t, m.dialect.Serde)
	}
	if m.dialect.Separator != "" {
		l, fits := byDialect(t, m.dialect)
		if !fits {
			return nil
		}
		m.layouts = []*layout{l}
	} else {
		for i := range len(separators) {
			if i == 0 || t.Attributes > 1 {
				m.layouts = append(m.layouts, byPosition(t, separators[i]))
			}
		}
	}
	if m.split.width, m.general = m.layouts[0].width, m.decode; m.declared != nil || t.IsPlainText() {
		m.objects.fast = nil
	} else if m.rows = m.layouts[0].newRun(shape.RowSize, options); m.rows != nil {
		m.rows.hasTime = t.WantsTime()
	}
	return m
}

func (m *messages) Add(message []byte, line int64) {
	fast := m.rows
	if len(message) > 0 && message[0] == '{' && m.dialect.Separator == "" {
		fast = m.objects.fast
	}
	if m.putOff(fast, message, line) {
		return
	}
	if m.encoding != nil && m.declared == nil && !m.objects.IsPlainText() {
		var isText bool
		if message, isText = m.unframe(message, line); !isText {
			return
		}
	}
	record := format.View(message)
	if m.batch.failed = nil; m.encoding != nil {
		text, encoding := m.encoding.Message(message)
		if record = strings.TrimRight(text, "\r\n"); !utf8.ValidString(record) {
			m.batch.failed = encoding
		}
	}
	if !m.batch.takes(line, record) {
		return
	}
	if record == "" || m.declared == nil && strings.TrimLeft(record, jsonSpaces) == "" {
		return
	}
	s := m.keep(record, line)
	m.decode(m.record(s), s)
}

// decode is the general path, for a record that has been kept and is not blank.
func (m *messages) decode(record string, s format.Span) {
	if m.objects.IsPlainText() {
		lineDecoder{m.objects.Target}.decode(&m.batch, record, s)
	} else if m.declared != nil {
		m.declared.decode(&m.batch, record, s)
	} else if m.dialect.Separator == "" && record[skipJSONSpaces(record, 0)] == '{' {
		m.objects.decode(&m.batch, record, s)
	} else {
		m.decodeRow(record, s)
	}
}

func (m *messages) Take() *format.Batch {
	m.catchUp()
	return m.take(m.objects.had)
}

func (m *messages) Unseen() []string { return m.seen.unseen(m.objects.Target) }

// decodeRow takes the first separator under which the record fits. If there is none, the problem is
// that under the first which gives the right number of cells, or else under the comma.
func (m *messages) decodeRow(record string, s format.Span) {
	firstProblem, countWasRight := "", false
	for _, l := range m.layouts {
		if isBlank(record, l.separator) {
			return
		}
		m.split.separator = l.separator
		r := m.split.split(record, 0, true)
		problem := r.problem
		if problem == "" && r.end < len(record) {
			problem = severalRows
		}
		countIsRight := problem == "" && l.checkCount(m.split.cells) == ""
		var time format.Time
		if problem == "" {
			problem = l.fill(record, m.split.cells, m.batch.Room(1), &time)
		}
		if problem == "" {
			m.batch.Keep(s)
			if l.WantsTime() {
				m.batch.Times = append(m.batch.Times, time)
			}
			return
		}
		if firstProblem == "" || countIsRight && !countWasRight {
			firstProblem, countWasRight = problem, countIsRight
		}
	}
	m.batch.Reject(s.Line, record, firstProblem)
}
