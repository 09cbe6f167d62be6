package operator

import (
	"strings"

	"github.com/cqlgen/cqlgen/goruntime/value"
)

// Window holds rows for a while, and yields results as they enter and leave. M is what it keeps of a
// row. An event goes through these steps:
//
//	m := w.Arrive(arrival) // Fill it in, with the help of w.Earlier.
//	w.Admit(group)         // Unless the row fails WHERE.
//	w.Deliver()
type Window[M any] struct {
	window
	absent M
}

// NewWindow returns an empty window.
func NewWindow[M, S, R any](clock *Clock, keep Keep, selects Select[M, S, R]) *Window[M] {
	w := &Window[M]{window: window{selector: newSelector(selects)}}
	w.keeper.init(keep, newDeadlines(clock), w.deliver)
	return w
}

// Arrive returns the place for what is kept of the present event.
func (w *Window[M]) Arrive(a Arrival) *M {
	x := &struct {
		heldRow
		kept M
	}{}
	x.payload, w.arrived = &x.kept, &x.heldRow
	w.keeper.arrive(&x.heldRow, a)
	return &x.kept
}

// Earlier returns the row that came so many places before the present one, or else a zero M.
func (w *Window[M]) Earlier(distance int64) *M {
	if row := w.keeper.current.earlier(distance); row != nil {
		return row.payload.(*M)
	}
	return &w.absent
}

type window struct {
	keeper   keeper
	selector selector
	arrived  *heldRow
}

// Admit puts the present event in a group.
func (w *window) Admit(group Key) {
	// The unique and frequent kinds let a row in at once, or never.
	if k := &w.keeper; k.Kind < FirstUnique || w.arrived.entered > 0 {
		w.arrived.group = w.selector.use(group)
	}
}

// Deliver hands on the results of the present event.
func (w *window) Deliver() { w.keeper.finish() }

// Unfilled counts the events that wait for a batch.
func (w *window) Unfilled() int64 { return w.keeper.unfilled() }

// deliver passes a row's use of its group on to the last change that it will make.
func (w *window) deliver() {
	stays := w.keeper.keepsAll()
	for _, m := range w.keeper.delivery {
		if m.group != nil && m.enters && !stays {
			m.group.users++
		}
		w.selector.changes = append(w.selector.changes,
			change{payload: m.payload, group: m.group, number: numbered(m.entered, 0), enters: m.enters, silent: m.silent, counts: true})
	}
	w.selector.deliver()
}

// KeepText returns a copy of s that is fit to be kept for any length of time.
func KeepText(s value.Null[string]) value.Null[string] {
	s.V = strings.Clone(s.V)
	return s
}
