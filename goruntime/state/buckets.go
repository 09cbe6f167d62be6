package state

import "math/bits"

// buckets lead from hashes to numbers, at about ten bytes for each. Their length is a power of two. A number lies in
// the first bucket from that of its hash that had room, so nearly every search reads one line of memory.
type buckets []bucket

type bucket struct {
	// tags has a byte for each lane: 0, or the top of the hash. Its last two bytes count the numbers that found
	// this bucket full, and without which a search ends here.
	tags uint64
	ids  [lanes]int32
}

const (
	lanes     = 6
	laneLows  = 0x0101_0101_0101
	laneHighs = 0x80 * laneLows
	onePassed = 1 << (8 * lanes)
)

// hold reports whether there is room for so many numbers, with a quarter to spare.
func (bs buckets) hold(numbers int) bool { return 4*numbers <= 3*lanes*len(bs) }

// mustGrow reports whether so many numbers leave only an eighth to spare.
func (bs buckets) mustGrow(numbers int) bool { return 8*numbers > 7*lanes*len(bs) }

// prepareBuckets makes them on another goroutine, since the system takes tens of milliseconds to supply many.
func prepareBuckets(size int) <-chan buckets {
	made := make(chan buckets, 1)
	go func() {
		bs := Make[bucket](size)
		// The collector could not interrupt a call of clear, and would stop all others until its end.
		for i := 0; i < size; i += 64 {
			bs[i].tags = 0
		}
		made <- bs
	}()
	return made
}

func (bs buckets) at(i uint32) *bucket { return &bs[i&uint32(len(bs)-1)] }

// matching marks the lanes that may have a hash. None of them is empty.
func (b *bucket) matching(hash uint32) uint64 {
	differences := b.tags ^ uint64(hash>>24)*laneLows
	return (differences - laneLows) &^ differences & laneHighs
}

func firstLane(marks uint64) uint { return uint(bits.TrailingZeros64(marks)) / 8 }

func (bs buckets) add(hash uint32, id int32) {
	for i := hash; ; i++ {
		b := bs.at(i)
		if empty := ^b.tags & laneHighs; empty != 0 {
			lane := firstLane(empty)
			b.ids[lane] = id
			b.tags |= uint64(hash>>24) << (8 * lane)
			return
		}
		b.tags += onePassed
	}
}

func (bs buckets) remove(hash uint32, id int32) {
	for i := hash; ; i++ {
		b := bs.at(i)
		for marks := b.matching(hash); marks != 0; marks &= marks - 1 {
			if lane := firstLane(marks); b.ids[lane] == id {
				b.tags &^= 0xff << (8 * lane)
				return
			}
		}
		b.tags -= onePassed
	}
}

// guess returns the likely number of a hash, or else 0. It has no branch to mispredict.
func (bs buckets) guess(hash uint32) int32 {
	b := bs.at(hash)
	marks := b.matching(hash)
	return b.ids[firstLane(marks|onePassed>>1)] & int32(-int64(marks)>>63)
}
