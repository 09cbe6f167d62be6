package state

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// chunkSize is how many bytes of records a primitive gathers before it hands them on.
const chunkSize = 256 << 10

const releaseAhead = 1 << 10

// changes knows which entries of a primitive the next checkpoints need. An entry goes by its number in a
// table, or its position in a log. A primitive has none until its first cut.
type changes struct {
	saver *Saver
	// name tells the primitive's chunks from others, and cut is the last that it took part in.
	name, cut int
	// The entries of that cut have the numbers from first up to end. Any later one counts as changed.
	first, end int64
	// changed has those that changed since, and earlier those that did between the cut before and that one.
	changed, earlier numbers
	// owed has those that the cut still lacks. It has no words once the sweep is through, and none below swept.
	owed  numbers
	swept int64
	// save writes an entry, or nothing if there is none with that number.
	save func(c Codec, number int64)
	// fetch is nil, or brings into the cache what save will need for some entries.
	fetch func(from, to int32)

	chunk Writer
	// last is the number in the chunk's last record, and its records begin at start.
	last    int64
	start   int
	written volume
	// Goroutines that sweep two primitives would slow each other down by writing to one line of the cache.
	_ [64]byte
}

// numbers is a set of them. Its first word stands for the 64 from 64·offset on.
type numbers struct {
	offset int64
	words  []uint64
}

func noNumbers(first, end int64) numbers {
	return numbers{first >> 6, make([]uint64, (end+63)>>6-first>>6)}
}

func (n *numbers) word(at int64) uint64 {
	if i := uint64(at - n.offset); i < uint64(len(n.words)) {
		return n.words[i]
	}
	return 0
}

// from returns the bits of a word that stand for a number and all above it.
func from(number, word int64) uint64 { return math.MaxUint64 << max(number-word<<6, 0) }

// note comes before an entry changes, comes or goes.
func (ch *changes) note(number int64) {
	i, bit := uint64(number>>6-ch.changed.offset), uint64(1)<<(number&63)
	if i >= uint64(len(ch.changed.words)) {
		return
	}
	if ch.changed.words[i] |= bit; i < uint64(len(ch.owed.words)) && ch.owed.words[i]&bit != 0 {
		ch.owed.words[i] &^= bit
		ch.write(number)
	}
}

// owesBelow reports whether the cut may lack an entry below a number.
func (ch *changes) owesBelow(number int64) bool {
	return ch != nil && ch.swept < number && ch.owed.words != nil
}

func (ch *changes) owes() bool { return ch.owesBelow(math.MaxInt64) }

// release comes before the entries below a number go without a note. It saves some more, so that it is seldom needed.
func (ch *changes) release(number int64) {
	if ch.owesBelow(number) {
		ch.sweep(number, releaseAhead)
	}
}

// noteAll says that any entry may have changed. None may be owed.
func (ch *changes) noteAll() {
	if ch != nil {
		ch.end = ch.first
	}
}

// turnOver ends an interval, and owes what has changed in it or in the one before. It returns how many those are.
func (ch *changes) turnOver(first, end int64) (count int64) {
	latest, owed := noNumbers(first, end), noNumbers(first, end)
	for i := range owed.words {
		at := owed.offset + int64(i)
		latest.words[i] = ch.changed.word(at) | from(ch.end, at)
		owed.words[i] = (latest.words[i] | ch.earlier.word(at)) & from(first, at) &^ from(end, at)
		count += int64(bits.OnesCount64(owed.words[i]))
	}
	ch.first, ch.end, ch.swept, ch.written = first, end, first, volume{}
	ch.changed, ch.earlier, ch.owed = noNumbers(first, end), latest, owed
	return count
}

func (ch *changes) oweAll() {
	for i := range ch.owed.words {
		at := ch.owed.offset + int64(i)
		ch.owed.words[i] = from(ch.first, at) &^ from(ch.end, at)
	}
}

// sweep writes owed entries in order, until it has passed a number and written so many bytes.
func (ch *changes) sweep(number int64, bytes int) {
	for at := ch.swept >> 6; at < (ch.end+63)>>6; at++ {
		if next := at + 1; ch.fetch != nil && bits.OnesCount64(ch.owed.word(next)) >= Lead {
			ch.fetch(int32(next<<6), int32(min((next+1)<<6, ch.end)))
		}
		for word := &ch.owed.words[at-ch.owed.offset]; *word != 0; *word &= *word - 1 {
			if ch.swept = at<<6 + int64(bits.TrailingZeros64(*word)); ch.swept >= number && bytes <= 0 {
				return
			}
			bytes -= ch.write(ch.swept)
		}
	}
	ch.handOn()
	ch.owed, ch.chunk.Buffer = numbers{}, nil
}

// write adds the record of an entry, and returns its size.
func (ch *changes) write(number int64) int {
	w := &ch.chunk
	if len(w.Buffer) == 0 {
		w.Count(ch.name)
		ch.start, ch.last = w.beginSection(), 0
	}
	record := len(w.Buffer)
	w.Int(number - ch.last)
	w.Buffer = append(w.Buffer, 0)
	entry := len(w.Buffer)
	w.entries++
	ch.save(Codec{W: w}, number)
	switch size := len(w.Buffer) - entry; {
	case size == 0 && ch.saver.isWhole:
		w.Buffer = w.Buffer[:record]
		return 0
	case size < 0x80:
		w.Buffer[entry-1] = byte(size)
	default:
		var length [binary.MaxVarintLen64]byte
		w.Buffer = slices.Replace(w.Buffer, entry-1, entry, binary.AppendUvarint(length[:0], uint64(size))...)
	}
	ch.last = number
	ch.written.records++
	size := len(w.Buffer) - record
	if len(w.Buffer) >= chunkSize {
		ch.handOn()
	}
	return size
}

func (ch *changes) handOn() {
	if w := &ch.chunk; len(w.Buffer) > 0 {
		w.endSection(ch.start)
		ch.written.bytes += int64(len(w.Buffer))
		w.Buffer = ch.saver.Out(w.Buffer)[:0]
	}
}
