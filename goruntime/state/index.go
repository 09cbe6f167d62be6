package state

// index has the keys of a log's rows, at the same positions. Each hash bucket starts a chain through them
// from newest to oldest. A chain ends where it reaches a row that has gone, so expiry does not touch it.
type index struct {
	links Queue[link]
	// longs has the bytes of long keys. It is unused until there is one.
	longs Queue[string]
	texts Arena
	// buckets holds the low halves of positions, and was made for a ring of so many links. One that has long been
	// stale may seem to lead into the chain of another, where a search finds nothing.
	buckets []uint32
	madeFor int
}

type link struct {
	key packed
	// previous is the position of the next older key in the same bucket.
	previous int64
}

func (x *index) bucket(hash uint32) *uint32 { return &x.buckets[hash&uint32(len(x.buckets)-1)] }

// positionIn returns the last position before the end whose low half is that in a bucket.
func positionIn(bucket uint32, end int64) int64 { return end - 1 - int64(uint32(end-1)-bucket) }

func (x *index) key(position int64) Key {
	k := Key{packed: x.links.at(position).key}
	if k.isLong() {
		k.long = *x.longs.at(position)
	}
	return k
}

func (x *index) add(key Key) {
	q, position := &x.links, x.links.tail
	if key.isLong() || x.longs.ring != nil {
		x.addLong(position, key.long)
	}
	if q.isFull() {
		q.grow()
		x.rebuild()
	}
	bucket := x.bucket(key.Hash())
	*q.at(position), *bucket = link{key.packed, positionIn(*bucket, position)}, uint32(position)
	q.tail++
}

func (x *index) addLong(position int64, long string) {
	if x.longs.ring == nil {
		x.longs.head, x.longs.tail = position, position
	}
	x.longs.Push(x.texts.Copy(long))
}

// rebuild makes the buckets anew. While they fit in a cache there are more of them, since an empty one
// saves a branch that cannot be predicted.
func (x *index) rebuild() {
	x.madeFor = len(x.links.ring)
	x.buckets = Make[uint32](max(2*x.madeFor, min(8*x.madeFor, 8192)))
	for i := range x.buckets {
		x.buckets[i] = uint32(x.links.head - 1)
	}
	for position := x.links.head; position < x.links.tail; position++ {
		if l := x.links.at(position); l.key != vacant {
			bucket := x.bucket(l.key.Hash())
			l.previous, *bucket = positionIn(*bucket, position), uint32(position)
		}
	}
}

// find appends the positions of a key, newest first. It takes removed rows out of the chain, so that no
// later search passes them again.
func (x *index) find(key Key, found []int64) []int64 {
	if len(x.buckets) == 0 {
		return found
	}
	bucket := x.bucket(key.Hash())
	var later *link
	for position := positionIn(*bucket, x.links.tail); position >= x.links.head; {
		l := x.links.at(position)
		switch {
		case l.key != vacant:
			if later = l; l.key == key.packed && (!key.isLong() || *x.longs.at(position) == key.long) {
				found = append(found, position)
			}
		case later != nil:
			later.previous = l.previous
		default:
			*bucket = uint32(max(l.previous, x.links.head-1))
		}
		position = l.previous
	}
	return found
}

func (x *index) isRemoved(position int64) bool { return x.links.at(position).key == vacant }

func (x *index) dropBefore(position int64) {
	if x.longs.ring != nil {
		x.longs.dropBefore(position)
	}
	x.links.head = position
	if x.links.dropBefore(position); len(x.links.ring) != x.madeFor {
		x.rebuild()
	}
}
