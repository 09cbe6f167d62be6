package core

import (
	"slices"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/value"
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
	// WrongUnit had a time that is too large for its unit. That of the last one is surely in Likely.
	WrongUnit int64
	Likely    value.Unit
}

// Culprit is a record that moved a watermark.
type Culprit struct {
	Partition  string
	Line, Time int64
}

func (p *Partition) stampArrival(times []int64, now time.Time) {
	if p.IsFile {
		now = p.Input.Arrival
	}
	if len(times) > 0 && !p.Input.isReference {
		p.Promise(now.UnixMilli())
	}
	fill(times, p.watermark)
}

// sort moves the watermark over some rows, and deals with those that are not in order. It stops before a
// row that is to be rejected, unless nothing has happened yet, and returns where it stopped.
func (p *Partition) sort(b *Batch, from, to int, l limits) int {
	for row := from; row < to; row++ {
		if row = p.passInOrder(b, row, to, l); row == to {
			break
		}
		t := b.times[row]
		if t == nullTime && p.Input.HasTombstones {
			p.putLast(b, row)
			continue
		}
		hasMoved := t <= l.ceiling && p.settleDoubt(t, l)
		isLate := t < p.watermark || t > l.ceiling
		if isLate && p.isReject(t, l) {
			if row > from || hasMoved {
				return row
			}
			p.reportLate(b, row, t)
		}
		p.noteUnusual(b, row, isLate, l)
	}
	return to
}

// passInOrder takes the usual case, rows whose times rise a little, and returns the first other row.
func (p *Partition) passInOrder(b *Batch, from, to int, l limits) int {
	times, row := b.times[:to], from
	least, most := max(p.last, p.watermark), min(l.ceiling, l.soon)
	if p.isInDoubt() || l.jump == longestTrustedJump && least == operator.MinTime {
		return from
	}
	for ; row < len(times) && times[row] >= least && times[row] <= most && times[row]-least <= l.jump; row++ {
		if b.isSteady && times[to-1] <= most {
			row = to - 1
		}
		least = times[row]
	}
	if row > from {
		p.last = least
		if least > p.greatest {
			p.raise(least, b.Rows.Line(from+firstOfLast(times[from:row])))
		}
	}
	return row
}

// firstOfLast returns where the last of some ascending times first is.
func firstOfLast(times []int64) int {
	first, _ := slices.BinarySearch(times, times[len(times)-1])
	return first
}

func (p *Partition) raise(t, line int64) {
	if t > p.greatest {
		p.greatest, p.greatestLine = t, line
		p.Promise(t - p.Input.Lateness)
	}
}

func (p *Partition) noteUnusual(b *Batch, row int, isLate bool, l limits) {
	switch t := b.times[row]; {
	case isLate && t > l.ceiling:
		b.markLate(row, operator.MinTime)
		b.times[row] = p.watermark
	case isLate:
		b.markLate(row, t)
		b.times[row] = p.watermark
	case !p.believe(t, b.Rows.Line(row), l):
		p.aside.push(b, row, true)
		return
	}
	if b.times[row] >= p.last {
		p.last = b.times[row]
	} else {
		p.aside.push(b, row, false)
	}
}

// putLast gives a row the latest time that the partition has had, and does not move time.
func (p *Partition) putLast(b *Batch, row int) {
	t := max(p.watermark, p.greatest, p.jumped, p.aheadUntil)
	if b.times[row] = t; t == p.last || t > p.last && t <= max(p.watermark, p.greatest) {
		p.last = t
	} else {
		p.aside.push(b, row, t > p.last)
	}
}

// isReject reports whether something that should have had a late event will go without it.
func (p *Partition) isReject(t int64, l limits) bool {
	in := p.Input
	return in.ReportsLate && (len(in.Ranges) == 0 || t > l.ceiling ||
		slices.ContainsFunc(in.Ranges, func(g operator.Grid) bool { return g.FirstEnd(t) <= p.watermark }))
}

func (p *Partition) reportLate(b *Batch, row int, t int64) {
	tally := &p.Input.Late
	var cause string
	switch {
	case t == nullTime:
		cause = timeIsNull
	case t == outOfRange:
		cause = timeIsOutOfRange
	case t > operator.MaxTime:
		tally.WrongUnit, tally.Likely = tally.WrongUnit+1, value.Unit(wrongUnit-t)
		cause = timeIsIn(tally.Likely)
	case t >= p.watermark:
		tally.Ahead++
		cause = timeIsAhead(t, p.program.MaxAhead)
	case t >= p.greatest-p.Input.Lateness:
		tally.AfterSilence++
		cause = timeIsBehind(t, p.watermark)
	default:
		tally.Behind++
		if lag := p.greatest - t; lag > tally.Lag {
			tally.Lag, tally.Culprit = lag, p.culprit()
		}
		cause = timeIsBehind(t, p.watermark)
	}
	line := b.Rows.Line(row)
	p.rejectRecord(Reject{Line: line, Kind: Late, Reason: placed(p.Name, line, cause), Record: b.Rows.Text(row)})
}
