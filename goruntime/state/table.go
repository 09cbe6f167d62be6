package state

import "iter"

// Table numbers keys and keeps a V for each. A key keeps its number until it is removed or the table shrinks.
// Unless a key is long, the table adds no pointers for the collector to follow. The zero value is an empty table.
type Table[V any] struct{ Numbering }

type entry[V any] struct {
	key   packed
	value V
}

// At returns the value of a number. The pointer is good until the table next grows or shrinks.
func (t *Table[V]) At(id int32) *V { return &(*entry[V])(t.entries.Address(id)).value }

// Values yields the value of each key, in no useful order.
func (t *Table[V]) Values(yield func(V) bool) {
	t.Numbers(func(id int32) bool { return yield(*t.At(id)) })
}

// Get returns the value of a key, or else the zero V.
func (t *Table[V]) Get(k Key) (v V) {
	if id := t.Find(k); id != None {
		v = *t.At(id)
	}
	return
}

// Put adds a key that is not there, and returns a copy of it that is fit to be kept.
func (t *Table[V]) Put(k Key, v V) Key { return t.Key(t.Insert(k, v)) }

// Delete removes a key that is there, and may change the numbers of the others.
func (t *Table[V]) Delete(k Key) {
	t.Remove(t.Find(k))
	t.Shrink()
}

// Insert adds a key that is not there. Its number is one that was free, or the next.
func (t *Table[V]) Insert(k Key, v V) int32 {
	id := t.takeFree()
	if id == None {
		id = t.entries.length
		addRecord[entry[V]](&t.entries)
	}
	*t.At(id) = v
	t.file(id, k)
	return id
}

// Remove leaves the other keys their numbers, so its caller must call Shrink from time to time.
func (t *Table[V]) Remove(id int32) {
	e := (*entry[V])(t.entries.Address(id))
	key := e.key
	*e = entry[V]{key: vacant}
	t.vacate(id, key)
}

// Shrink gives back the memory of removed keys, if they are many. It then returns each old number's new
// one, or None, and otherwise nil. The keys stay in the order of their numbers.
func (t *Table[V]) Shrink() (renumbered []int32) {
	if !IsSparse(t.Len(), t.Room()) {
		return nil
	}
	renumbered = Renumbering(t.Room(), t.free)
	rearrange[entry[V]](&t.entries, renumbered)
	t.rebuild(renumbered)
	return renumbered
}

// Hold has a scope count the values among what needs input events. origin returns the oldest that a
// value needs, or Never.
func (t *Table[V]) Hold(scope *Scope, origin func(V) int64) {
	scope.Hold(func() int64 { return Oldest(t.Values, origin) })
}

// Transfer takes each key and then what value does, unless that is nil. A restored value starts as zero.
func (t *Table[V]) Transfer(c Codec, value func(id int32, v *V)) {
	t.TransferInOrder(c, t.Numbers, value)
}

// TransferInOrder is like Transfer, where the order matters. To be saved, ids must yield each number once.
func (t *Table[V]) TransferInOrder(c Codec, ids iter.Seq[int32], value func(id int32, v *V)) {
	if value == nil {
		value = func(int32, *V) {}
	}
	if c.version(tables); c.Restores() {
		for range c.R.Each {
			var key Key
			var zero V
			key.Transfer(c)
			id := t.Insert(key, zero)
			value(id, t.At(id))
		}
		return
	}
	c.W.Count(t.Len())
	for id := range ids {
		key := t.Key(id)
		key.Transfer(c)
		value(id, t.At(id))
	}
}
