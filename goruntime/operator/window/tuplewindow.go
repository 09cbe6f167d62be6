package window

import (
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// TupleWindow closes a group's window when it holds size events, then drops the oldest advance of them.
type TupleWindow[S any] struct {
	tupleWindow
	states[countedGroup, S]
}

// NewTupleWindow returns an empty window.
func NewTupleWindow[S any](clock *operator.Clock, size, advance int64, aggregate Aggregate[S]) *TupleWindow[S] {
	w := &TupleWindow[S]{tupleWindow: tupleWindow{size: size, advance: advance, last: (size-1)%advance + 1}}
	w.init(clock, aggregate, &w.groups, w.transfer)
	return w
}

// Add returns the aggregates that the present event must be added to. Call CloseIfFull after that.
func (w *TupleWindow[S]) Add(key state.Key) *S { return w.openOf(w.add(key)) }

type tupleWindow struct {
	groups
	// last is how many events the newest slice of a full window has.
	size, advance, last int64
	isFull              bool
}

// countedGroup is the head of a group in a count or batch window. Its slices start at numbers of events.
type countedGroup struct {
	group
	seen int64
}

func counted(g *group) *countedGroup { return (*countedGroup)(unsafe.Pointer(g)) }

func (w *tupleWindow) add(key state.Key) *group {
	id := w.find(key)
	if id == state.None {
		id = w.create(key, 0)
	}
	w.enter(id)
	g := counted(w.at(id))
	if g.seen-g.start == w.advance {
		w.seal(id, g.seen)
	}
	g.seen++
	w.isFull = g.seen-g.start == w.last && w.held(id) == w.size
	w.hold()
	return &g.group
}

// held counts the events in a group of a count or batch window.
func (gs *groups) held(id int32) int64 { return counted(gs.at(id)).seen - gs.oldestStart(id) }

func (gs *groups) allHeld() (events int64) {
	for id := range gs.table.Numbers {
		events += gs.held(id)
	}
	return events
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
	w.dropOldest(w.current)
	w.tidy()
}

// Unfilled counts the events in windows that are not full.
func (w *tupleWindow) Unfilled() int64 { return w.allHeld() }

// transfer adds to each group the events in its open slice, and those that it lacks to be full, which follow from that.
func (w *tupleWindow) transfer(c state.Codec) {
	w.groups.transfer(c, func(c state.Codec, id int32, g *group) {
		c.Offset(&counted(g).seen, g.start)
		lacking := w.size - w.held(id)
		c.Int(&lacking)
	})
}
