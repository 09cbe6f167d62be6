// Package join has the operators that match the events of several inputs by key. A join whose sides roll
// in other ways, or that is outer or aggregates, is in the package window.
package join

import (
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// Join keeps the events of two inputs by key. L and R are the columns that it needs of each.
//
// An event that arrives on the left goes through these steps, and one on the right their mirror image:
//
//	for right := j.Right.First(key); right != nil; right = j.Right.Next() { … }
//	j.Left.Append(key, left)
type Join[L, R any] struct {
	Left  *state.Log[L]
	Right *state.Log[R]
	// Keys is the join's own, so that a composed key outlasts what is done with the pairs.
	Keys operator.Keys
	operator.Texts
}

// New returns an empty join.
func New[L, R any](clock *operator.Clock, left, right state.Expiry) *Join[L, R] {
	return &Join[L, R]{Left: state.NewLog[L](&clock.Scope, left), Right: state.NewLog[R](&clock.Scope, right)}
}

// State takes the methods that transfer what is kept of each side.
func (j *Join[L, R]) State(left func(*L, state.Codec), right func(*R, state.Codec)) operator.State {
	return func(c state.Codec) {
		j.Left.TransferShare(c, nil, left)
		j.Right.TransferShare(c, nil, right)
	}
}
