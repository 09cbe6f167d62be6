package core

import (
	"cmp"
	"slices"

	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// lane is a copy of the program that has the state of some keys.
type lane struct {
	*Program
	original *Program
	index    int
	rounds   chan *round
	pieces   chan *results
	// spacer was declared just before the lane, and only keeps its objects off the lines of the cache that others write.
	spacer *Program

	// These are room for the work on a round.
	stretches []Stretch
	turns     turns
	hashes    [operator.Lookahead]uint32
}

func newLane(original *Program, index int) *lane {
	l := &lane{original: original, index: index, spacer: original.newCopy(), rounds: make(chan *round, roundsAhead), pieces: make(chan *results, piecesAhead)}
	l.Program = original.newCopy()
	l.recorder.results, l.recorder.overflow, l.recorder.most = newResults(), l.handOver, cmp.Or(original.cores.Grain, bytesOfPiece)
	return l
}

func (l *lane) work() {
	for r := range l.rounds {
		clock := l.Parts[r.part].Clock
		l.Cursor.Clock = clock
		for runs := r.runs; len(runs) > 0; runs = runs[1+runs[0].joined:] {
			if late := runs[0].late; late > 0 {
				clock.NoteLate(r.ownTimes[late-1])
			}
			l.handle(runs[:1+runs[0].joined])
		}
		if r.ends {
			l.end(clock, r.until)
		} else {
			clock.Advance(r.until)
		}
		l.recorder.isLast = true
		l.handOver()
	}
}

// handle merges the lane's shares of some runs.
func (l *lane) handle(runs []run) {
	stretches := l.stretches[:0]
	for i := range runs {
		r := &runs[i]
		share := &r.batch.shares[l.index]
		first := share.find(r.from, share.next)
		if share.next = share.find(r.to, first); first < share.next {
			typed := l.Inputs[share.input].Typed
			stretches = append(stretches, Stretch{r.batch, share, share.rows[:share.next], first, r.offset, r.late > 0, typed, &l.hashes})
		}
	}
	if l.stretches = stretches; len(stretches) == 1 {
		stretches[0].typed.PushShare(&stretches[0], operator.Never)
	} else if len(stretches) > 1 {
		l.merge(stretches)
	}
}

func (l *lane) merge(stretches []Stretch) {
	l.turns = slices.Grow(l.turns[:0], 2*len(stretches))[:2*len(stretches)]
	for rank := range stretches {
		l.turns.set(stretches[rank].turn(rank))
	}
	for next := l.turns.first(); next.isEvent; next = l.turns.first() {
		s := &stretches[next.rank]
		s.typed.PushShare(s, l.turns.lastBeforeOthers(int(next.rank)))
		l.turns.set(s.turn(int(next.rank)))
	}
}

// end goes deadline by deadline. If the run is halted, no lane's results count from that deadline on.
func (l *lane) end(clock *operator.Clock, until int64) {
	for clock.EndInputs(); clock.Due() <= until; clock.Advance(clock.Due()) {
		if l.original.Cursor.Halted.Load() && !l.original.EndsWhole {
			l.recorder.addCall(mark{time: clock.Due() - 1, order: haltOrder}, nil)
			return
		}
	}
	clock.Advance(until)
}

func (l *lane) handOver() {
	l.pieces <- l.recorder.results
	l.recorder.results = newResults()
}

// Share has the rows of a batch that go to one lane, which alone uses it.
type Share struct {
	rows []state.Dealt
	// input is an index of Program.Inputs.
	input int
	// Expected counts the rows that the lane's program has been shown, and next is the first after those that it has had.
	Expected, next int
	// Lanes would slow each other down by writing to one line of the cache.
	_ [80]byte
}

// find returns the index of the first of the share's rows that is not before a row of the batch.
func (s *Share) find(row int32, guess int) int {
	return searchNear(len(s.rows), guess, func(i int) bool { return s.rows[i].Row >= row })
}

// Stretch is a lane's share of a run.
type Stretch struct {
	Batch *Batch
	Share *Share
	// Rows are those of the share up to the run's end. The stretch has them from Next on.
	Rows []state.Dealt
	Next int
	// Offset and a row add up to the number of its event.
	Offset int64
	IsLate bool

	typed  Typed
	hashes *[operator.Lookahead]uint32
}

func (s *Stretch) turn(rank int) turn {
	if s.Next == len(s.Rows) {
		return turn{time: operator.Never, rank: int32(rank)}
	}
	return turn{s.Batch.times[s.Rows[s.Next].Row], int32(rank), true}
}

// Expect shows a function the hashes of the next rows of the share, unless it is nil.
func (s *Stretch) Expect(expect func(hashes []uint32)) {
	coming := s.Share.rows[s.Next:]
	if expect != nil {
		coming = coming[:min(len(coming), len(s.hashes))]
		for i, dealt := range coming {
			s.hashes[i] = dealt.Hash
		}
		expect(s.hashes[:len(coming)])
	}
	s.Share.Expected = s.Next + len(coming)
}
