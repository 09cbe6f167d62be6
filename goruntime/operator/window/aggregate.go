package window

import (
	"iter"
	"slices"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// Aggregate says what a window computes. S holds the aggregates of one slice of a group's events, and
// its zero value stands for no events.
type Aggregate[S any] struct {
	// Merge adds to s the events of a later slice.
	Merge func(s, later *S)
	// Close gets each window that closes. Its arguments are good only during the call.
	Close func(w *Closed, s *S)
	// Distincts is the number of sets of distinct values. They cannot be merged, so they are not part of S.
	Distincts int
	// NewUnsliced, unless nil, returns the state of the other aggregates that are not, for a new group.
	NewUnsliced func() []Unsliced
	// ClosesEachValue calls Close for each value of the first set, in ascending order, with that as the Key.
	ClosesEachValue bool
}

func closeEachValue[S any](closeOne func(*Closed, *S)) func(*Closed, *S) {
	return func(w *Closed, s *S) {
		for _, w.Key = range slices.SortedFunc(w.DistinctValues(0), state.Key.Compare) {
			closeOne(w, s)
		}
	}
}

// Closed describes a window that is closing.
type Closed struct {
	Key state.Key
	// Start and End are the bounds of a time window, in milliseconds.
	Start, End int64
	whole      *whole
}

// Distinct counts the values in one of the window's distinct sets.
func (w *Closed) Distinct(index int) int64 { return int64(w.whole.distincts[index].values.Len()) }

// DistinctValues yields the values in one of the window's distinct sets, in no useful order.
func (w *Closed) DistinctValues(index int) iter.Seq[state.Key] {
	values := &w.whole.distincts[index].values
	return func(yield func(state.Key) bool) {
		values.Numbers(func(id int32) bool { return yield(values.Key(id)) })
	}
}

// Unsliced returns one of what [Aggregate.NewUnsliced] has made for the window.
func (w *Closed) Unsliced(index int) Unsliced { return w.whole.unsliced[index] }

// FloorSeconds converts a bound of a window to whole seconds.
func FloorSeconds(milliseconds int64) int64 { return operator.FloorDiv(milliseconds, 1000) }

// stateStore is all that windows need to know of a query's aggregates, which follow the head of each group and of
// each sealed slice.
type stateStore interface {
	// insert, remove and shrink are those of the table of groups. A new one is zero.
	insert(key state.Key) int32
	remove(group int32)
	shrink() (renumbered []int32)
	addSealed()
	clearSealed(slice int32)
	rearrangeSealed(renumbered []int32)
	// seal moves a group's open slice to an empty sealed one.
	seal(group, slice int32)
	mergeSealed(slice, later int32)
	// addStraggler merges a late event, which has been put aside, into a sealed slice.
	addStraggler(slice int32)
	clearStraggler()
	// close hands on the merger of two sealed slices, either of which may be none, and an open one.
	close(w *Closed, first, second, group int32)
	transferGroups(c state.Codec, each func(c state.Codec, id int32))
	transferOpen(c state.Codec, g *group)
	transferSealed(c state.Codec, slice int32)
}

// headed is aggregates with their bookkeeping, which code that is not generic finds at their address.
type headed[H, S any] struct {
	head       H
	aggregates S
}

// states implements stateStore. H is group, or a struct that starts with one.
type states[H, S any] struct {
	Aggregate[S]
	open                    state.Table[headed[H, S]]
	slices                  state.Pages[headed[sealedSlice, S]]
	merged, straggler, zero S
	// window transfers the whole window, and slice an S.
	window operator.State
	slice  func(*S, state.Codec)
}

func (s *states[H, S]) init(clock *operator.Clock, aggregate Aggregate[S], gs *groups, window operator.State) {
	if s.Aggregate, s.window = aggregate, window; s.ClosesEachValue {
		s.Close = closeEachValue(s.Close)
	}
	gs.clock, gs.store, gs.table, gs.sealed = clock, s, &s.open.Numbering, &s.slices.Records
	gs.distinctCount, gs.newUnsliced = aggregate.Distincts, aggregate.NewUnsliced
	gs.hasWholes = aggregate.Distincts > 0 || aggregate.NewUnsliced != nil
	clock.Hold(gs.oldestOrigin)
}

// State takes the method that transfers a slice.
func (s *states[H, S]) State(slice func(*S, state.Codec)) operator.State {
	s.slice = slice
	return s.window
}

// openOf returns the aggregates of a group's open slice.
func (*states[H, S]) openOf(g *group) *S { return &(*headed[H, S])(unsafe.Pointer(g)).aggregates }

func (s *states[H, S]) insert(key state.Key) int32 { return s.open.Insert(key, headed[H, S]{}) }
func (s *states[H, S]) remove(group int32)         { s.open.Remove(group) }
func (s *states[H, S]) shrink() []int32            { return s.open.Shrink() }

func (s *states[H, S]) addSealed()                         { s.slices.Add() }
func (s *states[H, S]) clearSealed(slice int32)            { s.slices.At(slice).aggregates = s.zero }
func (s *states[H, S]) rearrangeSealed(renumbered []int32) { s.slices.Rearrange(renumbered) }

func (s *states[H, S]) seal(group, slice int32) {
	open := &s.open.At(group).aggregates
	s.slices.At(slice).aggregates, *open = *open, s.zero
}

func (s *states[H, S]) mergeSealed(slice, later int32) {
	s.Merge(&s.slices.At(slice).aggregates, &s.slices.At(later).aggregates)
}

func (s *states[H, S]) addStraggler(slice int32) {
	s.Merge(&s.slices.At(slice).aggregates, &s.straggler)
}
func (s *states[H, S]) clearStraggler() { s.straggler = s.zero }

func (s *states[H, S]) close(w *Closed, first, second, group int32) {
	open := &s.open.At(group).aggregates
	if first == state.None {
		s.Close(w, open)
		return
	}
	s.Merge(&s.merged, &s.slices.At(first).aggregates)
	if second != state.None {
		s.Merge(&s.merged, &s.slices.At(second).aggregates)
	}
	s.Merge(&s.merged, open)
	s.Close(w, &s.merged)
	s.merged = s.zero
}

func (s *states[H, S]) transferGroups(c state.Codec, each func(c state.Codec, id int32)) {
	s.open.TransferChanges(c, func(c state.Codec, id int32, _ *headed[H, S]) { each(c, id) })
}

func (s *states[H, S]) transferOpen(c state.Codec, g *group) { s.slice(s.openOf(g), c) }

func (s *states[H, S]) transferSealed(c state.Codec, slice int32) {
	s.slice(&s.slices.At(slice).aggregates, c)
}
