// Package window has the windows that close, those that roll, and the join of two that roll.
package window

import (
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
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

// New returns an empty window.
func New[M, S, R any](clock *operator.Clock, retention Retention, selects Select[M, S, R]) *Window[M] {
	w := &Window[M]{window: window{selector: newSelector(selects)}}
	w.keeper.init(retention, newTimeline(clock, nil), w.deliver)
	return w
}

// LookingBackByKey makes Earlier count only the rows whose arrivals had the present one's Key. It is for a
// Sliding from which rows leave, or a Batch.
func (w *Window[M]) LookingBackByKey() *Window[M] {
	_, isBatch := w.keeper.retention.(*Batch)
	w.trails = &trails{isBatch: isBatch}
	return w
}

// Arrive returns the place for what is kept of the present event.
func (w *Window[M]) Arrive(a Arrival) *M {
	x := &struct {
		heldRow
		kept M
	}{}
	x.payload, w.arrived = &x.kept, &x.heldRow
	if w.mayEnter = w.keeper.arrive(&x.heldRow, a); w.trails != nil {
		w.trails.arrive(&w.keeper, &x.heldRow, a.Key)
	}
	return &x.kept
}

// Earlier returns the row that came so many places before the present one, or else a zero M.
func (w *Window[M]) Earlier(distance int64) *M {
	if row := w.earlier(distance); row != nil {
		return row.payload.(*M)
	}
	return &w.absent
}

// State takes the methods that transfer a row and a group. It has the groups, how many rows have entered,
// and the partitions. A row names its group by key.
func State[M, S any](w *Window[M], member func(*M, state.Codec), group func(*S, state.Codec)) operator.State {
	return func(c state.Codec) { w.transfer(c, payload(member), payload(group)) }
}

type window struct {
	keeper   keeper
	selector selector
	arrived  *heldRow
	// mayEnter is set unless the retention has refused that row.
	mayEnter bool
	// trails is nil unless the window looks back by key.
	trails *trails
}

func (w *window) earlier(distance int64) *heldRow {
	if w.trails != nil {
		return earlierIn(&w.arrived.trail.rows, distance)
	}
	return w.keeper.current.earlier(distance)
}

// Admit puts the present event in a group.
func (w *window) Admit(group state.Key) {
	if w.mayEnter {
		w.arrived.group = w.selector.use(group)
	}
}

// Deliver hands on the results of the present event.
func (w *window) Deliver() { w.keeper.finish() }

// Unfilled counts the events that wait for a batch.
func (w *window) Unfilled() int64 { return w.keeper.unfilled() }

// deliver passes a row's use of its group on to the last change that it will make.
func (w *window) deliver() {
	if w.trails != nil {
		w.trails.drop(w.keeper.delivery)
	}
	stays := w.keeper.retention.keepsAll()
	for _, m := range w.keeper.delivery {
		if m.group != nil {
			if w.selector.groups.ChangeKey(m.group.key); m.enters && !stays {
				m.group.users++
			}
		}
		w.selector.changes = append(w.selector.changes,
			change{payload: m.payload, group: m.group, later: m.entered, enters: m.enters, silent: m.silent, counts: true})
	}
	w.selector.deliver()
}

func (w *window) transfer(c state.Codec, member, group payloadType) {
	w.selector.transfer(c, group)
	c.Int(&w.keeper.entered)
	w.keeper.transfer(&rowCodec{Codec: c, isApart: true, rest: func(c state.Codec, row *heldRow) *heldRow {
		if c.Restores() {
			row = &heldRow{payload: member.new(), origin: state.Never}
		}
		switch isAdmitted := row.group != nil; {
		case !c.Bool(&isAdmitted):
		case c.Restores():
			var key state.Key
			key.Transfer(c)
			row.group = w.selector.groups.Get(key)
		default:
			row.group.key.Transfer(c)
		}
		if member.transfer(row.payload, c); w.trails != nil {
			transferTrail(c, row)
		}
		return row
	}})
	if w.trails != nil && c.Restores() {
		w.trails.rebuild(&w.keeper)
	}
}
