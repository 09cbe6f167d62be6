package window

import (
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// BatchWindow runs, for each group, from an event that opens it to one that closes it.
type BatchWindow[S any] struct {
	batchWindow
	states[countedGroup, S]
}

// NewBatchWindow returns an empty window.
func NewBatchWindow[S any](clock *operator.Clock, aggregate Aggregate[S]) *BatchWindow[S] {
	w := &BatchWindow[S]{}
	w.init(clock, aggregate, &w.groups, w.transfer)
	return w
}

// Add returns the aggregates that the present event must be added to, or nil if the group's window is
// not open and the event does not open it.
func (w *BatchWindow[S]) Add(key state.Key, opens bool) *S {
	if g := w.add(key, opens); g != nil {
		return w.openOf(g)
	}
	return nil
}

type batchWindow struct{ groups }

func (w *batchWindow) add(key state.Key, opens bool) *group {
	id := w.find(key)
	if id == state.None {
		if !opens {
			return nil
		}
		id = w.create(key, 0)
	}
	w.enter(id)
	g := w.at(id)
	counted(g).seen++
	w.hold()
	return g
}

// Close closes the window that got the latest event.
func (w *batchWindow) Close() {
	w.close(w.current, 0, 0)
	w.forget(w.current)
	w.tidy()
}

// Unfilled counts the events in windows that are open.
func (w *batchWindow) Unfilled() int64 { return w.allHeld() }

func (w *batchWindow) transfer(c state.Codec) {
	w.groups.transfer(c, func(c state.Codec, _ int32, g *group) { c.Int(&counted(g).seen) })
}
