package operator

import "slices"

// SessionWindow closes a group's window once it has had no event for the length of the gap.
type SessionWindow[S any] struct {
	sessionWindow
	states states[S]
}

// NewSessionWindow returns an empty window. The gap is in milliseconds.
func NewSessionWindow[S any](clock *Clock, gap int64, aggregate Aggregate[S]) *SessionWindow[S] {
	w := &SessionWindow[S]{sessionWindow{gap: gap, first: none, last: none}, states[S]{Aggregate: aggregate}}
	w.init(clock, &w.states, aggregate.Distincts)
	w.timer = clock.newTimer(w.fire)
	return w
}

// Add returns the aggregates that the present event must be added to.
func (w *SessionWindow[S]) Add(key Key) *S {
	id := w.add(key)
	return &w.states.open[id]
}

// An event moves its session to the back of a list, which is thus in the order of deadlines.
type sessionWindow struct {
	groups
	gap   int64
	timer *timer
	// sessions has the numbers of the groups.
	sessions    []session
	first, last int32
	// closing is room for the groups that are due together.
	closing []int32
}

type session struct {
	end            int64
	previous, next int32
}

func (w *sessionWindow) add(key Key) int32 {
	id := w.table.find(key)
	if id != none {
		w.unlink(id)
	} else if id = w.create(key, w.clock.now); int(id) == len(w.sessions) {
		w.sessions = extend(w.sessions)
	}
	w.append(id, w.clock.now+w.gap)
	w.enter(id, w.table.at(id))
	return id
}

func (w *sessionWindow) append(id int32, end int64) {
	w.sessions[id] = session{end: end, previous: w.last, next: none}
	if w.last == none {
		w.first = id
	} else {
		w.sessions[w.last].next = id
	}
	w.last = id
	w.clock.set(w.timer, end)
}

func (w *sessionWindow) unlink(id int32) {
	s := w.sessions[id]
	if s.previous == none {
		w.first = s.next
	} else {
		w.sessions[s.previous].next = s.next
	}
	if s.next == none {
		w.last = s.previous
	} else {
		w.sessions[s.next].previous = s.previous
	}
}

// fire closes nothing if the session that set the timer has gone on since.
func (w *sessionWindow) fire(end int64) {
	w.closing = w.closing[:0]
	for w.first != none && w.sessions[w.first].end == end {
		w.closing = append(w.closing, w.first)
		w.unlink(w.first)
	}
	slices.SortFunc(w.closing, w.table.compare)
	for _, id := range w.closing {
		w.close(id, w.table.at(id).start, end)
		w.forget(id)
	}
	if renumbered := w.tidy(); renumbered != nil {
		w.sessions, w.closing = rearrange(w.sessions, renumbered, w.table.len()), nil
		renumber(renumbered, &w.first, &w.last)
		for i := range w.sessions {
			renumber(renumbered, &w.sessions[i].previous, &w.sessions[i].next)
		}
	}
	if w.first != none {
		w.clock.set(w.timer, w.sessions[w.first].end)
	}
}
