package operator

// Rolling is a [Window] cut down for speed. It serves the sliding kinds and Unbounded, where each
// event has at most one result, its own. Rows then need no timers, and can leave when the next comes.
// M holds only the arguments of the aggregates, and S the aggregates of a group.
//
// An event goes through these steps, of which an Unbounded window needs only the call of Group:
//
//	for s, old := w.Slide(at); old != nil; s, old = w.Next() { s.remove(old) }
//	s := w.Enter(group, m) // Unless the row fails WHERE.
type Rolling[M, S any] struct {
	clock *Clock
	keep  Keep
	rows  queue[rollingRow[M]]
	// groups numbers the groups, so that a row that leaves finds its own without a search.
	groups  table[rollingState[S]]
	current int32
	ahead   lookahead
	// at is the time or the number of the present event.
	at int64
}

type rollingRow[M any] struct {
	at, origin int64
	group      int32
	kept       M
}

type rollingState[S any] struct {
	rows       int64
	aggregates S
}

// NewRolling returns an empty window.
func NewRolling[M, S any](clock *Clock, keep Keep) *Rolling[M, S] {
	w := &Rolling[M, S]{clock: clock, keep: keep}
	clock.holders = append(clock.holders, w)
	return w
}

// Slide starts an event, whose own time only a SlidingAttribute reads. It returns what Next would.
func (w *Rolling[M, S]) Slide(at int64) (*S, *M) {
	switch w.keep.Kind {
	case SlidingTime:
		w.at = w.clock.now
	case SlidingRows:
		w.at++
	default:
		w.at = min(max(at, MinTime), MaxTime)
	}
	return w.Next()
}

// Next returns the next row that leaves, and the aggregates to take it out of, or else nil. A group's
// last row is not returned, since the whole group goes.
func (w *Rolling[M, S]) Next() (*S, *M) {
	for q := &w.rows; q.head < q.tail; {
		row := q.at(q.head)
		if row.at > w.at-w.keep.Size {
			break
		}
		q.head++
		g := w.groups.at(row.group)
		if g.rows--; g.rows > 0 {
			return &g.aggregates, &row.kept
		}
		w.groups.remove(row.group)
	}
	if isSparse(w.rows.len(), len(w.rows.ring)) {
		w.shrink()
	}
	return nil, nil
}

func (w *Rolling[M, S]) shrink() {
	q := &w.rows
	q.dropBefore(q.head)
	if w.groups.sparse() {
		renumbered := w.groups.compact()
		for position := q.head; position < q.tail; position++ {
			renumber(renumbered, &q.at(position).group)
		}
	}
}

// Enter keeps the present event, and returns the aggregates that it must be added to.
func (w *Rolling[M, S]) Enter(group Key, m *M) *S {
	id := w.groups.find(group)
	if id == none {
		id = w.groups.insert(group, rollingState[S]{})
	}
	q := &w.rows
	if q.len() == len(q.ring) {
		q.resize(max(4, 2*len(q.ring)))
	}
	row := q.at(q.tail)
	row.at, row.origin, row.group, row.kept = w.at, w.clock.origin, id, *m
	q.tail++
	g := w.groups.at(id)
	g.rows++
	w.current = id
	return &g.aggregates
}

// Group is Enter for a window that no row ever leaves.
func (w *Rolling[M, S]) Group(group Key) *S {
	if w.current = w.groups.find(group); w.current == none {
		w.current = w.groups.insert(group, rollingState[S]{})
	}
	return &w.groups.at(w.current).aggregates
}

// Key returns the key of the present event's group.
func (w *Rolling[M, S]) Key() Key { return w.groups.key(w.current) }

func (w *Rolling[M, S]) oldestOrigin() int64 {
	oldest := int64(Never)
	for position := w.rows.head; position < w.rows.tail; position++ {
		if row := w.rows.at(position); w.keep.Kind != SlidingTime || row.at > w.clock.now-w.keep.Size {
			oldest = min(oldest, row.origin)
		}
	}
	return oldest
}
