package state

import (
	"hash/crc32"
	"math/bits"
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

// Dealer lists the rows of each share.
type Dealer struct{ Shares [][]Dealt }

// Deal adds a row to the share that has its key.
func (d *Dealer) Deal(row int, key Key) {
	share := key.share(len(d.Shares))
	if key.isLong() {
		share = key.Share(len(d.Shares))
	}
	d.Shares[share] = append(d.Shares[share], Dealt{int32(row), key.Hash()})
}
