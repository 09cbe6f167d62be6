package core

import (
	"cmp"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/operator"
)

// Partition is a file, a pipe or one partition of a topic. It sorts its events within their lateness.
//
// Most events come in order, and those stay in their batches. Only the others go into a heap.
type Partition struct {
	Input *Input
	// Name stands for the partition in messages.
	Name string
	// Folder is empty, or the folder or glob of which it is a file, as that was given.
	Folder string
	// Format is nil if it is that of the input.
	Format *format.Format
	// IsFile is set for a regular file, and Live for a partition that may fall silent.
	IsFile, Live bool
	// IsSorted is set for a file whose records come by time and not by line, and IsPushed for a library's input.
	IsSorted, IsPushed bool
	// IsGate is set for the partition that stands for the files to come in a watched folder.
	IsGate bool
	// Take returns the next batch, nil if none is ready, or io.EOF.
	Take func() (*Batch, error)
	// CaughtUp reports whether nothing more is known to be on its way. It is nil if that is always so.
	CaughtUp func() bool
	// Ledger is nil unless offsets are committed.
	Ledger *Ledger
	Place  Place
	// Allowance, unless it is nil, counts down the events that may be handled before the run is halted.
	// Records are then admitted one by one.
	Allowance *int64

	wave
	// gate is nil unless the partition is a file of a watched folder.
	gate *Partition

	program     *Program
	rank        int
	ended, idle bool
	// isSpent is set if the run has relied on there being no more to the partition.
	isSpent bool
	// Silence counts from heard, which is at or after the last time that records were delivered.
	heard, delivered time.Time
	doubts
	// No event to come has a time below the watermark.
	watermark int64
	// notBefore is the time at which a file is first needed.
	notBefore int64
	// greatest is the greatest time read, and greatestLine where it first was.
	greatest, greatestLine int64
	// last is the time of the last event that was in order.
	last int64

	// current is the batch that is being admitted, or nil.
	current *Batch
	queue   []*Batch
	aside   asideHeap
	// waiting counts the events in both.
	waiting int64
}

// Add makes a partition one of the program's. Among those of an input, the order of the calls breaks ties in time.
// It may be called between two steps of a run.
func (p *Program) Add(partition *Partition) {
	partition.program, partition.doubts = p, noDoubts
	partition.watermark, partition.greatest, partition.last = operator.MinTime, operator.MinTime, operator.MinTime
	partition.notBefore, partition.Format = operator.MinTime, cmp.Or(partition.Format, partition.Input.Format)
	partition.listen(time.Now())
	part := partition.Input.Part
	if part.partitions, part.turns = append(part.partitions, partition), nil; partition.IsFile {
		part.openFiles++
	} else {
		part.streams = append(part.streams, partition)
	}
}

// Greatest returns the greatest time that has moved the watermark.
func (p *Partition) Greatest() int64 { return p.greatest }

// Ended reports whether the partition has no more events to admit.
func (p *Partition) Ended() bool { return p.ended }

// head returns the time of the earliest waiting event, or operator.Never.
func (p *Partition) head() int64 {
	head := p.aside.earliest()
	if len(p.queue) > 0 {
		b := p.queue[0]
		head = min(head, b.times[b.next])
	}
	return head
}

// bound returns the earliest time that the partition may yet yield, and whether an event has it.
func (p *Partition) bound() (bound int64, isEvent bool) {
	head := p.head()
	if p.ended || p.idle || head <= p.watermark || p.unread > 0 {
		return head, head != operator.Never
	}
	return max(p.watermark, p.notBefore), false
}

// release hands on the earliest waiting event, and maybe more that are not after limit.
func (p *Partition) release(limit int64) {
	if !p.ended && !p.idle {
		limit = min(limit, p.watermark)
	}
	if len(p.queue) == 0 || p.aside.yieldsUntil() < p.queue[0].times[p.queue[0].next] {
		e := p.aside.pop()
		p.push(e.batch, e.row, e.row+1)
		e.batch.letGo()
		return
	}
	b := p.queue[0]
	b.next = p.push(b, b.next, b.endOfRun(min(limit, p.aside.yieldsUntil())))
	if !b.skipSetAside() {
		p.dequeue()
		b.letGo()
	}
}

func (p *Partition) push(b *Batch, from, to int) (stop int) {
	cursor := &p.program.Cursor
	cursor.Batch = b
	before := cursor.Clock.Events()
	if p.Allowance == nil {
		stop = p.Input.Part.handle(b, from, to)
	} else {
		stop = p.Input.Part.handle(b, from, from+1)
		if *p.Allowance--; *p.Allowance == 0 {
			cursor.Halted.Store(true)
		}
	}
	p.waiting -= int64(stop - from)
	if b.entries != nil {
		for row := from; row < stop; row++ {
			b.entries[row].event = before + int64(row-from) + 1
		}
	}
	return stop
}

// dequeue keeps the room of a queue that empties, as it does after each push to a library.
func (p *Partition) dequeue() {
	p.queue[0] = nil
	if len(p.queue) == 1 {
		p.queue = p.queue[:0]
	} else {
		p.queue = p.queue[1:]
	}
}

// End says that the partition has no more events.
func (p *Partition) End() { p.ended, p.idle, p.watermark = true, false, max(p.watermark, p.last) }

// Promise says that the partition has no more events before a time.
func (p *Partition) Promise(t int64) { p.watermark = max(p.watermark, t) }

// followsWallClock reports whether the partition's events get the time at which they are taken.
func (p *Partition) followsWallClock() bool {
	return p.Input.Time == ByArrival && !p.IsFile && !p.ended
}
