package state

// MostExpected is how many keys a [Lookahead] takes at a time.
const MostExpected = 64

// cachedKeys is how many keys of a table stay in the cache by themselves.
const cachedKeys = 2048

// Lookahead fetches the entries of coming events into the cache. Handled one by one, each event would wait for
// memory twice. In a tight loop the processor waits for many at once. It changes no result.
type Lookahead struct {
	hashes [MostExpected]uint32
	// guesses has the likely numbers of the keys, of which those from next up to end have yet to come.
	guesses   [MostExpected]int32
	next, end uint
	// touched keeps the loads from being optimized away.
	touched byte
}

// IsLarge reports whether it pays to fetch entries before they are needed.
func (n *Numbering) IsLarge() bool { return n.Len() > cachedKeys }

// Expect notes the key of the i'th of the coming events.
func (a *Lookahead) Expect(i int, key Key) { a.hashes[uint(i)%MostExpected] = key.Hash() }

// Fetch brings the entries of the first so many expected keys into the cache, and those that new keys will get.
// The table must be large.
func (a *Lookahead) Fetch(n *Numbering, count int) {
	guesses, in, unknown := a.guesses[:count], n.buckets, 0
	for i, hash := range a.hashes[:count] {
		id := in.guess(hash)
		guesses[i] = id
		unknown += int(uint32(id-1) >> 31)
	}
	a.Touch(n, guesses)
	a.Touch(n, n.free[max(0, len(n.free)-unknown):])
	a.next, a.end = 0, uint(count)
}

// Find is that of the table. If the keys come as they were expected, it need not search for most.
func (a *Lookahead) Find(n *Numbering, k Key) int32 {
	if a.next < a.end {
		id := a.guesses[a.next%MostExpected]
		if a.next++; id < n.entries.length && *n.packedAt(id) == k.packed && (!k.isLong() || *n.longs.At(id) == k.long) {
			return id
		}
	}
	return n.Find(k)
}

// Touch brings some entries into the cache.
func (a *Lookahead) Touch(n *Numbering, ids []int32) { a.TouchRecords(&n.entries, ids) }

// TouchRecords brings some records, each of which may lie in two lines, into the cache.
func (a *Lookahead) TouchRecords(r *Records, ids []int32) { a.touched += r.touch(ids) }

// TouchBuckets fetches what is needed to remove some keys, whose entries are in the cache.
func (a *Lookahead) TouchBuckets(n *Numbering, ids []int32) {
	var hashes [MostExpected]uint32
	for i, id := range ids {
		hashes[i] = n.packedAt(id).Hash()
	}
	in, touched := n.buckets, a.touched
	for _, hash := range hashes[:len(ids)] {
		touched += byte(in.at(hash).tags)
	}
	a.touched = touched
}
