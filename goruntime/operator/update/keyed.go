// Package update has the operators whose rows can be taken back. The clock's TakesBack says which a row does,
// both when it comes and when it is handed on. A life is 0, or the milliseconds after which an operator forgets.
//
// Rows are passed by value, so that those of generated code stay on the stack. Their text must be fit to be kept,
// unless they are taken back or go to a Net.
package update

import (
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// keyed has a V for each key that has had a row within its life. Keys keep their numbers until tidy is called.
type keyed[V any] struct {
	table state.Table[aged[V]]
	ahead state.Lookahead
	clock *operator.Clock
	life  int64
	// sweepAt is when it next looks for the keys that nobody asks for.
	sweepAt int64
	// forget, unless it is nil, is told of a value whose life is over.
	forget func(*V)
}

type aged[V any] struct {
	value           V
	touched, origin int64
}

func (k *keyed[V]) start(clock *operator.Clock, life int64) {
	k.clock, k.life, k.sweepAt = clock, life, operator.MinTime
	k.table.Hold(&clock.Scope, func(a aged[V]) int64 {
		if k.hasOutlived(a.touched) {
			return state.Never
		}
		return a.origin
	})
}

// Lookahead returns what takes the keys of the coming rows, or nil if that does not pay.
func (k *keyed[V]) Lookahead() *state.Lookahead { return k.ahead.Start(&k.table.Numbering) }

// TakesBack reports whether the row that is coming does.
func (k *keyed[V]) TakesBack() bool { return k.clock.TakesBack }

func (k *keyed[V]) hasOutlived(touched int64) bool {
	return k.life > 0 && touched > operator.MinTime && k.clock.Time-k.life >= touched
}

func (k *keyed[V]) at(id int32) *V { return &k.table.At(id).value }

// find returns the number of a key, whose value may then be changed, or None.
func (k *keyed[V]) find(key state.Key) int32 {
	id := k.ahead.Find(&k.table.Numbering, key)
	if id == state.None {
		return id
	}
	if k.table.Change(id); k.hasOutlived(k.table.At(id).touched) {
		k.expire(id)
		return state.None
	}
	return id
}

// open is like find, but adds a key that is not there, and starts its life anew.
func (k *keyed[V]) open(key state.Key) int32 {
	id := k.find(key)
	if id == state.None {
		id = k.table.Insert(key, aged[V]{origin: k.clock.Origin})
	}
	k.renew(id)
	return id
}

func (k *keyed[V]) renew(id int32) { k.table.At(id).touched = k.clock.Time }

func (k *keyed[V]) expire(id int32) {
	if k.table.Change(id); k.forget != nil {
		k.forget(k.at(id))
	}
	k.table.Remove(id)
}

// tidy gives memory back. Each key is looked at about twice after its last row.
func (k *keyed[V]) tidy() {
	if k.life > 0 && k.clock.Time >= k.sweepAt {
		k.sweepAt = k.clock.Time + k.life
		for id := range k.table.Numbers {
			if k.hasOutlived(k.table.At(id).touched) {
				k.expire(id)
			}
		}
	}
	if state.IsSparse(k.table.Len(), k.table.Room()) {
		k.table.Shrink()
	}
}

func (k *keyed[V]) transfer(c state.Codec, value func(*V, state.Codec)) {
	k.table.TransferChanges(c, func(c state.Codec, _ int32, a *aged[V]) {
		if c.Restores() {
			a.origin = state.Never
		}
		if k.life > 0 {
			c.Int(&a.touched)
		}
		value(&a.value, c)
	})
}

// twins has something for each of some rows, oldest first among those that are equal.
type twins[T any] struct{ table state.Table[[]T] }

func (t *twins[T]) add(identity state.Key, v T) {
	id := t.table.Find(identity)
	if id == state.None {
		id = t.table.Insert(identity, nil)
	}
	*t.table.At(id) = append(*t.table.At(id), v)
}

type age bool

const (
	oldest age = false
	newest age = true
)

func (t *twins[T]) take(identity state.Key, which age) (v T, isThere bool) {
	id := t.table.Find(identity)
	if id == state.None {
		return v, false
	}
	all, at := *t.table.At(id), 0
	rest := all[1:]
	if which == newest {
		at, rest = len(all)-1, all[:len(all)-1]
	}
	v, all[at] = all[at], v
	if *t.table.At(id) = rest; len(rest) == 0 {
		t.table.Remove(id)
		t.table.Shrink()
	}
	return v, true
}
