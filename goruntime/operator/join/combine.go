package join

import (
	"slices"

	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// Combine queues the rows of several inputs by key, until each input has one. M has room for what it
// keeps of a row of any input.
type Combine[M any] struct {
	clock  *operator.Clock
	queues state.Table[[]state.Queue[queuedRow[M]]]
	taken  []M
}

type queuedRow[M any] struct {
	kept   M
	origin int64
}

// NewCombine returns an empty one.
func NewCombine[M any](clock *operator.Clock, inputs int) *Combine[M] {
	c := &Combine[M]{clock: clock, taken: make([]M, inputs)}
	c.queues.Hold(&clock.Scope, func(queues []state.Queue[queuedRow[M]]) int64 {
		return state.Oldest(slices.Values(queues), func(q state.Queue[queuedRow[M]]) int64 {
			return state.Oldest(q.All, func(row *queuedRow[M]) int64 { return row.origin })
		})
	})
	return c
}

// Add queues a row, unless its key is NULL. If every input then has one, the oldest of each go to
// combined, by input.
func (c *Combine[M]) Add(input int, key state.Key, row M, combined func(rows []M)) {
	if key.IsNull() {
		return
	}
	c.queues.ChangeKey(key)
	queues, origin := c.queues.Get(key), c.clock.Origin
	if queues == nil {
		queues = make([]state.Queue[queuedRow[M]], len(c.taken))
		c.queues.Insert(key, queues)
	}
	queues[input].Push(queuedRow[M]{row, origin})
	if slices.ContainsFunc(queues, func(q state.Queue[queuedRow[M]]) bool { return q.Len() == 0 }) {
		return
	}
	left := 0
	for i := range queues {
		q := &queues[i]
		c.taken[i], c.clock.Origin = q.Oldest().kept, min(c.clock.Origin, q.Oldest().origin)
		q.DropOldest()
		left += q.Len()
	}
	if left == 0 {
		c.queues.Delete(key)
	}
	combined(c.taken)
	c.clock.Origin = origin
}

// State takes the method that transfers what is kept of a row.
func (c *Combine[M]) State(kept func(*M, state.Codec)) operator.State {
	return func(codec state.Codec) {
		c.queues.TransferChanges(codec, func(codec state.Codec, _ int32, queues *[]state.Queue[queuedRow[M]]) {
			if codec.Restores() {
				*queues = make([]state.Queue[queuedRow[M]], len(c.taken))
			}
			for i := range *queues {
				(*queues)[i].Transfer(codec, func(row *queuedRow[M]) {
					if codec.Restores() {
						row.origin = state.Never
					}
					codec.Bool(new(true)) // A row may have no fields, but must take a byte.
					kept(&row.kept, codec)
				})
			}
		})
	}
}
