package operator

// BatchWindow runs, for each group, from an event that opens it to one that closes it.
type BatchWindow[S any] struct {
	batchWindow
	states states[S]
}

// NewBatchWindow returns an empty window.
func NewBatchWindow[S any](clock *Clock, aggregate Aggregate[S]) *BatchWindow[S] {
	w := &BatchWindow[S]{states: states[S]{Aggregate: aggregate}}
	w.init(clock, &w.states, aggregate.Distincts)
	return w
}

// Add returns the aggregates that the present event must be added to, or nil if the group's window is
// not open and the event does not open it.
func (w *BatchWindow[S]) Add(key Key, opens bool) *S {
	id := w.add(key, opens)
	if id == none {
		return nil
	}
	return &w.states.open[id]
}

type batchWindow struct{ groups }

func (w *batchWindow) add(key Key, opens bool) int32 {
	id := w.table.find(key)
	if id == none {
		if !opens {
			return none
		}
		id = w.create(key, 0)
	}
	g := w.table.at(id)
	g.seen++
	w.enter(id, g)
	return id
}

// Close closes the window that got the latest event.
func (w *batchWindow) Close() {
	w.close(w.current, 0, 0)
	w.forget(w.current)
	w.tidy()
}

// Unfilled counts the events in windows that are open.
func (w *batchWindow) Unfilled() (events int64) {
	for g := range w.table.all {
		events += g.seen
	}
	return events
}
