package operator

import "slices"

// joinSide keeps events in a queue, since they leave in the order they came. Each hash bucket starts a
// chain through the queue from newest to oldest. A chain ends where it reaches an event that has left,
// so nothing is ever removed from the index.
type joinSide struct {
	Retention
	events queue[keptEvent]
	// longs has the bytes of long keys at the positions of their events. It is unused until there is one.
	longs queue[string]
	// buckets holds positions, and was made for a ring of indexedFor events.
	buckets    []int64
	indexedFor int
}

type keptEvent struct {
	key          packed
	time, origin int64
	// previous is the position of the next older event in the same bucket.
	previous int64
}

func (s *joinSide) bucket(hash uint32) *int64 { return &s.buckets[hash&uint32(len(s.buckets)-1)] }

// holds reports whether an event in the queue is still in the window.
func (s *joinSide) holds(position, now int64) bool {
	if s.Events > 0 {
		return s.events.tail-position <= s.Events
	}
	return s.events.at(position).time > now-s.Milliseconds
}

func (s *joinSide) link(position int64, hash uint32) {
	if e := s.events.at(position); !e.key.isNull() {
		bucket := s.bucket(hash)
		e.previous, *bucket = *bucket, position
	}
}

// index makes the buckets anew. While they fit in a cache there are more of them, since an empty one
// saves a branch that cannot be predicted.
func (s *joinSide) index() {
	s.indexedFor = len(s.events.ring)
	s.buckets = slices.Repeat([]int64{none}, max(2*s.indexedFor, min(8*s.indexedFor, 8192)))
	for position := s.events.head; position < s.events.tail; position++ {
		s.link(position, s.events.at(position).key.hash())
	}
}

func (s *joinSide) keepLong(position int64, long string) {
	if s.longs.ring == nil {
		s.longs.head, s.longs.tail = position, position
	}
	s.longs.push(long)
}

func (s *joinSide) sweep(now int64) {
	head := s.events.head
	for head < s.events.tail && !s.holds(head, now) {
		head++
	}
	s.events.dropBefore(head)
	if s.longs.ring != nil {
		s.longs.dropBefore(head)
	}
	if len(s.events.ring) != s.indexedFor {
		s.index()
	}
}
