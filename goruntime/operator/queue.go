package operator

// queue is a ring whose elements keep the position that push gave them. It grows and shrinks with
// what it holds. The zero value is empty.
type queue[T any] struct {
	// ring has a power of two as its length.
	ring []T
	// The elements are at the positions from head up to, but not including, tail.
	head, tail int64
}

func (q *queue[T]) len() int { return int(q.tail - q.head) }

func (q *queue[T]) at(position int64) *T { return &q.ring[position&int64(len(q.ring)-1)] }

func (q *queue[T]) push(v T) (position int64) {
	if q.len() == len(q.ring) {
		q.resize(max(4, 2*len(q.ring)))
	}
	*q.at(q.tail) = v
	q.tail++
	return q.tail - 1
}

func (q *queue[T]) pushZero() *T {
	var zero T
	return q.at(q.push(zero))
}

// dropBefore forgets the elements before a position.
func (q *queue[T]) dropBefore(position int64) {
	var zero T
	for ; q.head < position; q.head++ {
		*q.at(q.head) = zero
	}
	for isSparse(q.len(), len(q.ring)) {
		q.resize(len(q.ring) / 2)
	}
}

func (q *queue[T]) resize(size int) {
	old := *q
	q.ring = make([]T, size)
	for position := q.head; position < q.tail; position++ {
		*q.at(position) = *old.at(position)
	}
}
