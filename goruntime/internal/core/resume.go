package core

import (
	"cmp"
	"slices"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// RestoreTime is given the time that each of the part's inputs had, which differ if an edit has joined
// parts. No event may then come before the greatest, but those that wait, and timers, keep their turn.
func (p *Part) RestoreTime(times []int64) {
	for _, clock := range append(p.clocks(), p.Clock) {
		clock.Advance(slices.Min(times))
	}
	for _, partition := range p.partitions {
		partition.Promise(slices.Max(times))
	}
	p.turns = nil
}

// SavedPartition is a partition as a checkpoint has it.
type SavedPartition struct {
	Place                                   Place
	watermark, greatest, greatestLine, last int64
	doubts                                  doubts
	// IsSpent is set if the run has relied on there being no more to the partition.
	IsSpent bool
	events  []savedEvent
	// batches are the events, once they have been decoded.
	batches []*Batch
}

// savedEvent keeps a waiting event as it was read, so that a program which uses more of its attributes
// can decode it anew.
type savedEvent struct {
	format.Record
	// order is that of an asideEvent, or 0 for one that came in order.
	time, order int64
	dialect     *format.Dialect
	isLate      bool
	ownTime     int64
}

// Save writes what [ReadPartition] reads.
func (p *Partition) Save(w *state.Writer) {
	c := state.Codec{W: w}
	s := SavedPartition{
		Place: p.Place, watermark: p.watermark, greatest: p.greatest, greatestLine: p.greatestLine, last: p.last,
		doubts: p.doubts, IsSpent: p.isSpent,
	}
	s.transfer(c)
	var dialects []*format.Dialect
	save := func(b *Batch, row int, order int64) {
		e := savedEvent{format.Record{Text: b.Rows.Text(row), Line: b.Rows.Line(row)}, b.times[row], order, b.Dialect, b.IsLate(row), 0}
		if e.isLate {
			e.ownTime = b.OwnTime(row)
		}
		e.transfer(c, &dialects)
	}
	w.Count(int(p.waiting))
	for _, b := range p.queue {
		for row := b.next; row < b.admitted; row++ {
			if !b.isSetAside(row) {
				save(b, row, 0)
			}
		}
	}
	for _, e := range p.aside.events {
		save(e.batch, e.row, e.order)
	}
}

// ReadPartition reads what [Partition.Save] wrote.
func ReadPartition(r *state.Reader) *SavedPartition {
	s, c := &SavedPartition{doubts: noDoubts}, state.Codec{R: r}
	s.transfer(c)
	var dialects []*format.Dialect
	for range r.Each {
		e := savedEvent{ownTime: operator.MinTime}
		e.transfer(c, &dialects)
		s.events = append(s.events, e)
	}
	slices.SortStableFunc(s.events, func(a, b savedEvent) int { return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.order, b.order)) })
	return s
}

func (s *SavedPartition) transfer(c state.Codec) {
	from := &s.Place.From
	for _, n := range []*int64{&from.Offset, &from.Line, &s.Place.Passed, &s.Place.Offset, &s.watermark, &s.greatest, &s.greatestLine, &s.last} {
		c.Int(n)
	}
	c.Bool(&from.AfterReturn)
	if c.Bool(&from.InArray); !c.Since(2) {
		// These two said too little of the encoding, so the file itself is asked.
		c.Bool(new(bool))
		c.Bool(new(bool))
	}
	if d := &s.doubts; c.Since(2) {
		for _, n := range []*int64{&s.Place.Line, &d.jumped, &d.jumpedLine, &d.aheadFrom, &d.aheadUntil, &d.aheadLine} {
			c.Int(n)
		}
		c.Bool(&s.IsSpent)
	}
}

// transfer spells out a dialect where it is first used, and gives only its number after that.
func (e *savedEvent) transfer(c state.Codec, dialects *[]*format.Dialect) {
	c.Int(&e.time)
	c.Int(&e.order)
	if c.Bool(&e.isLate) && c.Since(2) {
		c.Int(&e.ownTime)
	}
	c.Int(&e.Line)
	c.Text(&e.Text)
	number := uint64(slices.Index(*dialects, e.dialect) + 1)
	switch c.Uint(&number); {
	case number == 0:
		e.dialect = cmp.Or(e.dialect, &format.Dialect{})
		transferDialect(c, e.dialect)
		*dialects = append(*dialects, e.dialect)
	case number <= uint64(len(*dialects)):
		e.dialect = (*dialects)[number-1]
	default:
		c.R.Fail()
	}
}

func transferDialect(c state.Codec, d *format.Dialect) {
	c.Text(&d.Separator)
	c.Text(&d.Header)
	c.Bool(&d.Message)
	if !c.Bool(new(d.Serde != nil)) {
		return
	}
	if d.Serde == nil {
		d.Serde = &format.Serde{}
	}
	c.Text(&d.Serde.Separator)
	c.Bool(&d.Serde.Pairs)
	c.Text(&d.Serde.Zone)
}

// Greatest is as [Partition.Greatest] was.
func (s *SavedPartition) Greatest() int64 { return s.greatest }

// Waiting counts the events that had been read but not handled.
func (s *SavedPartition) Waiting() int64 { return int64(len(s.events)) }

// mostRestored bounds a batch of waiting events, each of whose records may have 1 MiB.
const mostRestored = 1024

// Decode decodes the waiting events anew. It fails as [format.Format.Decode] does.
func (s *SavedPartition) Decode(in *Input, f *format.Format, options format.Options) error {
	for rest := s.events; len(rest) > 0; {
		var records []format.Record
		dialect := rest[0].dialect
		for ; len(rest) > 0 && rest[0].dialect == dialect && len(records) < mostRestored; rest = rest[1:] {
			records = append(records, rest[0].Record)
		}
		b, err := in.Decode(f, options, dialect, records)
		if err != nil {
			return err
		}
		s.batches = append(s.batches, b)
	}
	return nil
}

// Restore takes a partition that has been added, but not yet read, to where a decoded one was.
func (p *Partition) Restore(s *SavedPartition) {
	p.Place, p.watermark, p.greatest, p.greatestLine, p.last = s.Place, s.watermark, s.greatest, s.greatestLine, s.last
	p.doubts, p.isSpent = s.doubts, s.IsSpent
	events := s.events
	for _, b := range s.batches {
		b.start(p)
		for row := range b.times {
			if b.times[row] = events[row].time; events[row].isLate {
				b.markLate(row, events[row].ownTime)
			}
			if b.times[row] > p.last {
				p.aside.push(b, row, true)
			}
		}
		if b.admitted, events = len(b.times), events[len(b.times):]; b.skipSetAside() {
			b.holds++
			p.queue = append(p.queue, b)
		}
	}
	p.waiting = s.Waiting()
}
