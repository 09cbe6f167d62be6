package state

// spool is a Queue that moves from its ring to pages once add has made it long. From then on it grows without
// a copy, and so needs little more memory than its elements. Until then, the methods of Queue hold.
type spool[T any] struct {
	Queue[T]
	// pages is empty while the ring is in use. A page's position is that of its elements, divided by its length.
	pages Queue[*[pageLength]T]
	// spare is cleared memory for more pages.
	spare []T
}

const (
	pageBits    = 10
	pageLength  = 1 << pageBits
	longestRing = 16 * pageLength
	// A spool takes memory for so many pages at most, and for a quarter of those that it has.
	mostSparePages = 64
)

func (s *spool[T]) isPaged() bool { return s.pages.head != s.pages.tail }

func (s *spool[T]) at(position int64) *T {
	if len(s.ring) > 0 {
		return &s.ring[position&int64(len(s.ring)-1)]
	}
	return &(*s.pages.at(position >> pageBits))[position&(pageLength-1)]
}

// add returns a new last element, which is zero.
func (s *spool[T]) add() *T {
	if s.isPaged() && s.tail>>pageBits == s.pages.tail || !s.isPaged() && s.isFull() {
		s.makeRoom()
	}
	s.tail++
	return s.at(s.tail - 1)
}

func (s *spool[T]) makeRoom() {
	if !s.isPaged() && len(s.ring) < longestRing {
		s.grow()
		return
	}
	ring := s.Queue
	if s.ring = nil; !s.isPaged() {
		s.pages.head, s.pages.tail = s.head>>pageBits, s.head>>pageBits
	}
	for s.pages.tail <= s.tail>>pageBits {
		if len(s.spare) == 0 {
			s.spare = Make[T](min(1+s.pages.Len()/4, mostSparePages) * pageLength)
		}
		s.pages.Push((*[pageLength]T)(s.spare))
		s.spare = s.spare[pageLength:]
	}
	for position := s.head; ring.ring != nil && position < s.tail; position++ {
		*s.at(position) = *ring.at(position)
	}
}

func (s *spool[T]) dropBefore(position int64) {
	if !s.isPaged() {
		s.Queue.dropBefore(position)
		return
	}
	var zero T
	for ; s.head < position; s.head++ {
		*s.at(s.head) = zero
	}
	if s.Len() < pageLength {
		few := Queue[T]{head: s.head, tail: s.head}
		for few.tail < s.tail {
			few.Push(*s.at(few.tail))
		}
		*s = spool[T]{Queue: few}
		return
	}
	for ; s.pages.head < s.head>>pageBits; s.pages.DropOldest() {
		if len(s.spare) == 0 {
			s.spare = (*s.pages.Oldest())[:]
		}
	}
}

// LongQueue is a [Queue] that grows without a pause however long it is. The zero value is empty.
type LongQueue[T any] struct{ elements spool[T] }

// Len counts the elements.
func (q *LongQueue[T]) Len() int { return q.elements.Len() }

// Push adds an element at the end.
func (q *LongQueue[T]) Push(v T) { *q.elements.add() = v }

// At returns the element that has so many before it.
func (q *LongQueue[T]) At(before int) *T { return q.elements.at(q.elements.head + int64(before)) }

// DropOldest forgets the first element.
func (q *LongQueue[T]) DropOldest() { q.elements.dropBefore(q.elements.head + 1) }
