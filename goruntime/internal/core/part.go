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
	Split Split

	program *Program
	// index is its place among the program's parts.
	index      int
	partitions []*Partition
	// streams are those of them that are no files. Only these need a look at each step, however many files there are.
	streams []*Partition
	// turns is nil until the partitions have been put in order.
	turns turns
	// together is room for the partitions that are released together.
	together []*Partition
	// openFiles counts the files that have not ended.
	openFiles int
	finished  bool
	// While all partitions are silent, time goes on from silentTime at silentSince.
	silentSince time.Time
	silentTime  int64
	// toldOfWait is when the user last heard what the part is waiting for.
	toldOfWait time.Time
}

// NewPart adds a part to the program.
func (p *Program) NewPart() *Part {
	part := &Part{Clock: operator.NewClock(), program: p, index: len(p.Parts)}
	p.Parts = append(p.Parts, part)
	return part
}

// Partitions returns them in the order that breaks ties in time.
func (p *Part) Partitions() []*Partition {
	if p.turns == nil {
		p.arrange()
	}
	return p.partitions
}

func (p *Part) arrange() {
	precedence := func(partition *Partition) int {
		if partition.Input.isReference {
			return -1
		}
		return partition.Input.Precedence
	}
	slices.SortStableFunc(p.partitions, func(a, b *Partition) int {
		if order := precedence(a) - precedence(b); order != 0 {
			return order
		}
		if a.Input == b.Input {
			return lastIfGate(a) - lastIfGate(b)
		}
		return slices.Index(p.program.Inputs, a.Input) - slices.Index(p.program.Inputs, b.Input)
	})
	p.streams = slices.DeleteFunc(slices.Clone(p.partitions), func(partition *Partition) bool { return partition.IsFile })
	p.turns = newTurns(p.partitions)
}

// Finished reports whether all inputs have ended, and all timers have fired.
func (p *Part) Finished() bool { return p.finished }

// Live reports whether an input of the part may fall silent.
func (p *Part) Live() bool {
	return slices.ContainsFunc(p.streams, func(partition *Partition) bool { return partition.Live })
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
	if p.turns == nil {
		p.arrange()
	}
	for _, partition := range p.streams {
		if partition.idle && partition.patience() < 0 {
			partition.idle, p.silentSince = false, time.Time{}
		}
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
	p.tellOfWait(blocker, now)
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
		p.end(partition)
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
	case !partition.isCaughtUp():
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

func (p *Part) end(partition *Partition) {
	if partition.IsFile {
		p.openFiles--
	}
	isLast := len(p.program.Parts) == 1 && p.openFiles == 0 &&
		!slices.ContainsFunc(p.streams, func(other *Partition) bool { return other != partition && !other.ended })
	if !isLast || p.holdsBack() {
		if isLast {
			p.program.beforeEnd(true)
		}
		partition.isSpent = true
	}
	if partition.End(); partition.gate != nil {
		partition.gate.fileHasEnded()
	}
}

// holdsBack reports whether there are events or timers that wait for time to move on.
func (p *Part) holdsBack() bool { return p.Waiting() > 0 || p.Due() != operator.Never }

// Release handles every event and timer whose turn has come. It returns the partition that must be
// heard from before there can be more, if there is one.
func (p *Part) Release(now time.Time) (blocker *Partition) {
	ended, silent := p.openFiles == 0, p.openFiles == 0
	for _, partition := range p.streams {
		if partition.followsWallClock() {
			partition.Promise(now.UnixMilli())
		} else if partition.Live && partition.isInDoubt() {
			partition.catchUp(now)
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
	if lanes := p.program.lanes; lanes != nil {
		lanes.turnTo(p)
	}
	cursor := &p.program.Cursor
	cursor.Clock = p.Clock
	p.renewTurns()
	for !cursor.Halted.Load() {
		next := p.turns.first()
		if next.time > horizon {
			p.advance(horizon)
			return nil
		}
		first := p.partitions[next.rank]
		if !next.isEvent {
			p.advance(next.time)
			return first
		}
		if p.Split != ByKey || !p.releaseTogether(horizon) {
			first.release(min(horizon, p.turns.lastBeforeOthers(first.rank)))
			p.turns.renew(first)
		}
		if p.Split == ByKey {
			p.program.lanes.sendIfFull()
		}
	}
	return nil
}

// renewTurns takes in what has happened since the last merge. A file is read only when that has stopped at it.
func (p *Part) renewTurns() {
	if p.turns == nil {
		p.arrange()
	}
	if len(p.streams) < len(p.partitions) {
		p.turns.renew(p.partitions[p.turns.first().rank])
	}
	for _, partition := range p.streams {
		p.turns.renew(partition)
	}
}

// advance goes deadline by deadline, so that a run can be halted while its last windows close.
func (p *Part) advance(t int64) {
	if t >= operator.MaxTime && p.Split == ByKey {
		p.program.lanes.end(t)
		return
	}
	if t >= operator.MaxTime {
		p.Clock.EndInputs()
	}
	whole := t >= operator.MaxTime && p.program.EndsWhole
	for p.Clock.Now() < t && (!p.program.Cursor.Halted.Load() || whole && p.program.Err == nil) {
		p.Clock.Advance(min(t, p.Clock.Due()))
	}
}
