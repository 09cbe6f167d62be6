package core

import (
	"cmp"
	"strings"
)

const (
	// A round is sent once it has so many events. Larger ones would leave the cache, and smaller ones wake the lanes more often.
	eventsOfRound = 12_000
	// A long record counts as an event for each so many bytes, since a round keeps its records in memory.
	bytesOfEvent = 256
	// roundsAhead is how many may be unmerged.
	roundsAhead = 3
	// A lane hands on its results in pieces of so many bytes, and waits while piecesAhead are unmerged.
	bytesOfPiece = 128 << 10
	piecesAhead  = 8
)

// lanes deals out the events of the parts that are split by key. It works for one part at a time.
type lanes struct {
	original *Program
	all      []*lane
	// part is nil if nothing is on its way.
	part *Part
	// open is the round that is being filled, and sent are those that have not been merged, oldest first.
	open *round
	sent []*round
	// until is the time that the last round moves the lanes to.
	until     int64
	most      int
	isMerging bool
	// heads is room for a merge.
	heads []head
}

// round is a stretch of the events of a part, in their order. Each lane goes through all its runs.
type round struct {
	// part is an index of Program.Parts.
	part int
	runs []run
	// ownTimes has those of the late events.
	ownTimes []int64
	// until is the time to move on to after the runs.
	until int64
	// ends is set if the inputs have ended.
	ends bool

	// Only the original uses the rest. held are the batches of the runs, and rejects those of admission.
	held    []*Batch
	rejects *results
	size    int
}

// run is consecutive rows of a batch.
type run struct {
	batch *Batch
	// offset and a row add up to the number of its event.
	offset   int64
	from, to int32
	// late is 0, or for the one row of a run that is late, counts the round's up to it.
	late int32
	// joined counts the runs that follow it and are merged with it by time. Among equals the earlier run goes first.
	joined int32
}

func newLanes(original *Program, count int) *lanes {
	l := &lanes{original: original, open: &round{rejects: newResults()}, most: cmp.Or(original.cores.Grain/16, eventsOfRound)}
	for index := range count {
		l.all = append(l.all, newLane(original, index))
	}
	return l
}

func (l *lanes) start(streams []Stream) {
	for _, lane := range l.all {
		lane.connectLike(streams)
		for at, part := range l.original.Parts {
			if part.Clock.IgnoresOrigins() {
				lane.Parts[at].Clock.IgnoreOrigins()
			}
		}
		l.original.Windows = append(l.original.Windows, lane.Windows...)
		go lane.work()
	}
}

func (l *lanes) stop() {
	for _, lane := range l.all {
		close(lane.rounds)
	}
}

// turnTo comes before the original moves a part on, so that what the part before has yielded comes first.
func (l *lanes) turnTo(part *Part) {
	if l.part == part {
		return
	}
	if l.drain(); part.Split == ByKey {
		l.part, l.until = part, part.Clock.Now()
	} else {
		l.part = nil
	}
}

// add takes events that the part's clock has not yet counted.
func (l *lanes) add(b *Batch, from, to int) {
	r := l.open
	if len(b.shares) == 0 {
		l.original.preparerOf(b.partition.Input).deal(b)
	}
	if b.round != r {
		b.round, r.held = r, append(r.held, b)
		b.holds++
	}
	r.size += (to - from) * max(b.Bytes/len(b.times)/bytesOfEvent, 1)
	offset := l.part.Clock.Events() + 1 - int64(from)
	for row := from; row < to && len(b.states) > 0; row++ {
		if b.IsLate(row) {
			r.addRun(run{b, offset, int32(from), int32(row), 0, 0})
			r.ownTimes, from = append(r.ownTimes, b.OwnTime(row)), row+1
			r.addRun(run{b, offset, int32(row), int32(from), int32(len(r.ownTimes)), 0})
		}
	}
	r.addRun(run{b, offset, int32(from), int32(to), 0, 0})
}

func (r *round) addRun(added run) {
	if added.from < added.to {
		r.runs = append(r.runs, added)
	}
}

// delay has a reject wait for the results that come before it, and reports whether there may be any.
func (l *lanes) delay(stream *Stream, reject Reject) bool {
	if l.part == nil || l.isMerging {
		return false
	}
	reject.Record = strings.Clone(reject.Record)
	m := mark{time: l.part.Clock.Now(), order: 2*l.part.Clock.Events() + 1}
	l.open.rejects.addCall(m, func(p *Program) { p.reject(stream, reject) })
	l.open.size += 1 + len(reject.Record)/bytesOfEvent
	l.sendIfFull()
	return true
}

func (l *lanes) sendIfFull() {
	if l.open.size >= l.most {
		l.send(l.part.Clock.Now())
	}
}

func (l *lanes) send(until int64) {
	r := l.open
	r.part, r.until, l.until = l.part.index, until, until
	l.sent = append(l.sent, r)
	for _, lane := range l.all {
		lane.rounds <- r
	}
	if len(l.sent) < roundsAhead {
		l.open = &round{rejects: newResults()}
		return
	}
	oldest := l.sent[0]
	l.mergeOldest()
	*oldest = round{runs: oldest.runs[:0], ownTimes: oldest.ownTimes[:0], held: oldest.held[:0], rejects: newResults()}
	l.open = oldest
}

func (l *lanes) drain() {
	if l.part == nil {
		return
	}
	if l.open.size > 0 || l.until < l.part.Clock.Now() {
		l.send(l.part.Clock.Now())
	}
	for len(l.sent) > 0 {
		l.mergeOldest()
	}
}

// end closes the part's last windows, and moves its time to until unless the run is halted meanwhile.
func (l *lanes) end(until int64) {
	clock := l.part.Clock
	if l.drain(); clock.Now() >= until {
		return
	}
	clock.EndInputs()
	l.open.ends = true
	if l.send(until); l.mergeOldest() {
		clock.Advance(until)
	}
}
