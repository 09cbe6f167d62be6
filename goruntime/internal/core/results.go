package core

import (
	"math"
	"sort"
	"sync"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// results are what a copy of the program has yielded, in order. The original hands them on in their turn.
type results struct {
	marks []mark
	// These hold what the marks stand for. rows has a batch or nil for each stream.
	bytes []byte
	rows  []*format.Batch
	calls []func(original *Program)
	// textBytes counts those that the rows point to.
	textBytes int
	// keys are those of the groups whose closing has made results.
	keys []state.Key
	// isMixed is set unless all are encoded rows of one stream.
	isMixed bool
	// isLast is set if no more follow in the round.
	isLast bool
	// next is the mark after those that were last asked for.
	next int
	// Cores would slow each other down by writing to one line of the cache.
	_ [128]byte
}

// mark places one result among those of all copies, by its time, its order and then its key.
type mark struct {
	time, order int64
	key         int32
	// stream is an index of Program.Streams, or toCall. The result is bytes[from:to], or else the row or call at from.
	stream, from, to int32
}

const toCall = -1

// An event's results have twice its number as their order, which leaves room for what comes between two events.
// Those of a timer have the time before its deadline, and timerOrder plus its operator's rank.
const timerOrder = math.MaxInt64 / 2

var spareResults = sync.Pool{New: func() any { return new(results) }}

func newResults() *results { return spareResults.Get().(*results) }

func (r *results) release() {
	for _, rows := range r.rows {
		if rows != nil {
			rows.Release()
		}
	}
	clear(r.rows)
	clear(r.keys)
	*r = results{marks: r.marks[:0], bytes: r.bytes[:0], rows: r.rows[:0], keys: r.keys[:0]}
	spareResults.Put(r)
}

func (r *results) addCall(m mark, call func(original *Program)) {
	m.stream, m.from = toCall, int32(len(r.calls))
	r.marks, r.calls, r.isMixed = append(r.marks, m), append(r.calls, call), true
}

// between returns the marks of the events from one number up to another, which most often follow those before.
func (r *results) between(from, to int) []mark {
	search := func(event, guess int) int {
		isAfter := func(i int) bool { return r.marks[i].order >= 2*int64(event) }
		return searchNear(len(r.marks), guess, isAfter)
	}
	first := search(from, r.next)
	r.next = search(to, first)
	return r.marks[first:r.next]
}

// searchNear is sort.Search for an index that is most often at a guess, or soon after.
func searchNear(n, guess int, isAfter func(int) bool) int {
	if guess == 0 || !isAfter(guess-1) {
		for i := guess; i < guess+4; i++ {
			if i == n || isAfter(i) {
				return i
			}
		}
	}
	return sort.Search(n, isAfter)
}

// recorder takes the rows and rejects of a copy.
type recorder struct {
	*results
	cursor *Cursor
	// closing is the key of the group that a timer is closing, and rank that of its operator.
	closing state.Key
	rank    int
	// overflow takes the results away once they have so many bytes.
	overflow func()
	most     int
}

// Closing says that a timer is about to close a group's window. An operator must close its groups by ascending key.
func (p *Program) Closing(rank int, key state.Key) {
	if r := p.recorder; r != nil {
		r.rank, r.closing = rank, key
	}
}

// mark returns one for a result that is about to be added.
func (r *recorder) mark() mark {
	if len(r.bytes)+r.textBytes+len(r.marks)*int(unsafe.Sizeof(mark{})) >= r.most {
		r.overflow()
	}
	clock := r.cursor.Clock
	if !clock.Firing() {
		return mark{time: clock.Time, order: 2 * clock.Events()}
	}
	r.keys = append(r.keys, r.closing.Copy())
	return mark{time: clock.Time, order: timerOrder + int64(r.rank), key: int32(len(r.keys) - 1)}
}

// streamRecorder stands in a copy for the encoder of a stream.
type streamRecorder struct {
	*recorder
	stream *Stream
	index  int32
	// encoder is nil if the original needs the rows themselves.
	encoder format.Encoder
}

func (*streamRecorder) AppendHeader(dst []byte) []byte { return dst }

func (s *streamRecorder) AppendRow(dst []byte, row unsafe.Pointer) []byte {
	m := s.mark()
	r := s.results
	if m.stream = s.index; s.encoder == nil {
		m.from, r.isMixed = s.keep(row), true
	} else {
		m.from, r.bytes = int32(len(r.bytes)), s.encoder.AppendRow(r.bytes, row)
		m.to, r.isMixed = int32(len(r.bytes)), r.isMixed || len(r.marks) > 0 && r.marks[0].stream != m.stream
	}
	r.marks = append(r.marks, m)
	return dst
}

// keep copies no text, since the batch of the row's event is held until the row has been handed on.
func (s *streamRecorder) keep(row unsafe.Pointer) int32 {
	for len(s.rows) <= int(s.index) {
		s.rows = append(s.rows, nil)
	}
	if s.rows[s.index] == nil {
		s.rows[s.index] = s.stream.Shape.NewBatch()
	}
	rows := s.rows[s.index]
	s.stream.Untyped.Copy(rows.Room(1), row)
	rows.Keep(format.Span{})
	s.textBytes += s.stream.Shape.TextBytes(row)
	return int32(rows.Len() - 1)
}

// isEncoded reports whether a mark stands for bytes.
func (p *Program) isEncoded(m *mark) bool {
	return m.stream != toCall && p.Streams[m.stream].Bytes != nil
}

func (s *Stream) appendEncoded(rows []byte, count int) {
	sink := s.Bytes
	s.Written += int64(count)
	if sink.Buffer = append(sink.Buffer, rows...); len(sink.Buffer) >= sink.Limit {
		sink.Drain()
	}
}

// handOn takes a result that is not encoded. The cursor must be at its event.
func (p *Program) handOn(r *results, m *mark, moment state.Moment) {
	clock := p.Cursor.Clock
	present := clock.Moment()
	if clock.SetMoment(moment); m.stream == toCall {
		r.calls[m.from](p)
	} else {
		p.Streams[m.stream].Untyped.Write(r.rows[m.stream].Row(int(m.from)))
	}
	clock.SetMoment(present)
}

// replay hands on the results of some rows of a batch that was handled ahead.
func (p *Program) replay(b *Batch, from, to int) {
	r := b.ahead
	marks := r.between(from, to)
	if len(marks) > 0 && !r.isMixed {
		p.Streams[marks[0].stream].appendEncoded(r.bytes[marks[0].from:marks[len(marks)-1].to], len(marks))
		return
	}
	for i := range marks {
		if m := &marks[i]; p.isEncoded(m) {
			p.Streams[m.stream].appendEncoded(r.bytes[m.from:m.to], 1)
		} else {
			row := int(m.order / 2)
			p.Cursor.Row = row
			p.handOn(r, m, state.Moment{Time: b.times[row], Events: p.Cursor.Clock.Events() + int64(row-from) + 1})
		}
	}
}
