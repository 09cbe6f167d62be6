package window

import (
	"slices"

	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// RangeWindow covers [k·advance, k·advance + size) for every integer k.
type RangeWindow[S any] struct {
	rangeWindow
	states[group, S]
}

// NewRangeWindow returns an empty window. Durations are in milliseconds.
func NewRangeWindow[S any](clock *operator.Clock, size, advance int64, aggregate Aggregate[S]) *RangeWindow[S] {
	w := &RangeWindow[S]{rangeWindow: rangeWindow{grid: operator.Grid{Size: size, Advance: advance}, sliceEnd: operator.MinTime}}
	w.init(clock, aggregate, &w.groups, w.transfer)
	w.timers = state.NewTimers(&clock.Scope, w.fire)
	return w
}

// NewGridWindow returns an empty window on any grid.
func NewGridWindow[S any](clock *operator.Clock, grid operator.Grid, aggregate Aggregate[S]) *RangeWindow[S] {
	w := NewRangeWindow(clock, grid.Size, grid.Advance, aggregate)
	w.grid = grid
	return w
}

// Add returns the aggregates that the present event must be added to.
func (w *RangeWindow[S]) Add(key state.Key) *S {
	if g := w.add(key); g != nil {
		return w.openOf(g)
	}
	return &w.straggler
}

// All groups of a rangeWindow close together, so it has one deadline, and keeps them in key order.
type rangeWindow struct {
	groups
	grid   operator.Grid
	timers *state.Timers
	// The latest event fell in the slice that starts at the unit sliceStart. While time is before sliceEnd,
	// so will the next.
	sliceStart, sliceEnd int64
	isLate               bool
	// sorted lists the groups that outlived the last deadline, and fresh those made since.
	sorted, fresh []int32
}

// TakesLate reports whether a window that covers the present event, which is late, is still open. If so,
// the event must be added.
func (w *rangeWindow) TakesLate() bool {
	t := w.clock.LateTime()
	if t == operator.MinTime || w.grid.SliceAt(t) < w.grid.FirstAfter(w.clock.Time) {
		return false
	}
	w.isLate, w.sliceEnd = true, operator.MinTime
	return true
}

// add returns nil if the event is a straggler.
func (w *rangeWindow) add(key state.Key) *group {
	if w.clock.Time >= w.sliceEnd {
		w.findSlice()
	}
	id := w.find(key)
	if id == state.None {
		id = w.create(key, w.sliceStart)
		w.fresh = state.Extend(w.fresh)
		if w.fresh[len(w.fresh)-1] = id; !w.timers.IsSet() {
			w.timers.Wake(w.grid.FirstEnd(w.clock.Time))
		}
	}
	w.enter(id)
	g := w.at(id)
	if g.start < w.sliceStart {
		w.seal(id, w.sliceStart)
	} else if g.start > w.sliceStart {
		w.hasStraggler, w.stragglerStart, g = true, w.sliceStart, nil
	}
	w.hold()
	return g
}

func (w *rangeWindow) findSlice() {
	w.settle()
	if w.isLate {
		w.sliceStart, w.isLate = w.grid.SliceAt(w.clock.LateTime()), false
		return
	}
	w.sliceStart = w.grid.SliceAt(w.clock.Time)
	w.sliceEnd = w.grid.StartOf(w.sliceStart + w.grid.SliceLength())
}

func (w *rangeWindow) fire(end int64) {
	w.settle()
	start, next := w.grid.StartOf(w.grid.FirstAfter(end-1)), w.grid.FirstAfter(end)
	w.table.Sort(w.fresh)
	// The old groups move to the back of the list, so that those which are left can fill it from the front.
	fresh, all := w.fresh, slices.Insert(w.sorted, 0, w.fresh...)
	left, old := all[:0], all[len(fresh):]
	for len(old)+len(fresh) > 0 {
		var id int32
		if len(fresh) == 0 || len(old) > 0 && w.table.Precedes(old[0], fresh[0]) {
			w.fetchClosing(old)
			id, old = old[0], old[1:]
		} else {
			w.fetchClosing(fresh)
			id, fresh = fresh[0], fresh[1:]
		}
		w.close(id, start, end)
		forgotten := false
		for !forgotten && w.oldestStart(id) < next {
			forgotten = w.dropOldest(id)
		}
		if !forgotten {
			left = append(left, id)
		}
	}
	if w.table.IsLarge() && 2*len(w.fresh) < cap(w.fresh) {
		w.fresh = nil // The first window has the most.
	}
	w.sorted, w.fresh = left, w.fresh[:0]
	if renumbered := w.tidy(); renumbered != nil {
		w.sorted, w.fresh = slices.Clone(left), nil
		for i := range w.sorted {
			state.Renumber(renumbered, &w.sorted[i])
		}
	}
	if len(left) > 0 {
		w.timers.Wake(w.grid.FirstEnd(end))
	}
}

func (w *rangeWindow) transfer(c state.Codec) {
	w.settle()
	w.timers.Transfer(c)
	w.groups.transfer(c, func(c state.Codec, id int32, _ *group) {
		if c.Restores() {
			w.fresh = append(w.fresh, id)
		}
	})
}
