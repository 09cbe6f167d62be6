package core

import (
	"math"
	"slices"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/value"
)

// Rows is the side of a batch that knows their type.
type Rows interface {
	Len() int
	// Stamp fills times from the attribute that holds them, by way of [Stamp].
	Stamp(times []int64)
	// Push hands the program the rows from one index up to another. For each, it sets the cursor's row
	// and begins an event on its clock. It returns the index at which it stopped.
	Push(from, to int) int
	Line(row int) int64
	Text(row int) string
	// Release is called when nothing needs the batch any more.
	Release()
}

// Batch holds consecutive records of a partition.
type Batch struct {
	// Bytes counts those of its records.
	Bytes int
	Rows  Rows
	// Fields has the time field of each row, if there is one.
	Fields    []format.Time
	Malformed []format.Malformed
	Notices   []string
	// Arrived is when the batch was ready to be taken.
	Arrived time.Time
	// NextOffset is that of the message that follows, if the batch came from a broker.
	NextOffset int64
	// Dialect and End are those of [format.Batch].
	Dialect *format.Dialect
	End     format.Position
	// IsTail is set if the batch starts with a record of a file that may be only half written.
	IsTail bool

	partition *Partition
	times     []int64
	// states is empty while all rows are on time and in order.
	states []rowState
	// ownTimes has the time of each late row's record, or operator.MinTime if that is of no use.
	ownTimes []int64
	// admitted counts the rows that have been admitted, and reported the malformed records.
	admitted, reported int
	// next is the first row that is neither handled nor set aside.
	next int
	// holds counts the rows that are set aside, the partition's queue if the batch is in it, the
	// partition while it is admitting the batch, and the rounds that have rows of it.
	holds int
	// entries is the batch's page of the ledger, if one is kept.
	entries []entry

	prepared
	// round is the last that holds the batch, or nil.
	round *round
}

type rowState uint8

const (
	late rowState = 1 << iota
	// setAside marks a row that came out of order, and waits in the partition's heap.
	setAside
)

// These stand for times that cannot be used. All are beyond operator.MaxTime.
const (
	nullTime = math.MaxInt64 - iota
	outOfRange
	// wrongUnit is less the [value.Unit] that the time is surely in.
	wrongUnit
)

// Stamp returns what Rows.Stamp gives for the value of a time attribute.
func Stamp(v int64, valid bool) int64 {
	if !valid {
		return nullTime
	}
	return min(v, operator.MaxTime)
}

// usualStamps returns the limit below which a stamp that is not negative needs only a factor to be milliseconds.
func usualStamps(kind format.TimeKind, unit value.Unit) (limit uint64, factor int64) {
	switch {
	case kind == format.DateTime:
		return operator.MaxTime, 1
	case kind == format.FractionTime || unit > value.Milliseconds:
		return 0, 0
	case unit == value.Seconds:
		return uint64(unit.Limit()), 1000
	}
	return uint64(unit.Limit()), 1
}

// toMilliseconds converts a stamp.
func toMilliseconds(stamp int64, kind format.TimeKind, unit value.Unit) int64 {
	switch {
	case stamp == nullTime:
		return stamp
	case stamp <= operator.MinTime || stamp >= operator.MaxTime:
		return outOfRange
	case kind == format.DateTime:
		return stamp
	}
	whole := stamp
	if kind == format.FractionTime {
		whole = operator.FloorDiv(stamp, 1000)
	}
	switch {
	case whole >= unit.Limit():
		return wrongUnit - int64(value.UnitOf(whole))
	case unit == value.Nanoseconds:
		return operator.FloorDiv(whole, 1_000_000)
	case unit == value.Microseconds:
		return operator.FloorDiv(whole, 1000)
	case unit == value.Milliseconds:
		return whole
	case kind == format.FractionTime:
		return stamp
	case whole < operator.MinTime/1000:
		return outOfRange
	}
	return whole * 1000
}

// Times returns the time of each row, once the batch has been admitted.
func (b *Batch) Times() []int64 { return b.times }

// IsLate reports whether the event in a row is late.
func (b *Batch) IsLate(row int) bool { return row < len(b.states) && b.states[row]&late != 0 }

// OwnTime returns the time of a late row's record, or operator.MinTime.
func (b *Batch) OwnTime(row int) int64 { return b.ownTimes[row] }

func (b *Batch) markLate(row int, ownTime int64) {
	b.mark(row, late)
	b.ownTimes = slices.Grow(b.ownTimes[:0], len(b.times))[:len(b.times)]
	b.ownTimes[row] = ownTime
}

func (b *Batch) start(p *Partition) {
	n := b.Rows.Len()
	b.partition, b.admitted, b.reported, b.next, b.holds, b.entries = p, 0, 0, 0, 0, nil
	b.times, b.states = slices.Grow(b.times[:0], n)[:n], b.states[:0]
}

// Beyond returns the first row and the first malformed record that follow so many records.
func (b *Batch) Beyond(records int64) (row, malformed int) {
	for malformed < len(b.Malformed) && int64(b.Malformed[malformed].Before+malformed) < records {
		malformed++
	}
	return int(min(records-int64(malformed), int64(b.Rows.Len()))), malformed
}

// skip passes over the first records, which an earlier run has admitted.
func (b *Batch) skip(records int64) {
	b.admitted, b.reported = b.Beyond(records)
	b.next = b.admitted
}

func (b *Batch) isAdmitted() bool {
	return b.admitted == len(b.times) && b.reported == len(b.Malformed)
}

// lastLine returns the line of the record that was admitted last.
func (b *Batch) lastLine() int64 {
	if b.reported > 0 && b.Malformed[b.reported-1].Before == b.admitted {
		return b.Malformed[b.reported-1].Line
	}
	return b.Rows.Line(b.admitted - 1)
}

// nextOffset returns that of the first message that has not been admitted.
func (b *Batch) nextOffset() int64 {
	next := b.NextOffset
	if b.admitted < len(b.times) {
		next = b.Rows.Line(b.admitted) - 1
	}
	if b.reported < len(b.Malformed) {
		next = min(next, b.Malformed[b.reported].Line-1)
	}
	return next
}

func (b *Batch) mark(row int, state rowState) {
	if len(b.states) == 0 {
		b.states = slices.Grow(b.states, len(b.times))[:len(b.times)]
		clear(b.states)
	}
	b.states[row] |= state
}

func (b *Batch) isSetAside(row int) bool { return len(b.states) > 0 && b.states[row]&setAside != 0 }

// skipSetAside moves on to a row that is in order, and reports whether there is one.
func (b *Batch) skipSetAside() bool {
	for b.next < b.admitted && b.isSetAside(b.next) {
		b.next++
	}
	return b.next < b.admitted
}

// longRun is the length from which the end of a run is better searched for.
const longRun = 16

// endOfRun returns the end of the rows in order that start at the next one and are not after limit.
func (b *Batch) endOfRun(limit int64) int {
	if len(b.states) == 0 && b.times[b.admitted-1] <= limit {
		return b.admitted
	}
	end := b.next
	if len(b.states) == 0 && end+longRun < b.admitted && b.times[end+longRun] <= limit {
		length, _ := slices.BinarySearch(b.times[end:b.admitted], limit+1)
		return end + length
	}
	for end < b.admitted && b.times[end] <= limit && !b.isSetAside(end) {
		end++
	}
	return end
}

func (b *Batch) letGo() {
	if b.holds--; b.holds == 0 {
		b.Rows.Release()
	}
}
