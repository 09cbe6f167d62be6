package state

import (
	"iter"
	"slices"
)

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
	t.Change(id)
	*t.At(id) = v
	t.file(id, k)
	return id
}

// Remove leaves the other keys their numbers, so its caller must call Shrink from time to time.
func (t *Table[V]) Remove(id int32) {
	t.Change(id)
	e := (*entry[V])(t.entries.Address(id))
	key := e.key
	*e = entry[V]{key: vacant}
	t.vacate(id, key)
}

// Shrink gives back the memory of removed keys, if they are many and no checkpoint lacks an entry. It then returns each old number's new
// one, or None, and otherwise nil. The keys stay in the order of their numbers.
func (t *Table[V]) Shrink() (renumbered []int32) {
	if !PaysToRenumber(t.Len(), t.Room()) || t.changes.owes() {
		return nil
	}
	t.changes.noteAll()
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

// Transfer takes each key and then what value does. A restored value starts as zero.
func (t *Table[V]) Transfer(c Codec, value func(id int32, v *V)) {
	t.TransferInOrder(c, t.Numbers, value)
}

// TransferInOrder is like Transfer, where the order matters. To be saved, ids must yield each number once.
func (t *Table[V]) TransferInOrder(c Codec, ids iter.Seq[int32], value func(id int32, v *V)) {
	each := func(_ Codec, id int32) { value(id, t.At(id)) }
	if c.version(tables); c.Restores() {
		restoreEntries(c, c.R.Each, t.insertZero, each)
	} else {
		t.saveAll(c, t.Len(), ids, each)
	}
}

// TransferChanges is like Transfer, for a table that is in no other's value, and whose owner calls Change. A checkpoint
// saves its entries apart, later, and then again only those that have changed. So value must use the codec that it is
// given, and only read its own entry. It may be nil.
func (t *Table[V]) TransferChanges(c Codec, value func(c Codec, id int32, v *V)) {
	each := func(Codec, int32) {}
	if value != nil {
		each = func(c Codec, id int32) { value(c, id, t.At(id)) }
	}
	if c.version(tables); c.Restores() {
		restoreEntries(c, c.R.eachEntry, t.insertZero, each)
	} else {
		t.saveChanges(c, each)
	}
}

func (t *Table[V]) insertZero(k Key) int32 {
	var zero V
	return t.Insert(k, zero)
}

func restoreEntries(c Codec, entries iter.Seq[int], insert func(Key) int32, value func(Codec, int32)) {
	for range entries {
		var key Key
		key.Transfer(c)
		value(c, insert(key))
	}
}

func (n *Numbering) saveAll(c Codec, count int, ids iter.Seq[int32], value func(Codec, int32)) {
	c.W.Count(count)
	for id := range ids {
		key := n.Key(id)
		key.Transfer(c)
		value(c, id)
	}
}

func (n *Numbering) saveChanges(c Codec, value func(Codec, int32)) {
	if c.W.Keeps != nil {
		ids := n.kept(c.W)
		n.saveAll(c, len(ids), slices.Values(ids), value)
		return
	}
	if c.W.saver == nil {
		n.saveAll(c, n.Len(), n.Numbers, value)
		return
	}
	n.changes = c.W.cut(n.changes, 0, int64(n.Room()), n.Len(), func(c Codec, id int64) {
		if key := n.Key(int32(id)); key.packed != vacant {
			key.Transfer(c)
			value(c, int32(id))
		}
	})
}
