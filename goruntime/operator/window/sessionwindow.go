package window

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// SessionWindow closes a group's window once it has had no event for the length of the gap.
type SessionWindow[S any] struct {
	sessionWindow
	states[sessionGroup, S]
}

// NewSessionWindow returns an empty window. The gap is in milliseconds.
func NewSessionWindow[S any](clock *operator.Clock, gap int64, aggregate Aggregate[S]) *SessionWindow[S] {
	w := &SessionWindow[S]{sessionWindow: sessionWindow{gap: gap, first: state.None, last: state.None}}
	w.init(clock, aggregate, &w.groups, w.transfer)
	w.timers = state.NewTimers(&clock.Scope, w.fire)
	return w
}

// NewMergingWindow returns an empty window that an event just the gap later still joins, and that takes late events.
func NewMergingWindow[S any](clock *operator.Clock, gap int64, aggregate Aggregate[S]) *SessionWindow[S] {
	w := NewSessionWindow(clock, gap, aggregate)
	w.grace = 1
	return w
}

// Add returns the aggregates that the present event must be added to.
func (w *SessionWindow[S]) Add(key state.Key) *S { return w.openOf(w.add(key)) }

// The sessions are in a list by their ends. An event that is on time moves its session to the back.
type sessionWindow struct {
	groups
	gap int64
	// grace is how long after its end a session closes.
	grace int64
	// isLate is set from TakesLate until the event is added.
	isLate bool
	timers *state.Timers
	// first and last are the ends of the list.
	first, last int32
	// closing is room for the groups that are due together.
	closing []int32
}

type session struct {
	start, end     int64
	previous, next int32
}

type sessionGroup struct {
	group
	session session
}

func (w *sessionWindow) sessionOf(id int32) *session {
	return &(*sessionGroup)(unsafe.Pointer(w.at(id))).session
}

// TakesLate reports whether the present event, which is late, has a session. If so, it must be added.
func (w *sessionWindow) TakesLate(key state.Key) bool {
	start, end := int64(state.Never), int64(operator.MinTime)
	if id := w.table.Find(key); id != state.None {
		start, end = w.sessionOf(id).start, w.sessionOf(id).end
	}
	w.isLate = joinsLate(w.clock, w.gap, start, end)
	return w.isLate
}

// joinsLate is given the bounds of the session that the late event's key has, if any.
func joinsLate(clock *operator.Clock, gap, start, end int64) bool {
	t := clock.LateTime()
	return t != operator.MinTime && (t+gap > clock.Time || t+gap >= start && end > clock.Time)
}

func (w *sessionWindow) add(key state.Key) *group {
	start := w.clock.Time
	if w.isLate {
		start, w.isLate = w.clock.LateTime(), false
	}
	id, end := w.find(key), start+w.gap
	if id != state.None {
		w.enter(id)
		w.unlink(id)
		start, end = min(start, w.sessionOf(id).start), max(end, w.sessionOf(id).end)
	} else {
		id = w.create(key, start)
		w.enter(id)
	}
	w.link(id, start, end)
	w.hold()
	return w.at(id)
}

func (w *sessionWindow) link(id int32, start, end int64) {
	s := session{start: start, end: end, previous: w.last, next: state.None}
	for s.previous != state.None && w.sessionOf(s.previous).end > end {
		s.previous, s.next = w.sessionOf(s.previous).previous, s.previous
	}
	if *w.sessionOf(id) = s; s.previous == state.None {
		w.first = id
	} else {
		w.sessionOf(s.previous).next = id
	}
	if s.next == state.None {
		w.last = id
	} else {
		w.sessionOf(s.next).previous = id
	}
	w.timers.Wake(end + w.grace)
}

func (w *sessionWindow) unlink(id int32) {
	s := w.sessionOf(id)
	if s.previous == state.None {
		w.first = s.next
	} else {
		w.sessionOf(s.previous).next = s.next
	}
	if s.next == state.None {
		w.last = s.previous
	} else {
		w.sessionOf(s.next).previous = s.previous
	}
}

// fire closes nothing if the session that set the timer has gone on since.
func (w *sessionWindow) fire(deadline int64) {
	w.closing = w.closing[:0]
	for w.first != state.None && w.sessionOf(w.first).end+w.grace == deadline {
		w.closing = append(w.closing, w.first)
		w.unlink(w.first)
	}
	w.inTurn(w.closing, func(id int32) {
		w.close(id, w.sessionOf(id).start, w.sessionOf(id).end)
		w.forget(id)
	})
	if renumbered := w.tidy(); renumbered != nil {
		w.closing = nil
		state.Renumber(renumbered, &w.first, &w.last)
		for i := range w.table.Numbers {
			state.Renumber(renumbered, &w.sessionOf(i).previous, &w.sessionOf(i).next)
		}
	}
	if w.first != state.None {
		w.timers.Wake(w.sessionOf(w.first).end + w.grace)
	}
}

// transfer adds to each group its end, and its start if late events can move that.
func (w *sessionWindow) transfer(c state.Codec) {
	var ends state.Series
	w.groups.transfer(c, func(c state.Codec, id int32, g *group) {
		s := w.sessionOf(id)
		if ends.Transfer(c, &s.end); w.grace > 0 {
			c.Offset(&s.start, g.start)
		} else {
			s.start = g.start
		}
	})
	if !c.Restores() {
		return
	}
	byEnd := slices.SortedFunc(w.table.Numbers, func(a, b int32) int { return cmp.Compare(w.sessionOf(a).end, w.sessionOf(b).end) })
	w.first, w.last = state.None, state.None
	for _, id := range byEnd {
		w.link(id, w.sessionOf(id).start, w.sessionOf(id).end)
	}
}
