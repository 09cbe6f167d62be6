package core

import (
	"time"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

// A batch is admitted in stretches, each of which ends before a record that is to be rejected. The next
// stretch waits until the part can get no further without it. So rejects and rows come in the order that
// they would have if records were read one by one, wherever batches are cut or a run is resumed.

// Place says how far a partition has been admitted.
type Place struct {
	// Passed counts the records of a file that have been admitted beyond From.
	From   format.Position
	Passed int64
	// Line is that of the last record admitted, if the rest of the file beyond those is being sorted.
	Line int64
	// Offset is that of a broker's next message.
	Offset int64
}

// Admit gives the events of a batch their times, reports its rejects, and lets them wait for their turn.
func (p *Partition) Admit(b *Batch, now time.Time) {
	p.open(b)
	p.AdmitRest(now)
}

// AdmitRest admits what is left of the last batch that was taken.
func (p *Partition) AdmitRest(now time.Time) {
	for p.current != nil {
		p.admitStretch(now)
	}
}

// Unfinished returns the batch that has been taken but not wholly admitted, or nil.
func (p *Partition) Unfinished() *Batch { return p.current }

func (p *Partition) open(b *Batch) {
	for _, notice := range b.Notices {
		p.program.OnNotice(notice)
	}
	p.Input.DecideTime(b)
	if err := p.CheckTime(); err != nil {
		p.program.Fail(err)
		return
	}
	if b.IsTail {
		p.program.beforeEnd(false)
		p.isSpent = true
	}
	if b.start(p); !b.isStamped {
		b.stamp(p.Input)
	}
	if p.Ledger != nil {
		b.entries = make([]entry, len(b.times))
	}
	if !p.IsSorted {
		b.skip(p.Place.Passed)
	}
	b.holds++
	p.current = b
}

func (p *Partition) admitStretch(now time.Time) {
	b := p.current
	p.heard, p.delivered, p.idle = now, now, false
	p.Promise(p.Input.Part.Clock.Now())
	from, before := b.admitted, b.admitted+b.reported
	to := p.reportMalformed(b)
	if p.Allowance != nil {
		to = min(to, from+1)
	}
	if p.Input.Time == ByArrival {
		p.stampArrival(b.times[from:to], now)
	}
	wasQueued := b.next < from
	b.admitted = p.sort(b, from, to, p.limitsAt(now))
	if !wasQueued && b.skipSetAside() {
		b.holds++
		p.queue = append(p.queue, b)
	}
	p.waiting += int64(b.admitted - from)
	p.pass(b, int64(b.admitted+b.reported-before))
	if p.Ledger != nil {
		p.Ledger.add(b, from, p.Place.Offset)
	}
	if b.isAdmitted() {
		p.current = nil
		b.letGo()
	}
}

// reportMalformed reports the malformed records that come next, and returns the row before which another does.
func (p *Partition) reportMalformed(b *Batch) int {
	for ; b.reported < len(b.Malformed); b.reported++ {
		m := &b.Malformed[b.reported]
		if m.Before > b.admitted {
			return m.Before
		}
		if m.IsTombstone {
			p.program.OnTombstone(p.Input)
		} else {
			p.rejectRecord(Reject{Line: m.Line, Kind: Malformed, Reason: m.Reason, Record: m.Text})
		}
	}
	return len(b.times)
}

// pass counts the records of a stretch, and moves the partition's place beyond them.
func (p *Partition) pass(b *Batch, records int64) {
	p.Input.Read += records
	if b.NextOffset > 0 {
		p.Place.Offset = b.nextOffset()
	} else if p.IsSorted {
		if records > 0 {
			p.Place.Line = b.lastLine()
		}
	} else if p.Place.Passed += records; b.isAdmitted() {
		p.Place.Passed -= int64(b.admitted + b.reported)
		if b.End.Offset > 0 { // A batch of nothing but notices has no place.
			p.Place.From = b.End
		}
	}
}
