package state

import (
	"slices"
	"unsafe"
)

// MostExpected is how many keys a [Lookahead] takes at a time.
const MostExpected = 128

// Lead is by how many turns a fetch from memory precedes the use of what it brings.
const Lead = 8

// cachedKeys is how many keys of a table stay in the cache by themselves.
const cachedKeys = 2048

// Lookahead fetches the entries of coming events into the cache, while earlier events are handled. Each would
// otherwise wait for memory twice: for its bucket, and then for its entry. It changes no result.
//
//	if ahead := operator.Lookahead(); ahead != nil {
//		for each of the coming events { ahead.Expect(key) }
//		ahead.Fetch()
//	}
type Lookahead struct {
	table *Numbering
	// The keys from next up to end have yet to come. guesses has the likely numbers of the nearest.
	next, end uint
	hashes    [MostExpected]uint32
	guesses   [MostExpected]int32
}

// IsLarge reports whether it pays to fetch entries before they are needed.
func (n *Numbering) IsLarge() bool { return n.Len() > cachedKeys }

// Start returns a, which then expects no key of a table, or nil if that is not large.
func (a *Lookahead) Start(table *Numbering) *Lookahead {
	if a.table, a.next, a.end = table, 0, 0; !table.IsLarge() {
		return nil
	}
	return a
}

// Expect notes the key of one more of the coming events.
func (a *Lookahead) Expect(key Key) {
	a.hashes[a.end%MostExpected] = key.Hash()
	a.end++
}

// ExpectHashes is like Expect for all the coming events, whose keys have been hashed.
func (a *Lookahead) ExpectHashes(hashes []uint32) { a.end = uint(copy(a.hashes[:], hashes)) }

// Fetch starts to bring in the entries of the first keys. Find goes on with the others.
func (a *Lookahead) Fetch() {
	a.fetchBuckets(0)
	a.fetchBuckets(Lead)
	a.fetchEntries(0)
}

func (a *Lookahead) fetchBuckets(from uint) {
	if from >= a.end {
		return
	}
	var places [Lead]uintptr
	in := a.table.buckets
	for i, hash := range (*[Lead]uint32)(a.hashes[from%MostExpected:]) {
		places[i] = uintptr(unsafe.Pointer(in.at(hash)))
	}
	prefetchPairs(&places[0], Lead/2)
}

func (a *Lookahead) fetchEntries(from uint) {
	if from >= a.end || !a.table.IsLarge() {
		return
	}
	in, guesses := a.table.buckets, (*[Lead]int32)(a.guesses[from%MostExpected:])
	for i, hash := range (*[Lead]uint32)(a.hashes[from%MostExpected:]) {
		guesses[i] = in.guess(hash)
	}
	a.table.Prefetch(guesses)
}

// fetchAfter is told of the first of Lead keys that are about to come.
func (a *Lookahead) fetchAfter(first uint) {
	a.fetchBuckets(first + 2*Lead)
	a.fetchEntries(first + Lead)
}

// Find is that of the table. If the keys come as they were expected, it need not search for most.
func (a *Lookahead) Find(n *Numbering, k Key) int32 {
	i := a.next
	if i >= a.end {
		return n.Find(k)
	}
	if a.next++; i%Lead == 0 {
		a.fetchAfter(i)
	}
	id := a.guesses[i%MostExpected]
	if id < n.entries.length && *n.packedAt(id) == k.packed && (!k.isLong() || *n.longs.At(id) == k.long) {
		return id
	}
	for hash := k.Hash(); a.hashes[i%MostExpected] != hash && a.next < a.end; a.next++ {
		// That event has not come, as when a filter has dropped it.
		if i = a.next; i%Lead == 0 && slices.Contains(a.hashes[i%MostExpected:][:Lead], hash) {
			a.fetchAfter(i)
		}
	}
	return n.Find(k)
}

// Prefetch starts to bring some records, each of which may lie in two lines, into the cache.
func (r *Records) Prefetch(ids *[Lead]int32) {
	var places [2 * Lead]uintptr
	for i, id := range ids {
		first := uintptr(r.Address(id))
		places[2*i], places[2*i+1] = first, first+r.size-1
	}
	prefetchPairs(&places[0], Lead)
}

// PrefetchFree is told of a stack of free numbers each time that one is taken. It fetches those that come next.
func (r *Records) PrefetchFree(free []int32) {
	if len(free)%Lead == 0 && len(free) >= 2*Lead && r.length > cachedKeys {
		r.Prefetch((*[Lead]int32)(free[len(free)-2*Lead:]))
	}
}

// Prefetch starts to bring some entries into the cache.
func (n *Numbering) Prefetch(ids *[Lead]int32) {
	if n.entries.Prefetch(ids); n.changes != nil {
		n.changes.prefetch(ids)
	}
}

// prefetch fetches the bits of a table's entries. A place beyond the words does no harm.
func (ch *changes) prefetch(ids *[Lead]int32) {
	changed, owed := unsafe.SliceData(ch.changed.words), unsafe.SliceData(ch.owed.words)
	if owed == nil {
		owed = changed
	}
	var places [2 * Lead]uintptr
	for i, id := range ids {
		offset := uintptr(id>>6) * unsafe.Sizeof(*changed)
		places[2*i], places[2*i+1] = uintptr(unsafe.Pointer(changed))+offset, uintptr(unsafe.Pointer(owed))+offset
	}
	prefetchPairs(&places[0], Lead)
}

// BeforeSweep follows [Table.TransferChanges]. It has the sweep tell of the numbers that it is about to save, if they are dense.
func (n *Numbering) BeforeSweep(fetch func(from, to int32)) {
	if n.changes != nil && n.IsLarge() {
		n.changes.fetch = fetch
	}
}

// PrefetchBuckets does so with what else is needed to remove them.
func (n *Numbering) PrefetchBuckets(ids *[Lead]int32) {
	var places [Lead]uintptr
	for i, id := range ids {
		places[i] = uintptr(unsafe.Pointer(n.buckets.at(n.packedAt(id).Hash())))
	}
	prefetchPairs(&places[0], Lead/2)
}
