package core

import (
	"slices"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/operator"
)

const (
	// WaitWorthTelling is how long a partition holds back results before the user is told.
	WaitWorthTelling = 5 * time.Second
	// tellingPause keeps an input that often pauses from flooding the log.
	tellingPause = time.Minute
)

// Listen starts anew the time for which the partitions have been silent, since nobody has been listening.
func (p *Part) Listen(now time.Time) {
	p.silentSince = time.Time{}
	for _, partition := range p.partitions {
		partition.listen(now)
	}
}

func (p *Partition) listen(now time.Time) { p.heard, p.delivered, p.idle = now, now, false }

// patience returns after how much silence the partition is passed over. It is negative for never.
func (p *Partition) patience() time.Duration {
	if !p.Live || !p.program.IdleCostsEvents && p.Input.canBecomeLate() {
		return -1
	}
	return p.program.Idle
}

// canBecomeLate takes an input that has had no record to be timed by arrival, unless others replay their times.
func (in *Input) canBecomeLate() bool {
	if in.Time == Undecided {
		return in.NeedsTime && slices.ContainsFunc(in.Part.partitions, func(other *Partition) bool { return other.Input.Decided == ByField })
	}
	return in.NeedsTime && in.Time != ByArrival
}

func (p *Partition) isCaughtUp() bool { return p.CaughtUp == nil || p.CaughtUp() }

func (p *Part) fallIdle(partition *Partition, now time.Time) bool {
	patience := partition.patience()
	partition.idle = patience >= 0 && now.Sub(partition.heard) >= patience && partition.isCaughtUp()
	if partition.idle && (partition.greatest == operator.MinTime || !partition.Input.NeedsTime) {
		partition.trustJump(partition.limitsAt(now))
	}
	return partition.idle
}

func (p *Part) tellOfWait(blocker *Partition, now time.Time) {
	if blocker == nil || !blocker.Live || blocker.followsWallClock() || now.Sub(blocker.delivered) < WaitWorthTelling ||
		p.toldOfWait.After(blocker.delivered) || now.Sub(p.toldOfWait) < tellingPause || !p.holdsBack() {
		return
	}
	if isSilent := blocker.IsGate || blocker.isCaughtUp(); !isSilent || blocker.patience() < 0 {
		p.toldOfWait = now
		p.program.OnWait(blocker.Name, isSilent)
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
	next := p.Due()
	for _, partition := range p.partitions {
		next = min(next, partition.head())
	}
	next = min(next, operator.MaxTime-1)
	if !p.silentSince.IsZero() {
		wait = min(wait, next-p.timeInSilence(now))
	}
	for _, partition := range p.partitions {
		left := int64(0)
		switch patience := partition.patience(); {
		case partition.followsWallClock():
			left = next - now.UnixMilli() + 1
		case !partition.idle && !partition.ended && patience >= 0:
			left = (patience - now.Sub(partition.heard) + time.Millisecond).Milliseconds()
		}
		// What is overdue is held back by something else, and that has a time of its own.
		if left > 0 {
			wait = min(wait, left)
		}
	}
	return time.Duration(max(wait, 1)) * time.Millisecond
}
