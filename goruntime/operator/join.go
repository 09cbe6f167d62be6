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
	j.keep(leftSide)
	j.left.push(row)
	j.left.dropBefore(j.sides[leftSide].events.head)
	j.right.dropBefore(j.sides[rightSide].events.head)
}

// KeepRight keeps the event that has arrived on the right.
func (j *Join[L, R]) KeepRight(row R) {
	j.keep(rightSide)
	j.right.push(row)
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

// join keeps each side's events in a queue, since they leave in the order they came, and threads a
// chain through it for each key. Both sides share one table, so an arrival looks its key up once.
type join struct {
	clock *Clock
	sides [2]joinSide
	keys  table[[2]chain]
	texts arena
	// These describe the event that has arrived: its key's number, its origin, and its next partner.
	current int32
	origin  int64
	cursor  int64
}

type joinSide struct {
	Retention
	events queue[keptEvent]
}

type keptEvent struct {
	time, origin int64
	// next is the position of the side's next event with this key.
	next int64
	key  int32
}

// chain holds the positions of the oldest and newest events of one side and key.
type chain struct{ oldest, newest int64 }

// Key returns the key of the event that has arrived, while it is being paired.
func (j *join) Key() Key { return j.keys.key(j.current) }

// CopyText returns a copy of s that is fit to be kept.
func (j *join) CopyText(s value.Null[string]) value.Null[string] {
	s.V = j.texts.copy(s.V)
	return s
}

func (j *join) first(side int, key Key) int64 {
	j.expire()
	j.origin = j.clock.origin
	if key.isNull() {
		j.current = none
		return none
	}
	if j.current = j.keys.find(key); j.current == none {
		j.current = j.keys.insert(key, [2]chain{{none, none}, {none, none}})
		return none
	}
	j.cursor = j.keys.at(j.current)[side].oldest
	return j.next(side)
}

func (j *join) next(side int) int64 {
	position := j.cursor
	if position == none {
		j.clock.origin = j.origin
		return none
	}
	partner := j.sides[side].events.at(position)
	j.cursor, j.clock.origin = partner.next, min(j.origin, partner.origin)
	return position
}

// keep queues an event with a NULL key too, since it takes a place among the last so many.
func (j *join) keep(side int) {
	s := &j.sides[side]
	position := s.events.push(keptEvent{time: j.clock.now, origin: j.origin, next: none, key: j.current})
	if j.current != none {
		c := &j.keys.at(j.current)[side]
		if c.oldest == none {
			c.oldest = position
		} else {
			s.events.at(c.newest).next = position
		}
		c.newest = position
	}
	if s.Events > 0 && int64(s.events.len()) > s.Events {
		j.dropOldest(side)
	}
}

func (j *join) expire() {
	for side := range j.sides {
		s := &j.sides[side]
		if s.Milliseconds == 0 {
			continue
		}
		for limit := j.clock.now - s.Milliseconds; s.events.len() > 0 && s.events.at(s.events.head).time <= limit; {
			j.dropOldest(side)
		}
	}
	if j.keys.sparse() {
		j.compact()
	}
}

func (j *join) dropOldest(side int) {
	events := &j.sides[side].events
	if oldest := events.at(events.head); oldest.key != none {
		chains := j.keys.at(oldest.key)
		chains[side].oldest = oldest.next
		if chains[leftSide].oldest == none && chains[rightSide].oldest == none {
			j.keys.remove(oldest.key)
		}
	}
	events.dropBefore(events.head + 1)
}

func (j *join) compact() {
	renumbered := j.keys.compact()
	for side := range j.sides {
		events := &j.sides[side].events
		for position := events.head; position < events.tail; position++ {
			renumber(renumbered, &events.at(position).key)
		}
	}
}

func (j *join) oldestOrigin() int64 {
	j.expire()
	oldest := int64(Never)
	for side := range j.sides {
		events := &j.sides[side].events
		for position := events.head; position < events.tail; position++ {
			oldest = min(oldest, events.at(position).origin)
		}
	}
	return oldest
}
