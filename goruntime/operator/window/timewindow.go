package window

import (
	"cmp"
	"slices"

	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// TimeWindow closes a group's window size after its oldest event, then drops the events of its first
// advance.
type TimeWindow[S any] struct {
	timeWindow
	states[group, S]
}

// NewTimeWindow returns an empty window. Durations are in milliseconds.
func NewTimeWindow[S any](clock *operator.Clock, size, advance int64, aggregate Aggregate[S]) *TimeWindow[S] {
	w := &TimeWindow[S]{timeWindow: timeWindow{size: size, advance: advance}}
	w.init(clock, aggregate, &w.groups, w.transfer)
	w.timers = state.NewTimers(&clock.Scope, w.fire)
	return w
}

// Add returns the aggregates that the present event must be added to.
func (w *TimeWindow[S]) Add(key state.Key) *S { return w.openOf(w.add(key)) }

// Each slice of a timeWindow starts a window. Slices start in time order, so their deadlines need a
// queue and no heap.
type timeWindow struct {
	groups
	size, advance int64
	timers        *state.Timers
	deadlines     state.LongQueue[deadline]
	// closing is room for the groups that are due together.
	closing []int32
	firings uint
}

type deadline struct {
	time  int64
	group int32
}

func (w *timeWindow) add(key state.Key) *group {
	now := w.clock.Time
	id := w.find(key)
	if id == state.None {
		id = w.create(key, now)
		w.schedule(deadline{now + w.size, id})
	}
	w.enter(id)
	g := w.at(id)
	if now >= g.start+w.advance {
		w.seal(id, now)
		w.schedule(deadline{now + w.size, id})
	}
	w.hold()
	return g
}

func (w *timeWindow) schedule(d deadline) {
	w.deadlines.Push(d)
	w.timers.Wake(d.time)
}

func (w *timeWindow) fire(end int64) {
	q := &w.deadlines
	closing := w.closing[:0]
	for ; q.Len() > 0 && q.At(0).time == end; q.DropOldest() {
		closing = append(closing, q.At(0).group)
	}
	w.inTurn(closing, func(id int32) {
		w.close(id, end-w.size, end)
		w.dropOldest(id)
	})
	w.closing = closing
	if renumbered := w.tidy(); renumbered != nil {
		w.closing = nil
		for i := range q.Len() {
			state.Renumber(renumbered, &q.At(i).group)
		}
	}
	if w.firings++; w.firings%state.Lead == 0 && q.Len() >= 3*state.Lead {
		w.fetchNext()
	}
	if q.Len() > 0 {
		w.timers.Wake(q.At(0).time)
	}
}

// fetchNext serves groups that each have a deadline of their own.
func (w *timeWindow) fetchNext() {
	var near, far [state.Lead]int32
	for i := range near {
		near[i], far[i] = w.deadlines.At(state.Lead+i).group, w.deadlines.At(2*state.Lead+i).group
	}
	w.fetchToClose(&near, &far)
}

// transfer takes only the groups, since each slice has one deadline.
func (w *timeWindow) transfer(c state.Codec) {
	var restored []deadline
	w.groups.transfer(c, func(c state.Codec, id int32, g *group) {
		if !c.Restores() {
			return
		}
		restored = append(restored, deadline{g.start + w.size, id})
		for _, slice := range [...]int32{g.front, g.back} {
			for ; slice != state.None; slice = w.sliceAt(slice).below {
				if slice != g.back {
					restored = append(restored, deadline{w.sliceAt(slice).start + w.size, id})
				}
			}
		}
	})
	for q := &w.deadlines; c.Restores() && q.Len() > 0; q.DropOldest() {
		restored = append(restored, *q.At(0)) // Another share has been restored.
	}
	slices.SortFunc(restored, func(a, b deadline) int { return cmp.Compare(a.time, b.time) })
	for _, d := range restored {
		w.schedule(d)
	}
}
