package core

import (
	"math"
	"slices"
	"sync"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// The original program admits and merges the events, and has the outputs. Copies of it may handle the events on
// other cores. They only record their results, which the original hands on in the order of one thread.

// Split says how copies can share the events of a part.
type Split uint8

// The ways to split.
const (
	// Whole has the original handle all events.
	Whole Split = iota
	// ByBatch is for a part whose results depend on their own rows alone. Any copy may handle a batch, before its turn.
	ByBatch
	// ByKey gives all events that have the same key to one lane, which is a copy with a goroutine of its own.
	ByKey
)

// Cores says how a run uses them.
type Cores struct {
	// Declare declares the program once more.
	Declare func(*Program)
	// Parallelism is how many lanes are wanted. With 1, the original does all but decode.
	Parallelism int
	// StaysWhole splits no part. Batches still get their times where they are decoded.
	StaysWhole bool
	// Varies is set if the program may call the user's code to find an event's time.
	Varies bool
	// Saves is set if there are checkpoints.
	Saves bool
	// Grain is 0, unless a test wants rounds and their results cut into pieces of about so many bytes.
	Grain  int
	Serial *format.Serial
}

// UseCores comes before any state is restored.
func (p *Program) UseCores(cores Cores) {
	p.cores = cores
	for _, part := range p.Parts {
		if cores.Parallelism == 1 || cores.StaysWhole || cores.Saves && !part.canRegroup() {
			part.Split = Whole
		}
	}
	if slices.ContainsFunc(p.Parts, func(part *Part) bool { return part.Split == ByKey }) {
		p.lanes = newLanes(p, min(cores.Parallelism, state.MostShares))
	}
}

// StartCores follows the connecting of the streams. What it returns ends the goroutines, which must have been drained.
func (p *Program) StartCores() (stop func()) {
	if p.cores.Parallelism == 1 {
		return func() {}
	}
	streams := make([]Stream, len(p.Streams))
	for i, s := range p.Streams {
		streams[i] = Stream{Connected: s.Connected, Bytes: s.Bytes, NewEncoder: s.NewEncoder}
	}
	copies := &sync.Pool{New: func() any { return p.newCopy().connectLike(streams) }}
	preparers := map[*Input]*preparer{}
	for i, in := range p.Inputs {
		if in.Part.Split != Whole || !p.cores.Varies {
			preparers[in] = newPreparer(in, i, copies)
		}
	}
	if p.preparers.Store(&preparers); p.lanes == nil {
		return func() {}
	}
	p.lanes.start(streams)
	return p.lanes.stop
}

// preparerOf returns nil while an input's batches are not to be prepared. Any goroutine may call it.
func (p *Program) preparerOf(in *Input) *preparer {
	if preparers := p.preparers.Load(); preparers != nil {
		return (*preparers)[in]
	}
	return nil
}

// newCopy may be called by any goroutine.
func (p *Program) newCopy() *Program {
	c := &Program{}
	c.recorder = &recorder{cursor: &c.Cursor}
	p.cores.Declare(c)
	return c
}

// connectLike has a copy record the streams that the original writes.
func (p *Program) connectLike(streams []Stream) *Program {
	for i, s := range p.Streams {
		if !streams[i].Connected {
			continue
		}
		recorder := &streamRecorder{recorder: p.recorder, stream: s, index: int32(i)}
		if streams[i].Bytes != nil {
			recorder.encoder = streams[i].NewEncoder()
		}
		s.Connect(&Sink{Limit: math.MaxInt}, recorder, 1)
	}
	return p
}

// Drain hands on the results of all events so far. The lanes then stand still until the next event.
func (p *Program) Drain() {
	if p.lanes != nil {
		p.lanes.drain()
		p.lanes.part = nil
	}
}

// clocks returns those that have the part's timers and state, once they stand still.
func (p *Part) clocks() (clocks []*operator.Clock) {
	if p.Split != ByKey {
		return []*operator.Clock{p.Clock}
	}
	p.program.Drain()
	for _, l := range p.program.lanes.all {
		clocks = append(clocks, l.Parts[p.index].Clock)
	}
	return clocks
}

func (p *Part) least(of func(*operator.Clock) int64) int64 {
	least := int64(operator.Never)
	for _, clock := range p.clocks() {
		least = min(least, of(clock))
	}
	return least
}

// Due returns the next deadline, or operator.Never.
func (p *Part) Due() int64 { return p.least((*operator.Clock).Due) }

// OldestHeld returns the number of the oldest input event that is still needed, or operator.Never.
func (p *Part) OldestHeld() int64 { return p.least((*operator.Clock).OldestHeld) }

// handle has the events in some rows of a batch handled, now or by the lanes. It returns the row at which it stopped.
func (p *Part) handle(b *Batch, from, to int) int {
	switch {
	case p.Split == ByKey:
		p.program.lanes.add(b, from, to)
	case b.ahead != nil:
		p.program.replay(b, from, to)
	default:
		return b.Rows.Push(from, to)
	}
	p.Clock.Pass(to-from, b.times[to-1])
	return to
}
