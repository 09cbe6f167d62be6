package state

import (
	"encoding/binary"
	"math"
)

// Writer appends to Buffer. The zero value is ready to use.
type Writer struct {
	Buffer []byte
	// Keeps, unless it is nil, leaves the other keys out of [Table.TransferChanges] and [Log.TransferShare].
	Keeps    func(Key) bool
	versions versions
	// saver is nil unless entries are saved apart. entries counts those that this writer has begun.
	saver   *Saver
	entries int
}

// Uint writes an unsigned number.
func (w *Writer) Uint(v uint64) {
	// Unlike binary.AppendUvarint, this stores only the buffer's new length.
	for ; v >= 0x80; v >>= 7 {
		w.Buffer = append(w.Buffer, byte(v)|0x80)
	}
	w.Buffer = append(w.Buffer, byte(v))
}

// Int writes a signed number.
func (w *Writer) Int(v int64) { w.Uint(uint64(v<<1 ^ v>>63)) }

// Count writes how many things follow. Each must take at least one byte.
func (w *Writer) Count(n int) { w.Uint(uint64(n)) }

// Bool writes a truth value.
func (w *Writer) Bool(v bool) {
	var b byte
	if v {
		b = 1
	}
	w.Buffer = append(w.Buffer, b)
}

// Float writes a floating number, to the bit.
func (w *Writer) Float(v float64) {
	w.Buffer = binary.LittleEndian.AppendUint64(w.Buffer, math.Float64bits(v))
}

// Text writes a string of any bytes.
func (w *Writer) Text(s string) {
	w.Count(len(s))
	w.Buffer = append(w.Buffer, s...)
}

// Bytes writes b as Text would.
func (w *Writer) Bytes(b []byte) {
	w.Count(len(b))
	w.Buffer = append(w.Buffer, b...)
}

// Section writes what save does as one piece, which [Reader.Section] can pass over. Its length takes
// 8 bytes, so that the piece need not be moved once that is known.
func (w *Writer) Section(save func(*Writer)) {
	start := w.beginSection()
	save(w)
	w.endSection(start)
}

func (w *Writer) beginSection() (start int) {
	w.Buffer = binary.LittleEndian.AppendUint64(w.Buffer, 0)
	return len(w.Buffer)
}

func (w *Writer) endSection(start int) {
	binary.LittleEndian.PutUint64(w.Buffer[start-8:], uint64(len(w.Buffer)-start))
}
