package core

import (
	"time"

	"github.com/cqlgen/cqlgen/goruntime/format"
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

func (p *Partition) stamp(b *Batch) {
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
	}
}

func (p *Partition) stampArrival(times []int64, now time.Time) {
	if p.IsFile {
		now = p.Input.Arrival
	}
	if len(times) > 0 {
		p.Promise(now.UnixMilli())
		fill(times, p.watermark)
	}
}

func fill(times []int64, t int64) {
	for i := range times {
		times[i] = t
	}
}

// sort moves the watermark over some rows, and deals with those that are not in order. It stops
// before a row that is to be rejected, unless that is the first, and returns where it stopped.
func (p *Partition) sort(b *Batch, from, to int, ceiling int64) int {
	times := b.times[:to]
	for row := from; row < to; row++ {
		start, least := row, max(p.last, p.watermark)
		for ; row < len(times) && times[row] >= least && times[row] <= ceiling; row++ {
			least = times[row]
		}
		if row > start {
			p.noteInOrder(b, start, row-1)
		}
		if row == to || row > from && p.Input.ReportsLate && p.isLate(times[row], ceiling) {
			return row
		}
		p.noteOutOfOrder(b, row, ceiling)
	}
	return to
}

func (p *Partition) isLate(t, ceiling int64) bool { return t < p.watermark || t > ceiling }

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
	if t := b.times[row]; p.isLate(t, ceiling) {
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
