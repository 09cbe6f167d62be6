package core

import (
	"time"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/operator"
)

// LateEvents sums up the late rejects of an input, by cause.
type LateEvents struct {
	// Behind were out of order by more than the lateness. Lag is the most that one was, and Culprit
	// the record that had pushed time that far ahead.
	Behind, Lag int64
	Culprit     Culprit
	// AfterSilence came in behind a time that had gone on without them.
	AfterSilence int64
	// Ahead were too far past the wall clock.
	Ahead int64
	// Milliseconds had a time in seconds that is surely not.
	Milliseconds int64
}

// Culprit is a record that moved a watermark.
type Culprit struct {
	Partition  string
	Line, Time int64
}

// Admit gives the events of a batch their times, reports its rejects, and lets them wait for their turn.
func (p *Partition) Admit(b *Batch, now time.Time) {
	for _, notice := range b.Notices {
		p.program.OnNotice(notice)
	}
	if err := p.Input.DecideTime(b, p); err != nil {
		p.program.Fail(err)
		return
	}
	p.heard, p.idle = now, false
	p.Promise(p.Input.Part.Clock.Now())
	b.start(p)
	p.stamp(b, now)
	if p.Ledger != nil {
		p.Ledger.add(b)
	}
	p.Input.Read += int64(len(b.times) + len(b.Malformed))
	p.waiting += int64(len(b.times))

	ceiling := int64(operator.MaxTime - 1)
	if p.Live && p.Input.Time != ByArrival {
		ceiling = now.UnixMilli() + p.program.MaxAhead.Milliseconds()
	}
	from := 0
	for _, m := range b.Malformed {
		p.sort(b, from, m.Before, ceiling)
		from = m.Before
		p.program.reject(p.Input.Stream, Reject{Line: m.Line, Kind: Malformed, Reason: m.Reason, Record: m.Text})
	}
	p.sort(b, from, len(b.times), ceiling)

	b.holds++
	if b.skipSetAside() {
		p.queue = append(p.queue, b)
	} else {
		b.letGo()
	}
}

func (p *Partition) stamp(b *Batch, now time.Time) {
	in := p.Input
	switch {
	case in.Time == ByAttribute:
		times, seconds := b.times, in.Seconds
		b.Rows.Stamp(times)
		for row, stamp := range times {
			times[row] = toMilliseconds(stamp, seconds)
		}
	case len(b.Fields) > 0 && in.Time == ByField:
		for row, field := range b.Fields {
			valid := field.Kind == format.IntegerTime || field.Kind == format.DateTime
			b.times[row] = toMilliseconds(Stamp(field.Value, valid), in.Seconds && field.Kind == format.IntegerTime)
		}
	case in.Time == ByField:
		fill(b.times, nullTime)
	case len(b.times) > 0:
		if p.IsFile {
			now = p.program.Start
		}
		p.Promise(now.UnixMilli())
		fill(b.times, p.watermark)
	}
}

func fill(times []int64, t int64) {
	for i := range times {
		times[i] = t
	}
}

// sort moves the watermark over some rows, and deals with those that are not in order.
func (p *Partition) sort(b *Batch, from, to int, ceiling int64) {
	times := b.times[:to]
	for row := from; row < to; row++ {
		start, least := row, max(p.last, p.watermark)
		for ; row < len(times) && times[row] >= least && times[row] <= ceiling; row++ {
			least = times[row]
		}
		if row > start {
			p.noteInOrder(b, start, row-1)
		}
		if row < to {
			p.noteOutOfOrder(b, row, ceiling)
		}
	}
}

func (p *Partition) noteInOrder(b *Batch, first, last int) {
	p.last = b.times[last]
	if p.last > p.greatest {
		for last > first && b.times[last-1] == p.last {
			last--
		}
		p.greatest, p.greatestLine = p.last, b.Rows.Line(last)
		p.Promise(p.greatest - p.Input.Lateness)
	}
}

func (p *Partition) noteOutOfOrder(b *Batch, row int, ceiling int64) {
	if t := b.times[row]; t < p.watermark || t > ceiling {
		if p.Input.ReportsLate {
			p.reportLate(b, row, t)
		}
		b.mark(row, late)
		b.times[row] = p.watermark
	}
	if b.times[row] >= p.last {
		p.last = b.times[row]
		return
	}
	b.mark(row, setAside)
	b.holds++
	p.aside.push(b, row)
}

func (p *Partition) reportLate(b *Batch, row int, t int64) {
	tally := &p.Input.Late
	var cause string
	switch {
	case t == nullTime:
		cause = timeIsNull
	case t == outOfRange:
		cause = timeIsOutOfRange
	case t == surelyMilliseconds:
		tally.Milliseconds++
		cause = timeIsMilliseconds
	case t >= p.watermark:
		tally.Ahead++
		cause = timeIsAhead(t, p.program.MaxAhead)
	case t >= p.greatest-p.Input.Lateness:
		tally.AfterSilence++
		cause = timeIsBehind(t, p.watermark)
	default:
		tally.Behind++
		if lag := p.greatest - t; lag > tally.Lag {
			tally.Lag, tally.Culprit = lag, Culprit{p.Name, p.greatestLine, p.greatest}
		}
		cause = timeIsBehind(t, p.watermark)
	}
	line := b.Rows.Line(row)
	p.program.reject(p.Input.Stream, Reject{Line: line, Kind: Late, Reason: placed(p.Name, line, cause), Record: b.Rows.Text(row)})
}
