package operator

// TupleWindow closes a group's window when it holds size events, then drops the oldest advance of them.
type TupleWindow[S any] struct {
	tupleWindow
	states states[S]
}

// NewTupleWindow returns an empty window.
func NewTupleWindow[S any](clock *Clock, size, advance int64, aggregate Aggregate[S]) *TupleWindow[S] {
	w := &TupleWindow[S]{tupleWindow{size: size, advance: advance}, states[S]{Aggregate: aggregate}}
	w.init(clock, &w.states, aggregate.Distincts)
	return w
}

// Add returns the aggregates that the present event must be added to. Call CloseIfFull after that.
func (w *TupleWindow[S]) Add(key Key) *S {
	id := w.add(key)
	return &w.states.open[id]
}

type tupleWindow struct {
	groups
	size, advance int64
	isFull        bool
}

func (w *tupleWindow) add(key Key) int32 {
	id := w.table.find(key)
	if id == none {
		id = w.create(key, 0)
		w.table.at(id).full = w.size
	}
	g := w.table.at(id)
	if g.seen-g.start == w.advance {
		w.seal(id, g.seen)
	}
	g.seen++
	w.isFull = g.seen == g.full
	w.enter(id, g)
	return id
}

// CloseIfFull closes the window that got the latest event, if that filled it.
func (w *tupleWindow) CloseIfFull() {
	if w.isFull {
		w.closeCurrent()
	}
}

func (w *tupleWindow) closeCurrent() {
	w.isFull = false
	w.close(w.current, 0, 0)
	w.table.at(w.current).full += w.advance
	w.dropOldest(w.current)
	w.tidy()
}

// Unfilled counts the events in windows that are not full.
func (w *tupleWindow) Unfilled() (events int64) {
	for g := range w.table.all {
		events += w.size - (g.full - g.seen)
	}
	return events
}
