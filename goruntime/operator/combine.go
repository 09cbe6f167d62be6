package operator

import "slices"

// Combine queues the rows of several inputs by key, until each input has one. M has room for what it
// keeps of a row of any input.
type Combine[M any] struct {
	clock  *Clock
	queues directory[[]queue[queuedRow[M]]]
	taken  []M
}

type queuedRow[M any] struct {
	kept   M
	origin int64
}

// NewCombine returns an empty one.
func NewCombine[M any](clock *Clock, inputs int) *Combine[M] {
	c := &Combine[M]{clock: clock, taken: make([]M, inputs)}
	clock.holders = append(clock.holders, c)
	return c
}

// Add queues a row, unless its key is NULL. If every input then has one, the oldest of each go to
// combined, by input.
func (c *Combine[M]) Add(input int, key Key, row M, combined func(rows []M)) {
	if key.isNull() {
		return
	}
	found := c.queues.get(key)
	if found == nil {
		fresh := make([]queue[queuedRow[M]], len(c.taken))
		found = &fresh
		c.queues.add(key, found)
	}
	queues, origin := *found, c.clock.origin
	queues[input].push(queuedRow[M]{row, origin})
	if slices.ContainsFunc(queues, func(q queue[queuedRow[M]]) bool { return q.len() == 0 }) {
		return
	}
	left := 0
	for i := range queues {
		q := &queues[i]
		c.taken[i], c.clock.origin = q.at(q.head).kept, min(c.clock.origin, q.at(q.head).origin)
		q.dropBefore(q.head + 1)
		left += q.len()
	}
	if left == 0 {
		c.queues.remove(key)
	}
	combined(c.taken)
	c.clock.origin = origin
}

func (c *Combine[M]) oldestOrigin() int64 {
	oldest := int64(Never)
	for queues := range c.queues.all {
		for _, q := range *queues {
			for position := q.head; position < q.tail; position++ {
				oldest = min(oldest, q.at(position).origin)
			}
		}
	}
	return oldest
}

// Broadcast remembers keys. The zero value has none.
type Broadcast struct {
	known    table[struct{}]
	keys     []Key
	isSorted bool
}

// Add remembers a key, unless it is NULL.
func (b *Broadcast) Add(key Key) {
	if !key.isNull() && b.known.find(key) == none {
		b.keys, b.isSorted = append(b.keys, b.known.key(b.known.insert(key, struct{}{}))), false
	}
}

// Keys returns the keys in ascending order.
func (b *Broadcast) Keys() []Key {
	if !b.isSorted {
		slices.SortFunc(b.keys, compareKeys)
		b.isSorted = true
	}
	return b.keys
}
