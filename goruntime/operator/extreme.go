package operator

import "github.com/cqlgen/cqlgen/goruntime/value"

// The aggregates of this file let values leave. Each value comes with a key that ranks it: its own for
// min and max, and its row's number for firstval and lastval. A NULL key is skipped. Text must be fit to
// be kept. Their zero values are empty.

// QueueMin is the value with the least key, where values leave in the order they came.
type QueueMin[T any] struct{ monotonic[T] }

// Add takes a value into account.
func (q *QueueMin[T]) Add(key Key, v value.Null[T]) { q.add(key, v, 1) }

// QueueMax is the value with the greatest key, where values leave in the order they came.
type QueueMax[T any] struct{ monotonic[T] }

// Add takes a value into account.
func (q *QueueMax[T]) Add(key Key, v value.Null[T]) { q.add(key, v, -1) }

// monotonic holds only the values that no later one beats.
type monotonic[T any] struct{ contenders queue[contender[T]] }

type contender[T any] struct {
	key   Key
	value value.Null[T]
}

func (m *monotonic[T]) add(key Key, v value.Null[T], beaten int) {
	if key.isNull() {
		return
	}
	q := &m.contenders
	for q.len() > 0 && compareKeys(q.at(q.tail-1).key, key) == beaten {
		q.tail--
		*q.at(q.tail) = contender[T]{}
	}
	q.push(contender[T]{key.Copy(), v})
}

// Remove takes out the oldest value, which has this key.
func (m *monotonic[T]) Remove(key Key) {
	if q := &m.contenders; q.len() > 0 && q.at(q.head).key == key {
		q.dropBefore(q.head + 1)
	}
}

// Result is NULL if there are no values.
func (m *monotonic[T]) Result() value.Null[T] {
	if q := &m.contenders; q.len() > 0 {
		return q.at(q.head).value
	}
	return value.Null[T]{}
}

// HeapMin is the value with the least key, where values leave in any order.
type HeapMin[T any] struct{ multiset[T] }

// Add takes a value into account.
func (h *HeapMin[T]) Add(key Key, v value.Null[T]) { h.add(key, v, false) }

// HeapMax is the value with the greatest key, where values leave in any order.
type HeapMax[T any] struct{ multiset[T] }

// Add takes a value into account.
func (h *HeapMax[T]) Add(key Key, v value.Null[T]) { h.add(key, v, true) }

type multiset[T any] struct {
	byKey directory[repeated[T]]
	order ranking[*repeated[T]]
}

type repeated[T any] struct {
	standing
	value value.Null[T]
	count int64
}

func (m *multiset[T]) add(key Key, v value.Null[T], reversed bool) {
	if key.isNull() {
		return
	}
	r := m.byKey.get(key)
	if r == nil {
		r = &repeated[T]{value: v}
		r.key, m.order.reversed = m.byKey.add(key, r), reversed
		m.order.put(r)
	}
	r.count++
}

// Remove takes out a value that has this key.
func (m *multiset[T]) Remove(key Key) {
	if r := m.byKey.get(key); r != nil {
		if r.count--; r.count == 0 {
			m.byKey.remove(key)
			m.order.remove(r)
		}
	}
}

// Result is NULL if there are no values.
func (m *multiset[T]) Result() value.Null[T] {
	if m.order.len() == 0 {
		return value.Null[T]{}
	}
	return m.order.first().value
}

// Repeats counts how often each key is in a group, so that a DISTINCT aggregate sees it once.
type Repeats struct{ counts table[int64] }

// Add reports whether the key is new.
func (r *Repeats) Add(key Key) bool {
	if id := r.counts.find(key); id != none {
		*r.counts.at(id)++
		return false
	}
	r.counts.insert(key, 1)
	return true
}

// Remove reports whether the key is gone.
func (r *Repeats) Remove(key Key) bool {
	id := r.counts.find(key)
	if id == none {
		return false
	}
	if *r.counts.at(id)--; *r.counts.at(id) > 0 {
		return false
	}
	if r.counts.remove(id); r.counts.sparse() {
		r.counts.compact()
	}
	return true
}
