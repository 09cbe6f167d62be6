package operator

import "github.com/cqlgen/cqlgen/goruntime/value"

// Retention says how long one side of a join keeps its events. One of the fields is 0.
type Retention struct {
	// Milliseconds keeps an event for the arrivals that come less than this long after it.
	Milliseconds int64
	// Events keeps the last so many.
	Events int64
}

// Join keeps the events of two inputs, indexed by key. L and R are the columns that it needs of each.
//
// An event that arrives on the left goes through these steps, and one on the right their mirror image:
//
//	for right := j.FirstRight(key); right != nil; right = j.NextRight() { … }
//	j.KeepLeft(left)
type Join[L, R any] struct {
	join
	left  queue[L]
	right queue[R]
}

// NewJoin returns an empty join.
func NewJoin[L, R any](clock *Clock, left, right Retention) *Join[L, R] {
	j := &Join[L, R]{join: join{clock: clock}}
	j.sides[leftSide].Retention, j.sides[rightSide].Retention = left, right
	clock.holders = append(clock.holders, &j.join)
	return j
}

// FirstLeft returns the oldest left event with the key of one that arrives on the right, or nil.
func (j *Join[L, R]) FirstLeft(key Key) *L { return rowAt(&j.left, j.first(leftSide, key)) }

// NextLeft returns the next left event with that key, or nil.
func (j *Join[L, R]) NextLeft() *L { return rowAt(&j.left, j.next(leftSide)) }

// FirstRight returns the oldest right event with the key of one that arrives on the left, or nil.
func (j *Join[L, R]) FirstRight(key Key) *R { return rowAt(&j.right, j.first(rightSide, key)) }

// NextRight returns the next right event with that key, or nil.
func (j *Join[L, R]) NextRight() *R { return rowAt(&j.right, j.next(rightSide)) }

// KeepLeft keeps the event that has arrived on the left.
func (j *Join[L, R]) KeepLeft(row L) {
	j.left.push(row)
	if j.keep(leftSide) {
		j.dropRows()
	}
}

// KeepRight keeps the event that has arrived on the right.
func (j *Join[L, R]) KeepRight(row R) {
	j.right.push(row)
	if j.keep(rightSide) {
		j.dropRows()
	}
}

func (j *Join[L, R]) dropRows() {
	j.left.dropBefore(j.sides[leftSide].events.head)
	j.right.dropBefore(j.sides[rightSide].events.head)
}

func rowAt[T any](rows *queue[T], position int64) *T {
	if position == none {
		return nil
	}
	return rows.at(position)
}

const (
	leftSide = iota
	rightSide
)

// sweepEvery is how many arrivals there are between two sweeps of the events that have left.
const sweepEvery = 64

type join struct {
	clock    *Clock
	sides    [2]joinSide
	texts    arena
	arrivals uint
	// These describe the event that has arrived. Its partners are stacked with the oldest on top.
	key      Key
	hash     uint32
	origin   int64
	partners []int64
}

// Key returns the key of the event that has arrived, while it is being paired.
func (j *join) Key() Key { return j.key }

// CopyText returns a copy of s that is fit to be kept.
func (j *join) CopyText(s value.Null[string]) value.Null[string] {
	s.V = j.texts.copy(s.V)
	return s
}

func (j *join) first(side int, key Key) int64 {
	if key.isLong() {
		key.long = j.texts.copy(key.long)
	}
	j.key, j.hash, j.origin = key, key.hash(), j.clock.origin
	s := &j.sides[side]
	if len(s.buckets) == 0 || key.isNull() {
		return none
	}
	for position := *s.bucket(j.hash); position >= s.events.head; {
		e := s.events.at(position)
		if !s.holds(position, j.clock.now) {
			break
		}
		if e.key == key.packed && (!key.isLong() || *s.longs.at(position) == key.long) {
			j.partners = append(j.partners, position)
		}
		position = e.previous
	}
	return j.next(side)
}

func (j *join) next(side int) int64 {
	top := len(j.partners) - 1
	if top < 0 {
		j.clock.origin = j.origin
		return none
	}
	position := j.partners[top]
	j.partners = j.partners[:top]
	j.clock.origin = min(j.origin, j.sides[side].events.at(position).origin)
	return position
}

// keep queues an event with a NULL key too, since it takes a place among the last so many.
func (j *join) keep(side int) (swept bool) {
	s := &j.sides[side]
	position := s.events.push(keptEvent{key: j.key.packed, time: j.clock.now, origin: j.origin})
	if j.key.isLong() || s.longs.ring != nil {
		s.keepLong(position, j.key.long)
	}
	if len(s.events.ring) != s.indexedFor {
		s.index()
	} else {
		s.link(position, j.hash)
	}
	if j.arrivals++; j.arrivals%sweepEvery != 0 {
		return false
	}
	j.sweep()
	return true
}

func (j *join) sweep() {
	for side := range j.sides {
		j.sides[side].sweep(j.clock.now)
	}
	if isSparse(j.sides[leftSide].events.len()+j.sides[rightSide].events.len(), cap(j.partners)) {
		j.partners = nil
	}
}

func (j *join) oldestOrigin() int64 {
	j.sweep()
	oldest := int64(Never)
	for side := range j.sides {
		events := &j.sides[side].events
		for position := events.head; position < events.tail; position++ {
			oldest = min(oldest, events.at(position).origin)
		}
	}
	return oldest
}
