package state

import (
	"hash/crc32"
	"math/bits"
	"slices"
	"unsafe"
)

// Share returns which of so many shares has a key. That is the same in every run, since checkpoints rely on it.
func (k Key) Share(shares int) int {
	if k.isLong() {
		k.hi = uint64(crc32.ChecksumIEEE(unsafe.Slice(unsafe.StringData(k.long), len(k.long))))
	}
	return k.share(shares)
}

func (p packed) share(shares int) int {
	hi, lo := bits.Mul64(p.hi^0xa0761d6478bd642f, p.lo^0xe7037ed1a0b428db)
	return int((hi ^ lo) * 0x9e3779b97f4a7c15 >> 32 * uint64(shares) >> 32)
}

// Dealt is a row that has been dealt to a share, and the hash of its key.
type Dealt struct {
	Row  int32
	Hash uint32
}

// Dealer lists the rows of a batch that go to each share. It first only notes their keys, since loops that do
// little are much faster here than one that does all.
type Dealer struct {
	shares int
	// These have an element for each row.
	keys   []packed
	hashes []uint32
	takers []uint8
}

// MostShares bounds those of a Dealer.
const MostShares = 64

// Begin starts a batch, each of whose rows must then be dealt.
func (d *Dealer) Begin(rows, shares int) {
	d.shares, d.keys = shares, slices.Grow(d.keys[:0], rows)[:rows]
	d.hashes, d.takers = slices.Grow(d.hashes[:0], rows)[:rows], slices.Grow(d.takers[:0], rows)[:rows]
}

// Deal gives a row to the share that has its key.
func (d *Dealer) Deal(row int, key Key) {
	if d.keys[row] = key.packed; key.lo == longMark {
		d.dealLong(row, key)
	}
}

func (d *Dealer) dealLong(row int, key Key) { d.takers[row] = uint8(key.Share(d.shares)) }

// End reuses room for a list of the rows, share by share. Each share ends where the next begins.
func (d *Dealer) End(room []Dealt) (dealt []Dealt, ends [MostShares]int32) {
	keys, shares := d.keys, d.shares
	hashes, takers := d.hashes[:len(keys)], d.takers[:len(keys)]
	for row, key := range keys {
		if hashes[row] = key.Hash(); !key.isLong() {
			takers[row] = uint8(key.share(shares))
		}
	}
	for _, taker := range takers {
		ends[taker%MostShares]++
	}
	start := int32(0)
	for share, count := range ends[:shares] {
		ends[share], start = start, start+count
	}
	dealt = slices.Grow(room[:0], len(keys))[:len(keys)]
	for row, taker := range takers {
		end := &ends[taker%MostShares]
		dealt[*end] = Dealt{int32(row), hashes[row]}
		*end++
	}
	return dealt, ends
}
