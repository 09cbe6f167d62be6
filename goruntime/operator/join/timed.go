package join

import (
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
	"github.com/cqlgen/cqlgen/goruntime/value"
)

// Timed keeps the events of two inputs by key, each until its own deadline, and knows which have had a partner.
// L and R are the columns that it needs of each.
//
// An event that arrives on the left goes through these steps, and one on the right their mirror image:
//
//	for right := j.Right.First(key); right != nil; right = j.Right.Next() { if … { right.HasMet, met = true, true } }
//	j.Left.Keep(key, from, left, met)
type Timed[L, R any] struct {
	Left  Side[L]
	Right Side[R]
	// Keys is the join's own, so that a composed key outlasts what is done with the pairs.
	Keys operator.Keys
	operator.Texts
}

// Stay says how long a side keeps its rows, and what becomes of them.
type Stay[T any] struct {
	// After is how many milliseconds after its own time a row goes, unless it stays ForEver.
	After   int64
	ForEver bool
	// Alone, unless it is nil, takes each row that goes without having met a partner.
	Alone func(*T)
}

// Side has the rows of one input.
type Side[T any] struct {
	*state.Log[Kept[T]]
	clock *operator.Clock
	stay  Stay[T]
}

// Kept is a row of a Side.
type Kept[T any] struct {
	Row    T
	HasMet bool
}

// NewTimed returns an empty join.
func NewTimed[L, R any](clock *operator.Clock, left Stay[L], right Stay[R]) *Timed[L, R] {
	j := &Timed[L, R]{Left: newSide(clock, left), Right: newSide(clock, right)}
	j.Lasts = left.ForEver && right.ForEver
	return j
}

func newSide[T any](clock *operator.Clock, stay Stay[T]) Side[T] {
	return Side[T]{clock: clock, stay: stay, Log: state.NewDueLog(&clock.Scope, func(kept *Kept[T]) {
		if stay.Alone != nil && !kept.HasMet {
			stay.Alone(&kept.Row)
		}
	})}
}

// Keep adds a row, unless nothing more can become of it. Its deadline counts from its time, or its arrival if that is NULL.
func (s *Side[T]) Keep(key state.Key, time value.Null[int64], row T, hasMet bool) {
	if key.IsNull() && s.stay.Alone == nil {
		return
	}
	deadline := int64(state.Never)
	if isReference := s.clock.Time == operator.MinTime; !s.stay.ForEver && !isReference {
		deadline = s.clock.Deadline(time, s.stay.After)
	}
	s.AppendUntil(key, deadline, Kept[T]{row, hasMet})
}

// First is that of the log. The row may be marked as having met a partner.
func (s *Side[T]) First(key state.Key) *Kept[T] { return s.toMeet(s.Log.First(key)) }

// Next is like First.
func (s *Side[T]) Next() *Kept[T] { return s.toMeet(s.Log.Next()) }

func (s *Side[T]) toMeet(kept *Kept[T]) *Kept[T] {
	if kept != nil && !kept.HasMet {
		s.Change()
	}
	return kept
}

func (s *Side[T]) transfer(c state.Codec, row func(*T, state.Codec)) {
	s.Transfer(c, func(kept *Kept[T], c state.Codec) {
		c.Bool(&kept.HasMet)
		row(&kept.Row, c)
	})
}

// State takes the methods that transfer what is kept of each side.
func (j *Timed[L, R]) State(left func(*L, state.Codec), right func(*R, state.Codec)) operator.State {
	return func(c state.Codec) {
		j.Left.transfer(c, left)
		j.Right.transfer(c, right)
	}
}
