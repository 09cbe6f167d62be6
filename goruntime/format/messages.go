package format

import (
	"strings"
	"sync"
	"unicode/utf8"
	"unsafe"
)

const severalRows = "the message holds more than one row"

// Messages decodes messages that each hold one record: a JSON object, or a CSV row by position.
// Like blank lines, blank messages are skipped.
type Messages[T any] struct {
	name    string
	pool    *sync.Pool
	seen    seenFields
	dialect *Dialect
	objects *jsonDecoder[T]
	// declared is nil unless the input has a serde.
	declared *serdeDecoder[T]
	layouts  []*layout
	split    splitter
	// batch gathers records until it is taken. Their text is only ever appended to.
	batch   *Batch[T]
	text    []byte
	noticed bool
}

// NewMessages returns a decoder for one goroutine.
func NewMessages[T any](schema *Schema[T], options Options) *Messages[T] {
	t := newTarget(schema.fields, options)
	m := &Messages[T]{name: options.Name, pool: newBatchPool[T](), split: splitter{width: t.attributes}}
	m.dialect = &Dialect{Serde: options.Serde, Message: options.Serde == nil}
	m.objects = newJSONDecoder[T](t, &m.seen, options)
	if options.Serde != nil {
		m.declared = newSerdeDecoder[T](t, options.Serde)
	}
	for i := range len(separators) {
		if i == 0 || t.attributes > 1 {
			m.layouts = append(m.layouts, byPosition(t, separators[i]))
		}
	}
	m.batch = m.pool.Get().(*Batch[T])
	return m
}

// Add decodes a message, which it does not keep. The line is what rejects call it.
func (m *Messages[T]) Add(message []byte, line int64) {
	m.add(strings.TrimRight(strings.TrimPrefix(m.toUTF8(message), byteOrderMark), "\r\n"), line)
}

func (m *Messages[T]) add(record string, line int64) {
	if len(record) > maxRecord {
		m.batch.reject(line, startOf(record), tooLong)
		return
	}
	content := strings.TrimLeft(record, jsonSpaces)
	if record == "" || content == "" && m.declared == nil {
		return
	}
	s := span{int32(len(m.text)), int32(len(m.text) + len(record)), line}
	var end = [padding]byte{'\n'}
	m.text = append(append(m.text, record...), end[:]...)[:s.end]
	if record = view(m.text[s.start:]); m.declared != nil {
		m.declared.decode(m.batch, record, s)
	} else if m.dialect.Separator == "" && content[0] == '{' {
		m.objects.decode(m.batch, record, s)
	} else {
		m.decodeRow(record, s)
	}
}

// Take returns the records that were added since it was last called.
func (m *Messages[T]) Take() *Batch[T] {
	b := m.batch
	b.text, b.Dialect = view(m.text), m.dialect
	b.number(m.name, 0)
	m.batch, m.text = m.pool.Get().(*Batch[T]), make([]byte, 0, len(m.text)+padding)
	m.seen.add(m.objects.had)
	return b
}

// Unseen returns the attributes that no JSON record of the batches taken has had, if there was any
// record. Any goroutine may call it.
func (m *Messages[T]) Unseen() []string { return m.seen.unseen(m.objects.target) }

func (m *Messages[T]) toUTF8(message []byte) string {
	if utf8.Valid(message) {
		return view(message)
	}
	if !m.noticed {
		m.noticed = true
		m.batch.Notices = append(m.batch.Notices, m.name+": messages that are not valid UTF-8 are read as Windows-1252")
	}
	var text []byte
	for _, b := range message {
		text = utf8.AppendRune(text, fromWindows1252(b))
	}
	return view(text)
}

// decodeRow takes the first separator under which the record fits. If there is none, the problem is
// that under the first which gives the right number of cells, or else under the comma.
func (m *Messages[T]) decodeRow(record string, s span) {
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
		var time Time
		if problem == "" {
			problem = l.fill(m.split.cells, unsafe.Pointer(m.batch.next()), &time)
		}
		if problem == "" {
			m.batch.keep(s)
			if l.wantsTime() {
				m.batch.Times = append(m.batch.Times, time)
			}
			return
		}
		if firstProblem == "" || countIsRight && !countWasRight {
			firstProblem, countWasRight = problem, countIsRight
		}
	}
	m.batch.reject(s.line, record, firstProblem)
}
