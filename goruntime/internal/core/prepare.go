package core

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/cqlgen/cqlgen/goruntime/state"
)

// All that a batch needs before its turn is done by the goroutine that has decoded it, while it is in that
// core's cache. The loop then looks at little more than its first and last time.

// preparer has what other goroutines may know of an input.
type preparer struct {
	// timed is a copy of the input, in which the source of time is settled.
	timed Input
	index int
	split Split
	lanes int
	// copies are those of the program that no goroutine is using.
	copies *sync.Pool
	// yieldsTooMuch is set once the results of a batch have outgrown mostAhead.
	yieldsTooMuch atomic.Bool
}

// prepared is what a preparer leaves in a batch.
type prepared struct {
	// isStamped is set if the batch has its times, and isSteady if each is that before it or a little later.
	isStamped, isSteady bool
	// ahead has the results of all rows, if those depend on nothing else.
	ahead *results
	// shares has one for each lane, or none. Their rows lie in dealt.
	shares []Share
	dealt  []state.Dealt
}

func newPreparer(in *Input, index int, copies *sync.Pool) *preparer {
	p := &preparer{timed: *in, index: index, split: in.Part.Split, copies: copies}
	if in.Time == Undecided {
		p.timed.Time = ByField // Times of arrival would replace these.
	}
	if p.split == ByKey {
		p.lanes = len(in.Part.program.lanes.all)
	}
	return p
}

// Prepare may be called by any goroutine that has a batch to itself. It changes no result.
func (in *Input) Prepare(b *Batch) {
	p := in.Part.program.preparerOf(in)
	if p == nil || b.isStamped {
		return
	}
	b.stamp(&p.timed)
	b.isStamped, b.isSteady = true, p.timed.Time != ByArrival && isSteady(b.times)
	switch p.split {
	case ByBatch:
		p.handleAhead(b)
	case ByKey:
		p.deal(b)
	case Whole:
	}
}

func (b *Batch) stamp(in *Input) {
	n := b.Rows.Len()
	b.times = slices.Grow(b.times[:0], n)[:n]
	in.Stamp(b, b.times)
}

func isSteady(times []int64) bool {
	for i := 1; i < len(times); i++ {
		if times[i] < times[i-1] || uint64(times[i]-times[i-1]) > longestTrustedJump {
			return false
		}
	}
	return true
}

// mostAhead bounds the bytes of a batch's results. A query that makes more of one is left to the original, which
// writes as it goes.
const mostAhead = 8 << 20

func (p *preparer) handleAhead(b *Batch) {
	if p.yieldsTooMuch.Load() {
		return
	}
	c := p.copies.Get().(*Program)
	in, r := c.Inputs[p.index], c.recorder
	c.Cursor.Clock, r.results, r.most = in.Part.Clock, newResults(), mostAhead
	r.overflow = func() {
		p.yieldsTooMuch.Store(true)
		r.results = newResults()
	}
	if in.Typed.PushAll(b); !p.yieldsTooMuch.Load() {
		b.ahead = r.results
	}
	r.results = nil
	p.copies.Put(c)
}

func (p *preparer) deal(b *Batch) {
	c := p.copies.Get().(*Program)
	c.dealer.Begin(len(b.times), p.lanes)
	c.Inputs[p.index].Typed.Deal(b, &c.dealer)
	dealt, ends := c.dealer.End(b.dealt)
	p.copies.Put(c)
	b.dealt = dealt
	start := int32(0)
	for _, end := range ends[:p.lanes] {
		b.shares, start = append(b.shares, Share{rows: dealt[start:end], input: p.index}), end
	}
}

// Unprepare forgets what [Input.Prepare] has done.
func (b *Batch) Unprepare() {
	if b.ahead != nil {
		b.ahead.release()
	}
	b.prepared = prepared{shares: b.shares[:0], dealt: b.dealt}
}
