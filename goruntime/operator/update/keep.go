package update

import (
	"slices"

	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// Keep hands rows on and keeps them by key, so that it takes back just what it has added.
type Keep[R any] struct {
	keyed[[]R]
	emit    func(*R)
	unknown R
}

// NewKeep returns an empty one.
func NewKeep[R any](clock *operator.Clock, life int64, emit func(*R)) *Keep[R] {
	k := &Keep[R]{emit: emit}
	k.start(clock, life)
	return k
}

// Add keeps a row after the others with its key.
func (k *Keep[R]) Add(key state.Key, row R) { k.add(k.at(k.open(key)), row) }

// Replace is like Add, but first takes the other back.
func (k *Keep[R]) Replace(key state.Key, row R) {
	rows := k.at(k.open(key))
	if len(*rows) > 0 {
		k.pop(rows)
	}
	k.add(rows, row)
}

func (k *Keep[R]) add(rows *[]R, row R) {
	*rows = append(*rows, row)
	k.emit(&(*rows)[len(*rows)-1])
	k.tidy()
}

// TakeBack takes back the newest row with a key. If that may have been forgotten, this row stands in.
func (k *Keep[R]) TakeBack(key state.Key, row R) {
	id := k.find(key)
	if id == state.None {
		if k.unknown = row; k.life > 0 {
			k.takeBack(&k.unknown)
		}
		return
	}
	k.renew(id)
	if k.pop(k.at(id)); len(*k.at(id)) == 0 {
		k.table.Remove(id)
	}
	k.tidy()
}

func (k *Keep[R]) pop(rows *[]R) {
	last := len(*rows) - 1
	k.takeBack(&(*rows)[last])
	*rows = slices.Delete(*rows, last, last+1)
}

func (k *Keep[R]) takeBack(row *R) {
	before := k.clock.TakesBack
	k.clock.TakesBack = true
	k.emit(row)
	k.clock.TakesBack = before
}

// State takes the method that transfers a row.
func (k *Keep[R]) State(row func(*R, state.Codec)) operator.State {
	return func(c state.Codec) {
		k.transfer(c, func(rows *[]R, c state.Codec) { state.List(c, rows, row) })
	}
}
