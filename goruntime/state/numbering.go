package state

import (
	"strings"
	"unsafe"
)

// Numbering is a [Table] without the type of its values, for code that is not generic.
type Numbering struct {
	// entries each start with their key.
	entries Records
	buckets buckets
	// growth is nil unless some keys are still in the buckets that the table has outgrown.
	growth *growth
	// larger is nil unless the next buckets are being made.
	larger <-chan buckets
	// longs holds the bytes of long keys by number. It is nil until there is one.
	longs *Pages[string]
	free  []int32
	// changes is nil until a checkpoint saves the entries apart.
	changes *changes
}

// growth spreads the move to new buckets over many calls, so that none of them pauses.
type growth struct {
	// The keys with the numbers from next up to end are in former. So are stale numbers, which do no harm.
	former    buckets
	next, end int32
}

const (
	// A table of up to movedAtOnce keys gets new buckets in one call, and a larger one moves movedInTurn in each.
	movedAtOnce = 1 << 14
	movedInTurn = 64
	// One of more than madeAtOnce keys goes on with its buckets while the next are made.
	madeAtOnce = 1 << 18
)

// None stands for no number of a key, and no position in a queue.
const None = -1

// Len counts the keys.
func (n *Numbering) Len() int { return n.entries.Len() - len(n.free) }

// Room is above the number of every key.
func (n *Numbering) Room() int { return n.entries.Len() }

func (n *Numbering) packedAt(id int32) *packed { return (*packed)(n.entries.Address(id)) }

// Address returns where the value of a number is.
func (n *Numbering) Address(id int32) unsafe.Pointer {
	return unsafe.Add(n.entries.Address(id), unsafe.Sizeof(packed{}))
}

// Key returns the key of a number, which is fit to be kept.
func (n *Numbering) Key(id int32) Key {
	k := Key{packed: *n.packedAt(id)}
	if k.isLong() {
		k.long = *n.longs.At(id)
	}
	return k
}

// Change comes before any change to what is saved for a number, if the table uses [Table.TransferChanges]. It
// passes over None. To insert or remove a key needs no call.
func (n *Numbering) Change(id int32) {
	if n.changes != nil {
		n.changes.note(int64(id))
	}
}

// ChangeKey is Change for a key, which need not be there.
func (n *Numbering) ChangeKey(k Key) {
	if n.changes != nil {
		n.Change(n.Find(k))
	}
}

// Numbers yields the number of each key, in ascending order.
func (n *Numbering) Numbers(yield func(int32) bool) {
	for id := range n.entries.length {
		if *n.packedAt(id) != vacant && !yield(id) {
			return
		}
	}
}

// Find returns the number of k, or None.
func (n *Numbering) Find(k Key) int32 {
	hash, in := k.Hash(), n.buckets
	if n.growth != nil {
		return n.findWhileGrowing(k, hash)
	}
	if len(in) == 0 {
		return None
	}
	// This is search for a short key in the first lane that matches, which spares most keys a call.
	b := in.at(hash)
	if marks := b.matching(hash); marks != 0 {
		if id := b.ids[firstLane(marks)]; *n.packedAt(id) == k.packed && !k.isLong() {
			return id
		}
	} else if b.tags < onePassed {
		return None
	}
	return n.search(in, k, hash)
}

func (n *Numbering) search(in buckets, k Key, hash uint32) int32 {
	for i := range uint32(len(in)) {
		b := in.at(hash + i)
		for marks := b.matching(hash); marks != 0; marks &= marks - 1 {
			if id := b.ids[firstLane(marks)]; n.isKeyOf(id, k) {
				return id
			}
		}
		if b.tags < onePassed {
			break
		}
	}
	return None
}

func (n *Numbering) isKeyOf(id int32, k Key) bool {
	return *n.packedAt(id) == k.packed && (!k.isLong() || *n.longs.At(id) == k.long)
}

func (n *Numbering) findWhileGrowing(k Key, hash uint32) int32 {
	id := n.search(n.buckets, k, hash)
	if id == None {
		id = n.search(n.growth.former, k, hash)
	}
	n.move(movedInTurn)
	return id
}

// file gives a key an entry that is vacant or new.
func (n *Numbering) file(id int32, k Key) {
	if !n.buckets.hold(n.Len()) {
		*n.packedAt(id) = vacant
		n.grow()
	}
	if *n.packedAt(id) = k.packed; k.isLong() {
		if n.longs == nil {
			n.longs = new(Pages[string])
		}
		*n.longs.Reach(id) = strings.Clone(k.long)
	}
	if n.isUnmoved(id) {
		n.growth.former.add(k.Hash(), id)
	} else {
		n.buckets.add(k.Hash(), id)
	}
	if n.growth != nil {
		n.move(movedInTurn)
	}
}

func (n *Numbering) isUnmoved(id int32) bool {
	return n.growth != nil && n.growth.next <= id && id < n.growth.end
}

// grow doubles the buckets. Those before them have been emptied long since.
func (n *Numbering) grow() {
	var larger buckets
	switch {
	case n.Room() <= movedAtOnce:
		n.refill()
		return
	case n.Room() <= madeAtOnce:
		larger = Make[bucket](2 * len(n.buckets))
	case n.larger == nil:
		n.larger = prepareBuckets(2 * len(n.buckets))
		return
	case len(n.larger) == 0 && !n.buckets.mustGrow(n.Len()):
		return
	default:
		larger, n.larger = <-n.larger, nil
	}
	n.growth, n.buckets = &growth{former: n.buckets, end: n.entries.length}, larger
}

// refill makes buckets for the keys that there are.
func (n *Numbering) refill() {
	size := 1
	for 3*lanes*size < 4*n.Len() {
		size *= 2
	}
	n.buckets = Make[bucket](size)
	n.fill(0, n.entries.length)
}

func (n *Numbering) move(count int32) {
	g := n.growth
	end := min(g.next+count, g.end)
	if n.fill(g.next, end); end == g.end {
		n.growth = nil
	}
	g.next = end
}

func (n *Numbering) fill(from, to int32) {
	for id := from; id < to; id++ {
		if key := *n.packedAt(id); key != vacant {
			n.buckets.add(key.Hash(), id)
		}
	}
}

// vacate frees a number, whose entry had a key and has been cleared.
func (n *Numbering) vacate(id int32, key packed) {
	if !n.isUnmoved(id) {
		n.buckets.remove(key.Hash(), id)
	}
	if key.isLong() {
		*n.longs.At(id) = ""
	}
	n.free = Extend(n.free)
	n.free[len(n.free)-1] = id
}

// takeFree returns the number that was freed last, or None.
func (n *Numbering) takeFree() int32 {
	last := len(n.free) - 1
	if last < 0 {
		return None
	}
	id := n.free[last]
	n.free = n.free[:last]
	n.entries.PrefetchFree(n.free)
	return id
}

// rebuild follows the rearranging of the entries.
func (n *Numbering) rebuild(renumbered []int32) {
	if n.longs != nil {
		n.longs.Rearrange(renumbered)
	}
	n.free, n.growth, n.larger = nil, nil, nil
	n.refill()
}
