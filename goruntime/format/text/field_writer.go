package text

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/value"
)

// shortcut says how a writer writes a value that is not NULL.
type shortcut uint8

const (
	noShortcut shortcut = iota
	ofInteger
	ofBigInt
	ofText
)

const (
	longestShortPrefix, longestShortText = 32, 32
	// writerRoom is what a writer may overwrite without a look at the capacity.
	writerRoom = longestShortPrefix + max(longestShortText+len(`""`), value.IntRoom)
)

// fieldWriter is the part of an encoder's plan that writes a field, after the text that goes before it.
type fieldWriter struct {
	*format.Field
	prefix   string
	short    [longestShortPrefix]byte
	shortcut shortcut
}

func (s style) newFieldWriter(f *format.Field, prefix string) fieldWriter {
	w := fieldWriter{Field: f, prefix: prefix}
	switch copy(w.short[:], prefix); {
	case f.Style != format.Unstyled || len(prefix) > len(w.short):
	case f.Kind == format.KindInteger:
		w.shortcut = ofInteger
	case f.Kind == format.KindBigInt:
		w.shortcut = ofBigInt
	case f.Kind == format.KindText && s != excel:
		w.shortcut = ofText
	}
	return w
}

// appendFields writes the commonest values straight into the spare capacity.
func (s style) appendFields(dst []byte, writers []fieldWriter, row unsafe.Pointer) []byte {
	for i := range writers {
		w := &writers[i]
		if cap(dst)-len(dst) < writerRoom {
			dst = slices.Grow(dst, writerRoom)
		}
		out, size := unsafe.Add(unsafe.Pointer(unsafe.SliceData(dst)), len(dst)), 0
		*(*[longestShortPrefix]byte)(out) = w.short
		switch out = unsafe.Add(out, min(len(w.prefix), longestShortPrefix)); {
		case w.IsNull(row):
		case w.shortcut == ofBigInt:
			size = value.PutInt((*[value.IntRoom]byte)(out), format.Load[int64](w.Field, row))
		case w.shortcut == ofInteger:
			size = value.PutInt((*[value.IntRoom]byte)(out), int64(format.Load[int32](w.Field, row)))
		case w.shortcut == ofText:
			size = s.putText(out, format.Load[string](w.Field, row))
		}
		if size > 0 {
			dst = dst[:len(dst)+len(w.prefix)+size]
		} else if len(w.prefix) <= longestShortPrefix {
			dst = s.appendValue(dst[:len(dst)+len(w.prefix)], w.Field, row)
		} else {
			dst = s.appendValue(append(dst, w.prefix...), w.Field, row)
		}
	}
	return dst
}

// putText returns how many bytes it has written, which is none unless the text is short and needs no escape.
func (s style) putText(out unsafe.Pointer, text string) int {
	size, commas := len(text), uint64(','*lowBits)
	if size == 0 || size > longestShortText {
		return 0
	}
	if s == jsonObjects {
		*(*byte)(out), *(*byte)(unsafe.Add(out, 1+size)) = '"', '"'
		out, size, commas = unsafe.Add(out, 1), size+2, 0
	}
	var marks uint64
	switch base, n := baseOf(text), len(text); {
	case n >= 8:
		for at := 0; at < n-8; at += 8 {
			marks |= specialMarks(copyWord(out, base, at), commas)
		}
		marks |= specialMarks(copyWord(out, base, n-8), commas)
	case n >= 4:
		marks = specialMarks(copyHalf(out, base, 0)|copyHalf(out, base, n-4)<<32, commas)
	default:
		const letters = 'a' * lowBits >> 24 << 24
		marks = specialMarks(copyByte(out, base, 0)|copyByte(out, base, n/2)<<8|copyByte(out, base, n-1)<<16|letters, commas)
	}
	if marks != 0 {
		return 0
	}
	return size
}

func copyWord(to, from unsafe.Pointer, at int) uint64 {
	*(*[8]byte)(unsafe.Add(to, at)) = *(*[8]byte)(unsafe.Add(from, at))
	return wordAt(from, at)
}

func copyHalf(to, from unsafe.Pointer, at int) uint64 {
	half := (*[4]byte)(unsafe.Add(from, at))
	*(*[4]byte)(unsafe.Add(to, at)) = *half
	return uint64(binary.LittleEndian.Uint32(half[:]))
}

func copyByte(to, from unsafe.Pointer, at int) uint64 {
	*(*byte)(unsafe.Add(to, at)) = byteAt(from, at)
	return uint64(byteAt(from, at))
}

// specialMarks is not 0 if a word has a quote, a backslash, a control character, or the byte that others is filled with.
func specialMarks(word, others uint64) uint64 {
	other := word ^ others
	return textStops(word) | (other-lowBits)&^other&highBits
}

// plainStart passes over the whole words of a text that have no [specialMarks], and none of some high bits.
func plainStart(text string, others, high uint64) (at int) {
	for ; at+8 <= len(text); at += 8 {
		if word := wordAt(baseOf(text), at); specialMarks(word, others)|word&high != 0 {
			break
		}
	}
	return at
}
