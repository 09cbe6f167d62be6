package text

import (
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

const (
	// maxRun is how many records the fast path takes at once. Their text and rows fit the first cache.
	maxRun = 128
	// maxRunStops shortens the runs of wide records for the same reason.
	maxRunStops = 4096
	// maxPause is how many records go straight to the general path after the fast one has failed again and again.
	maxPause = 32
)

// avoidsVectors lets tests take the portable path on any processor.
var avoidsVectors atomic.Bool

func usesVectors() bool { return hasVectors && !avoidsVectors.Load() }

// finder notes where the cells of ordinary records are. Each record gets the same number of stops, which are indexes of
// the text. The first is that of the byte before it, and the last that of its line ending. A cell lies between two.
// It returns how many of the wanted records it has found before the text's end, or before one that is unusual.
type finder func(text string, at int, stops []int32, wanted int) int

// run is the fast path of CSV and JSON, which is planned for a schema when an input is opened. It finds the cells of
// some records, and then converts them column by column, in loops whose turns do not wait for each other. It ends
// before the first record that is unusual or has a problem, and leaves that to the general path.
type run struct {
	finder    finder
	perRecord int
	// separator is that of CSV, and otherwise a space.
	separator byte
	columns   []column
	// setCell is the general path for a cell that its column's kernel does not take. It reports whether that fits.
	setCell func(c *column, from, to int, row unsafe.Pointer, time *format.Time) bool
	// finish, unless it is nil, completes each row. note, unless it is nil, is told of the records that were taken.
	finish  func(record string, row unsafe.Pointer, time *format.Time) (problem string)
	note    func(records int)
	hasTime bool
	rowSize uintptr

	text  string
	stops []int32
	// The work on a run's later records is lost if one stops it, so runs grow only with success.
	wanted, failures, pause int
	// noTime stands in for the time of a record that has none.
	noTime format.Time
}

// decode adds the records of a chunk. The general path takes one, and returns the index of its line ending.
// It counts only the line endings within the record. A nil run leaves all to it.
func (r *run) decode(b *batch, text string, general func(b *batch, text string, start int) (end int)) {
	for at := 0; at < len(text); {
		var end int
		if n := r.take(b, text, at, nil); n > 0 {
			end, b.lines = int(b.Spans[b.Len()-1].End), b.lines+int64(n-1)
		} else {
			end = general(b, text, at)
		}
		if at = nextLine(text, end); at > end {
			b.lines++
		}
	}
}

// take adds some records from text[at:], and returns their number. If the text is that of messages, it is given their spans.
func (r *run) take(b *batch, text string, at int, messages []format.Span) int {
	if r == nil || b.failed != nil {
		return 0
	}
	if r.pause > 0 {
		r.pause--
		return 0
	}
	first, wanted := b.Len(), min(max(r.wanted, 1), r.longest())
	b.Spans = slices.Grow(b.Spans, wanted)
	spans := b.Spans[first : first+wanted]
	n := r.find(text, at, b.lines, spans)
	if messages != nil {
		n = adopt(spans[:n], messages)
	}
	if n > 0 {
		n = r.fill(b, spans[:n])
	}
	b.Spans = b.Spans[:first+n]
	switch {
	case n == 0:
		r.wanted, r.failures, r.pause = 1, r.failures+1, min(r.failures/4, maxPause)
	case n == wanted:
		r.wanted, r.failures = 2*n+1, 0
	case nextLine(text, int(spans[n-1].End)) < len(text):
		r.wanted, r.failures, r.pause = 2*n+1, 0, 1
	}
	return n
}

func (r *run) longest() int { return min(maxRun, maxRunStops/r.perRecord+1) }

// adopt gives records the lines of their messages, up to the first message that is not exactly one record.
func adopt(records, messages []format.Span) int {
	for i := range records {
		if records[i].End != messages[i].End {
			return i
		}
		records[i].Line = messages[i].Line
	}
	return len(records)
}

// find places as many records from text[at:] in spans as it can, and returns their number.
func (r *run) find(text string, at int, line int64, spans []format.Span) int {
	if room := len(spans)*r.perRecord + padding; len(r.stops) < room { // A finder may write a vector's worth too many.
		r.stops = make([]int32, room)
	}
	r.text = text
	spans = spans[:r.finder(text, at, r.stops, len(spans))]
	if mayBeBlank := r.place(spans, line); !mayBeBlank && (len(spans) == 0 || int(spans[len(spans)-1].End)-at <= maxRecord) {
		return len(spans)
	}
	for i, s := range spans {
		if s.End-s.Start > maxRecord || isBlank(text[s.Start:s.End], r.separator) {
			return i
		}
	}
	return len(spans)
}

// place is apart from the rest of find, since a loop without calls keeps all in registers.
func (r *run) place(spans []format.Span, line int64) (mayBeBlank bool) {
	base, stops, last, separator := baseOf(r.text), unsafe.Pointer(unsafe.SliceData(r.stops)), r.perRecord-1, r.separator
	for i := range spans {
		from := stopAt(stops, 0) + 1
		if c := byteAt(base, from); c <= ' ' || c == separator {
			mayBeBlank = true
		}
		spans[i] = format.Span{Start: int32(from), End: int32(stopAt(stops, last)), Line: line}
		stops, line = unsafe.Add(stops, 4*last+4), line+1
	}
	return mayBeBlank
}

func stopAt(stops unsafe.Pointer, index int) int { return int(*(*int32)(unsafe.Add(stops, 4*index))) }

// fill makes rows of the records that were found, and returns how many it has completed.
func (r *run) fill(b *batch, spans []format.Span) int {
	n, first := len(spans), b.Len()
	rows := b.Room(n)
	var times []format.Time
	if r.hasTime {
		b.Times = slices.Grow(b.Times, n)
		times = b.Times[first : first+n]
		clear(times)
	}
	for i := range r.columns {
		n = r.fillColumn(&r.columns[i], rows, times, n)
	}
	for i := 0; r.finish != nil && i < n; i++ {
		if r.finish(r.text[spans[i].Start:spans[i].End], r.row(rows, i), r.time(times, i)) != "" {
			n = i
		}
	}
	if r.hasTime {
		b.Times = b.Times[:first+n]
	}
	if r.note != nil {
		r.note(n)
	}
	return n
}

// fillColumn lets the kernel take the plain cells, and converts the others one by one.
func (r *run) fillColumn(c *column, rows unsafe.Pointer, times []format.Time, n int) int {
	c.jsonCursor, c.stride = cursorOf(r.text), 4*r.perRecord
	for i := 0; i < n; i++ {
		if c.kernel != nil {
			c.aim(&r.stops[i*r.perRecord+c.position], r.row(rows, i), r.rowSize, r.time(times, i), n-i)
			if i += c.kernel(c); i == n {
				break
			}
		}
		stops := r.stops[i*r.perRecord+c.position:]
		if !r.setCell(c, int(stops[0])+1, int(stops[1]), r.row(rows, i), r.time(times, i)) {
			return i
		}
	}
	return n
}

func (r *run) row(rows unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(rows, uintptr(i)*r.rowSize)
}

func (r *run) time(times []format.Time, i int) *format.Time {
	if times == nil {
		return &r.noTime
	}
	return &times[i]
}
