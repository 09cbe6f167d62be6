package operator

import (
	"math/bits"
	"math/rand/v2"
	"strings"
)

// table numbers keys and keeps a V for each, by open addressing with linear probing. A key keeps its
// number until it is removed or the table is compacted. Unless a key is long, there are no pointers
// for the collector to follow. The zero value is an empty table.
type table[V any] struct {
	// slots has a power of two as its length, and is at most half full.
	slots   []slot
	entries []entry[V]
	// longs holds the bytes of long keys by number, and is no longer than it needs to be.
	longs []string
	free  []int32
}

type slot struct {
	// hash is 0 in an empty slot.
	hash uint32
	id   int32
}

type entry[V any] struct {
	key   packed
	value V
}

// none stands for no key, slice or event.
const none = -1

// vacant is the key of an entry that is not in use. No real key ends in this byte.
var vacant = packed{lo: longMark - 1}

// The seeds differ from run to run, so that no input is always slow. No result depends on them.
var seedHi, seedLo = rand.Uint64(), rand.Uint64()

func (p packed) hash() uint32 {
	hi, lo := bits.Mul64(p.hi^seedHi, p.lo^seedLo)
	return uint32((hi^lo)*0x9e3779b97f4a7c15>>32) | 1<<31
}

func (t *table[V]) len() int { return len(t.entries) - len(t.free) }

func (t *table[V]) at(id int32) *V { return &t.entries[id].value }

func (t *table[V]) key(id int32) Key {
	k := Key{packed: t.entries[id].key}
	if k.isLong() {
		k.long = t.longs[id]
	}
	return k
}

func (t *table[V]) compare(a, b int32) int { return compareKeys(t.key(a), t.key(b)) }

// all yields the value of each key, in no useful order.
func (t *table[V]) all(yield func(*V) bool) {
	for i := range t.entries {
		if e := &t.entries[i]; e.key != vacant && !yield(&e.value) {
			return
		}
	}
}

// find returns the number of k, or none.
func (t *table[V]) find(k Key) int32 {
	hash, slots := k.hash(), t.slots
	if len(slots) == 0 {
		return none
	}
	for i := hash; ; i++ {
		s := slots[i&uint32(len(slots)-1)]
		if s.hash == hash && t.entries[s.id].key == k.packed && (!k.isLong() || t.longs[s.id] == k.long) {
			return s.id
		}
		if s.hash == 0 {
			return none
		}
	}
}

// insert adds a key that is not there. Its number is one that was free, or the next.
func (t *table[V]) insert(k Key, v V) int32 {
	if 2*t.len() >= len(t.slots) {
		t.rehash(max(4, 2*len(t.slots)))
	}
	id := int32(len(t.entries))
	if last := len(t.free) - 1; last >= 0 {
		id, t.free = t.free[last], t.free[:last]
	} else {
		t.entries = extend(t.entries)
	}
	t.entries[id] = entry[V]{k.packed, v}
	if k.isLong() {
		t.keepLong(id, strings.Clone(k.long))
	}
	t.place(slot{k.hash(), id})
	return id
}

func (t *table[V]) keepLong(id int32, long string) {
	for len(t.longs) <= int(id) {
		t.longs = extend(t.longs)
	}
	t.longs[id] = long
}

func (t *table[V]) place(s slot) {
	mask := uint32(len(t.slots) - 1)
	i := s.hash & mask
	for t.slots[i].hash != 0 {
		i = (i + 1) & mask
	}
	t.slots[i] = s
}

func (t *table[V]) rehash(size int) {
	old := t.slots
	t.slots = make([]slot, size)
	for _, s := range old {
		if s.hash != 0 {
			t.place(s)
		}
	}
}

// remove closes the gap by moving later slots back, so that no tombstones pile up.
func (t *table[V]) remove(id int32) {
	e := &t.entries[id]
	slots, mask := t.slots, uint32(len(t.slots)-1)
	gone := slot{e.key.hash(), id}
	gap := gone.hash & mask
	for slots[gap] != gone {
		gap = (gap + 1) & mask
	}
	for i := (gap + 1) & mask; slots[i].hash != 0; i = (i + 1) & mask {
		if (i-slots[i].hash)&mask >= (i-gap)&mask {
			slots[gap], gap = slots[i], i
		}
	}
	slots[gap] = slot{}
	if e.key.isLong() {
		t.longs[id] = ""
	}
	*e = entry[V]{key: vacant}
	t.free = append(t.free, id)
}

func (t *table[V]) sparse() bool { return isSparse(t.len(), len(t.entries)) }

// compact gives back the memory of removed keys. It returns each old number's new one, or none. The
// keys stay in the order of their numbers.
func (t *table[V]) compact() (renumbered []int32) {
	old := *t
	*t = table[V]{entries: make([]entry[V], 0, old.len())}
	renumbered = make([]int32, len(old.entries))
	for id, e := range old.entries {
		renumbered[id] = none
		if e.key != vacant {
			renumbered[id] = t.insert(old.key(int32(id)), e.value)
		}
	}
	return renumbered
}

// isSparse reports whether so little of some room is in use that it pays to give the rest back.
func isSparse(used, room int) bool { return room > 1024 && used < room/4 }

// extend adds a zero element. It doubles the room, where append would copy a large slice five times
// as often.
func extend[T any](s []T) []T {
	if len(s) == cap(s) {
		s = append(make([]T, 0, max(2, 2*len(s))), s...)
	}
	var zero T
	return append(s, zero)
}
