package operator

import "slices"

// RangeWindow covers [k·advance, k·advance + size) for every integer k.
type RangeWindow[S any] struct {
	rangeWindow
	states states[S]
}

// NewRangeWindow returns an empty window. Durations are in milliseconds.
func NewRangeWindow[S any](clock *Clock, size, advance int64, aggregate Aggregate[S]) *RangeWindow[S] {
	w := &RangeWindow[S]{rangeWindow{size: size, advance: advance, sliceEnd: MinTime}, states[S]{Aggregate: aggregate}}
	w.init(clock, &w.states, aggregate.Distincts)
	w.timer = clock.newTimer(w.fire)
	return w
}

// NewCalendarWindow returns an empty window whose durations are in the units of a calendar.
func NewCalendarWindow[S any](clock *Clock, size, advance int64, calendar Calendar, aggregate Aggregate[S]) *RangeWindow[S] {
	w := NewRangeWindow(clock, size, advance, aggregate)
	w.calendar = &calendar
	return w
}

// Add returns the aggregates that the present event must be added to.
func (w *RangeWindow[S]) Add(key Key) *S {
	id := w.add(key)
	return &w.states.open[id]
}

// All groups of a rangeWindow close together, so it has one deadline, and keeps them in key order.
type rangeWindow struct {
	groups
	// Sizes and the starts of slices count the units of calendar, or if that is nil, milliseconds.
	size, advance int64
	calendar      *Calendar
	timer         *timer
	// The latest event fell in the slice that starts at the unit sliceStart and ends at the time sliceEnd.
	sliceStart, sliceEnd int64
	// sorted lists the groups that outlived the last deadline, and fresh those made since.
	sorted, fresh []int32
}

func (w *rangeWindow) add(key Key) int32 {
	now := w.clock.now
	if now >= w.sliceEnd {
		w.sliceStart = floorDiv(w.calendar.unitAt(now), w.advance) * w.advance
		w.sliceEnd = w.calendar.startOf(w.sliceStart + w.advance)
	}
	id := w.table.find(key)
	if id == none {
		id = w.create(key, w.sliceStart)
		w.fresh = append(w.fresh, id)
		if w.timer.deadline == Never {
			w.schedule(w.firstAfter(now))
		}
	} else if w.table.at(id).start != w.sliceStart {
		w.seal(id, w.sliceStart)
	}
	w.enter(id, w.table.at(id))
	return id
}

// firstAfter returns the first unit of the first window that ends after t.
func (w *rangeWindow) firstAfter(t int64) int64 {
	return (floorDiv(w.calendar.unitAt(t)-w.size, w.advance) + 1) * w.advance
}

func (w *rangeWindow) schedule(first int64) { w.clock.set(w.timer, w.calendar.startOf(first+w.size)) }

func (w *rangeWindow) fire(end int64) {
	w.sortInFresh()
	start, next := w.calendar.startOf(w.firstAfter(end-1)), w.firstAfter(end)
	left := w.sorted[:0]
	for _, id := range w.sorted {
		w.close(id, start, end)
		forgotten := false
		for !forgotten && w.oldestStart(id) < next {
			forgotten = w.dropOldest(id)
		}
		if !forgotten {
			left = append(left, id)
		}
	}
	w.sorted = left
	if renumbered := w.tidy(); renumbered != nil {
		w.sorted, w.fresh = slices.Clone(left), nil
		for i := range w.sorted {
			renumber(renumbered, &w.sorted[i])
		}
	}
	if len(left) > 0 {
		w.schedule(next)
	}
}

// sortInFresh merges from the back, which needs no third list.
func (w *rangeWindow) sortInFresh() {
	slices.SortFunc(w.fresh, w.table.compare)
	old, fresh := len(w.sorted), len(w.fresh)
	w.sorted = append(w.sorted, w.fresh...)
	for fresh > 0 {
		if old > 0 && w.table.compare(w.sorted[old-1], w.fresh[fresh-1]) > 0 {
			old--
			w.sorted[old+fresh] = w.sorted[old]
		} else {
			fresh--
			w.sorted[old+fresh] = w.fresh[fresh]
		}
	}
	w.fresh = w.fresh[:0]
}
