package core

import (
	"errors"
	"io"
	"slices"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/operator"
)

// Part merges the partitions of one connected part of a program, and moves that part's time.
type Part struct {
	Clock *operator.Clock

	program    *Program
	partitions []*Partition
	finished   bool
	// While all partitions are silent, time goes on from silentTime at silentSince.
	silentSince time.Time
	silentTime  int64
}

// NewPart adds a part to the program.
func (p *Program) NewPart() *Part {
	part := &Part{Clock: operator.NewClock(), program: p}
	p.Parts = append(p.Parts, part)
	return part
}

// Finished reports whether all inputs have ended, and all timers have fired.
func (p *Part) Finished() bool { return p.finished }

// Live reports whether an input of the part may fall silent.
func (p *Part) Live() bool {
	return slices.ContainsFunc(p.partitions, func(partition *Partition) bool { return partition.Live })
}

// Waiting counts the events that have been read but not handled.
func (p *Part) Waiting() (events int64) {
	for _, partition := range p.partitions {
		events += partition.waiting
	}
	return events
}

// Step does what can be done without waiting, up to about a batch. It reports whether it got anywhere.
func (p *Part) Step(now time.Time) (progressed bool) {
	if p.finished {
		return false
	}
	for _, partition := range p.partitions {
		if partition.idle || partition.followsWallClock() && partition.waiting == 0 {
			progressed = p.take(partition, now) || progressed
		}
	}
	blocker := p.Release(now)
	if blocker != nil && !blocker.followsWallClock() && (p.take(blocker, now) || p.fallIdle(blocker, now)) {
		for blocker = p.Release(now); blocker != nil && blocker.current != nil && !blocker.followsWallClock(); blocker = p.Release(now) {
			blocker.admitStretch(now)
		}
		return true
	}
	return progressed || p.finished
}

func (p *Part) take(partition *Partition, now time.Time) (took bool) {
	if partition.current != nil {
		p.admit(partition, now)
		return true
	}
	b, err := partition.Take()
	switch {
	case errors.Is(err, io.EOF):
		partition.End()
	case err != nil:
		p.program.Fail(err)
	case b != nil:
		if !p.silentSince.IsZero() {
			p.releaseUntil(p.timeInSilence(b.Arrived))
		}
		p.silentSince = time.Time{}
		if partition.open(b); partition.current != nil {
			p.admit(partition, now)
		}
	case partition.CaughtUp != nil && !partition.CaughtUp():
		partition.heard, partition.idle, p.silentSince = now, false, time.Time{}
		return false
	default:
		return false
	}
	return true
}

func (p *Part) admit(partition *Partition, now time.Time) {
	if partition.followsWallClock() && len(p.partitions) > 1 {
		// Their order is the wall clock's anyway, and each stretch would wait for its next tick.
		partition.AdmitRest(now)
	} else {
		partition.admitStretch(now)
	}
}

func (p *Part) fallIdle(partition *Partition, now time.Time) bool {
	idle := p.program.Idle
	partition.idle = partition.Live && idle >= 0 && now.Sub(partition.heard) >= idle &&
		(partition.CaughtUp == nil || partition.CaughtUp())
	return partition.idle
}

// Release handles every event and timer whose turn has come. It returns the partition that must be
// heard from before there can be more, if there is one.
func (p *Part) Release(now time.Time) (blocker *Partition) {
	ended, silent := true, true
	for _, partition := range p.partitions {
		if partition.followsWallClock() {
			partition.Promise(now.UnixMilli())
		}
		ended = ended && partition.ended
		silent = silent && (partition.ended || partition.idle)
	}
	if silent && !ended {
		p.beginSilence(now)
		return p.releaseUntil(p.timeInSilence(now))
	}
	blocker = p.releaseUntil(operator.Never - 1)
	p.finished = p.Clock.Now() == operator.Never-1 && p.program.Err == nil
	return blocker
}

// releaseUntil merges by time, and among equals by the order of the partitions.
func (p *Part) releaseUntil(horizon int64) (blocker *Partition) {
	cursor := &p.program.Cursor
	cursor.Clock = p.Clock
	for !cursor.Halted.Load() {
		var first *Partition
		earliest, isEvent, limit := horizon+1, false, horizon
		for _, partition := range p.partitions {
			if bound, event := partition.bound(); bound < earliest {
				first, earliest, isEvent, limit = partition, bound, event, earliest-1
			} else {
				limit = min(limit, bound)
			}
		}
		if !isEvent {
			p.advance(min(earliest, horizon))
			return first
		}
		first.release(limit)
	}
	return nil
}

// advance goes deadline by deadline, so that a run can be halted while its last windows close.
func (p *Part) advance(t int64) {
	if t >= operator.MaxTime {
		p.Clock.EndInputs()
	}
	whole := t >= operator.MaxTime && p.program.EndsWhole
	for p.Clock.Now() < t && (!p.program.Cursor.Halted.Load() || whole && p.program.Err == nil) {
		p.Clock.Advance(min(t, p.Clock.Due()))
	}
}

func (p *Part) beginSilence(now time.Time) {
	if p.silentSince.IsZero() {
		p.silentSince, p.silentTime = now, p.Clock.Now()
		for _, partition := range p.partitions {
			p.silentTime = max(p.silentTime, partition.watermark)
		}
	}
}

func (p *Part) timeInSilence(now time.Time) int64 {
	if p.silentTime == operator.MinTime {
		return operator.MinTime // There has been no time to go on from.
	}
	return min(p.silentTime+max(now.Sub(p.silentSince).Milliseconds(), 0), operator.MaxTime-1)
}

// Patience returns how long the part can wait for input before the wall clock gives it work.
func (p *Part) Patience(now time.Time, most time.Duration) time.Duration {
	if p.finished {
		return most
	}
	wait := most.Milliseconds()
	next := p.Clock.Due()
	for _, partition := range p.partitions {
		next = min(next, partition.head())
	}
	next = min(next, operator.MaxTime-1)
	if !p.silentSince.IsZero() {
		wait = min(wait, next-p.timeInSilence(now))
	}
	for _, partition := range p.partitions {
		left := int64(0)
		switch {
		case partition.followsWallClock():
			left = next - now.UnixMilli() + 1
		case partition.Live && !partition.idle && !partition.ended && p.program.Idle >= 0:
			left = (p.program.Idle - now.Sub(partition.heard) + time.Millisecond).Milliseconds()
		}
		// What is overdue is held back by something else, and that has a time of its own.
		if left > 0 {
			wait = min(wait, left)
		}
	}
	return time.Duration(max(wait, 1)) * time.Millisecond
}
