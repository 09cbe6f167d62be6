package operator

import "slices"

// TimeWindow closes a group's window size after its oldest event, then drops the events of its first
// advance.
type TimeWindow[S any] struct {
	timeWindow
	states states[S]
}

// NewTimeWindow returns an empty window. Durations are in milliseconds.
func NewTimeWindow[S any](clock *Clock, size, advance int64, aggregate Aggregate[S]) *TimeWindow[S] {
	w := &TimeWindow[S]{timeWindow{size: size, advance: advance}, states[S]{Aggregate: aggregate}}
	w.init(clock, &w.states, aggregate.Distincts)
	w.timer = clock.newTimer(w.fire)
	return w
}

// Add returns the aggregates that the present event must be added to.
func (w *TimeWindow[S]) Add(key Key) *S {
	id := w.add(key)
	return &w.states.open[id]
}

// Each slice of a timeWindow starts a window. Slices start in time order, so their deadlines need a
// queue and no heap.
type timeWindow struct {
	groups
	size, advance int64
	timer         *timer
	deadlines     queue[deadline]
	// closing is room for the groups that are due together.
	closing []int32
}

type deadline struct {
	time  int64
	group int32
}

func (w *timeWindow) add(key Key) int32 {
	now := w.clock.now
	id := w.table.find(key)
	if id == none {
		id = w.create(key, now)
		w.schedule(id)
	} else if now >= w.table.at(id).start+w.advance {
		w.seal(id, now)
		w.schedule(id)
	}
	w.enter(id, w.table.at(id))
	return id
}

func (w *timeWindow) schedule(id int32) {
	end := w.clock.now + w.size
	w.deadlines.push(deadline{end, id})
	w.clock.set(w.timer, end)
}

func (w *timeWindow) fire(end int64) {
	q := &w.deadlines
	closing, next := w.closing[:0], q.head
	for ; next < q.tail && q.at(next).time == end; next++ {
		closing = append(closing, q.at(next).group)
	}
	q.dropBefore(next)
	slices.SortFunc(closing, w.table.compare)
	for _, id := range closing {
		w.close(id, end-w.size, end)
		w.dropOldest(id)
	}
	w.closing = closing
	if renumbered := w.tidy(); renumbered != nil {
		w.closing = nil
		for position := q.head; position < q.tail; position++ {
			renumber(renumbered, &q.at(position).group)
		}
	}
	if q.len() > 0 {
		w.clock.set(w.timer, q.at(q.head).time)
	}
}
