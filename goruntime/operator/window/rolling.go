package window

import (
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// Rolling is a [Window] cut down for speed. It serves a [Sliding] retention, where each event has at most one
// result, its own. Rows then need no timers, and can leave when the next comes.
// M holds only the arguments of the aggregates, and S the aggregates of a group.
//
// An event goes through these steps, of which an Unbounded window needs only the call of Group:
//
//	for s, old := w.Slide(at); old != nil; s, old = w.Next() { s.remove(old) }
//	s := w.Enter(group, m) // Unless the row fails WHERE.
type Rolling[M, S any] struct {
	clock *operator.Clock
	keep  *Sliding
	rows  *state.Log[rollingRow[M]]
	// groups numbers the groups, so that a row that leaves finds its own without a search.
	groups  state.Table[rollingState[S]]
	current int32
	ahead   state.Lookahead
	// at is the time or the number of the present event.
	at int64
}

type rollingRow[M any] struct {
	group int32
	kept  M
}

type rollingState[S any] struct {
	rows       int64
	aggregates S
}

// NewRolling returns an empty window.
func NewRolling[M, S any](clock *operator.Clock, keep *Sliding) *Rolling[M, S] {
	var expiry state.Expiry
	if keep.By == ByTime {
		expiry.Milliseconds = keep.Size
	}
	return &Rolling[M, S]{clock: clock, keep: keep, rows: state.NewPlainLog[rollingRow[M]](&clock.Scope, expiry)}
}

// Slide starts an event, whose own time counts only ByAttribute. It returns what Next would.
func (w *Rolling[M, S]) Slide(at int64) (*S, *M) {
	switch w.keep.By {
	case ByTime:
		w.at = w.clock.Time
	case ByRows:
		w.at++
	default:
		w.at = min(max(at, operator.MinTime), operator.MaxTime)
	}
	return w.Next()
}

// Next returns the next row that leaves, and the aggregates to take it out of, or else nil. A group's
// last row is not returned, since the whole group goes.
func (w *Rolling[M, S]) Next() (*S, *M) {
	rows, until := w.rows, w.at-w.keep.Size
	for {
		row := rows.Pop(until)
		if row == nil {
			break
		}
		w.groups.Change(row.group)
		g := w.groups.At(row.group)
		if g.rows--; g.rows > 0 {
			return &g.aggregates, &row.kept
		}
		w.groups.Remove(row.group)
	}
	if rows.IsMisfit() {
		w.refit()
	}
	return nil, nil
}

func (w *Rolling[M, S]) refit() {
	if w.rows.Refit(); w.rows.IsBeingSaved() {
		return
	}
	if renumbered := w.groups.Shrink(); renumbered != nil {
		w.rows.ChangeAll()
		for row := range w.rows.Oldest(w.rows.Len()) {
			state.Renumber(renumbered, &row.group)
		}
	}
}

// Enter keeps the present event, and returns the aggregates that it must be added to.
func (w *Rolling[M, S]) Enter(group state.Key, m *M) *S {
	id := w.ahead.Find(&w.groups.Numbering, group)
	if id == state.None {
		id = w.groups.Insert(group, rollingState[S]{})
	}
	row := w.rows.Push(w.at)
	row.group, row.kept = id, *m
	w.groups.Change(id)
	g := w.groups.At(id)
	g.rows++
	w.current = id
	return &g.aggregates
}

// Group is Enter for a window that no row ever leaves.
func (w *Rolling[M, S]) Group(group state.Key) *S {
	if w.current = w.ahead.Find(&w.groups.Numbering, group); w.current == state.None {
		w.current = w.groups.Insert(group, rollingState[S]{})
	}
	w.groups.Change(w.current)
	return &w.groups.At(w.current).aggregates
}

// Key returns the key of the present event's group.
func (w *Rolling[M, S]) Key() state.Key { return w.groups.Key(w.current) }

// State takes the methods that transfer a row and a group. It has the place of the latest event, the groups
// with their numbers, and the rows.
func (w *Rolling[M, S]) State(member func(*M, state.Codec), group func(*S, state.Codec)) operator.State {
	return func(c state.Codec) {
		// Rows leave only when the next comes, so those that the end of the inputs has outdated are still here.
		if !c.Restores() && w.keep.By == ByTime && w.at <= w.clock.Time-w.keep.Size {
			NewRolling[M, S](operator.NewClock(), w.keep).transfer(c, member, group)
		} else {
			w.transfer(c, member, group)
		}
	}
}

func (w *Rolling[M, S]) transfer(c state.Codec, member func(*M, state.Codec), group func(*S, state.Codec)) {
	at := w.at
	if c.Int(&w.at); w.rows.Len() > 0 {
		w.at = max(w.at, at) // Another share has been restored.
	}
	restored := map[uint64]int32{}
	w.groups.TransferChanges(c, func(c state.Codec, id int32, g *rollingState[S]) {
		saved := uint64(id)
		if c.Uint(&saved); c.Restores() {
			restored[saved] = id
		}
		group(&g.aggregates, c)
	})
	keyOf := func(row *rollingRow[M]) state.Key { return w.groups.Key(row.group) }
	w.rows.TransferShare(c, keyOf, func(row *rollingRow[M], c state.Codec) {
		saved := uint64(row.group)
		c.Uint(&saved)
		if member(&row.kept, c); !c.Restores() {
			return
		}
		if id, isKnown := restored[saved]; isKnown {
			row.group = id
			w.groups.At(id).rows++
		} else {
			c.R.Fail()
		}
	})
}
