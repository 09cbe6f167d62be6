package state

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// Below these lengths, comparing costs less than counting.
const fewKeys, fewWords = 8, 40

// Compare orders two numbers by their keys.
func (n *Numbering) Compare(a, b int32) int { return n.Key(a).Compare(n.Key(b)) }

// Precedes reports whether the key of one number sorts before that of another.
func (n *Numbering) Precedes(a, b int32) bool {
	x, y := *n.packedAt(a), *n.packedAt(b)
	if x.isLong() || y.isLong() {
		return n.Compare(a, b) < 0
	}
	_, borrow := bits.Sub64(x.lo, y.lo, 0)
	_, borrow = bits.Sub64(x.hi, y.hi, borrow)
	return borrow != 0
}

// Sort puts numbers in the order of their keys. It reads most keys once, where comparing would wait for each some
// twenty times.
func (n *Numbering) Sort(ids []int32) {
	if len(ids) < fewWords {
		slices.SortFunc(ids, n.Compare)
	} else {
		n.sortFrom(0, ids, make([]uint64, len(ids)))
	}
}

// sortFrom takes keys that are alike before an offset, and room for a word of each.
func (n *Numbering) sortFrom(offset int, ids []int32, words []uint64) {
	longest := 0
	for i, id := range ids {
		if i%Lead == 0 && i+3*Lead <= len(ids) {
			n.Prefetch((*[Lead]int32)(ids[i+2*Lead:]))
		}
		word, size := n.Key(id).wordAt(offset)
		words[i], longest = word, max(longest, size)
	}
	sortWords(words, ids)
	for from, to := 0, 1; from < len(ids); from, to = to, to+1 {
		for to < len(ids) && words[to] == words[from] {
			to++
		}
		if to-from >= fewKeys && longest > offset+8 {
			n.sortFrom(offset+8, ids[from:to], words[from:to])
		} else if to-from > 1 {
			slices.SortFunc(ids[from:to], n.Compare)
		}
	}
}

// wordAt returns the bytes from a multiple of 8, with zeros after the last, and the size of the whole key.
func (k Key) wordAt(offset int) (word uint64, size int) {
	switch {
	case k.isLong():
		var bytes [8]byte
		copy(bytes[:], k.long[min(offset, len(k.long)):])
		return binary.BigEndian.Uint64(bytes[:]), len(k.long)
	case offset == 0:
		word = k.hi
	case offset == 8:
		word = k.lo &^ 0xff
	}
	return word, int(k.lo&0xff) - 1
}

// sortWords moves each number with its word. It deals them in place by the highest eight bits in which any differ,
// and then sorts each pile.
func sortWords(words []uint64, ids []int32) {
	if len(words) < fewWords {
		insertWords(words, ids)
		return
	}
	var differing uint64
	for _, word := range words {
		differing |= word ^ words[0]
	}
	if differing == 0 {
		return
	}
	shift := uint(max(bits.Len64(differing), 8)-8) % 64
	var next, ends [256]int32
	for _, word := range words {
		ends[byte(word>>shift)]++
	}
	for pile := 1; pile < len(ends); pile++ {
		next[pile] = ends[pile-1]
		ends[pile] += next[pile]
	}
	from := int32(0)
	for pile, end := range ends {
		// Each swap puts one word in its pile. Unlike those of a cycle, they do not wait for each other.
		for next[pile] < end {
			for i := next[pile]; i < end; i++ {
				to := &next[byte(words[i]>>shift)]
				words[i], words[*to], ids[i], ids[*to] = words[*to], words[i], ids[*to], ids[i]
				*to++
			}
		}
		if end-from > 1 {
			sortWords(words[from:end], ids[from:end])
		}
		from = end
	}
}

func insertWords(words []uint64, ids []int32) {
	for i, word := range words {
		id := ids[i]
		for ; i > 0 && words[i-1] > word; i-- {
			words[i], ids[i] = words[i-1], ids[i-1]
		}
		words[i], ids[i] = word, id
	}
}
