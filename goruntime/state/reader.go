package state

import (
	"encoding/binary"
	"errors"
	"math"
)

// ErrMalformed is for bytes that end too soon or too late, or that cannot have been written.
var ErrMalformed = errors.New("the saved state is malformed")

// Reader reads what a [Writer] wrote. Once it has failed, it yields only zero values.
type Reader struct {
	// Format is that of the checkpoint, or 0 for today's.
	Format   int
	rest     []byte
	failed   bool
	versions versions
	// hasHoles is set if the operator's entries are in holes. entries counts those that have been begun.
	hasHoles bool
	holes    *Entries
	entries  int
}

// NewReader reads from b, which it does not change.
func NewReader(b []byte) *Reader { return &Reader{rest: b} }

// Over returns a reader of other bytes of the same checkpoint.
func (r *Reader) Over(b []byte) *Reader { return r.holes.Reader(b) }

// Fail says that what was read makes no sense.
func (r *Reader) Fail() { r.rest, r.failed = nil, true }

// Err is nil unless the reader has failed.
func (r *Reader) Err() error {
	if r.failed {
		return ErrMalformed
	}
	return nil
}

// End is like Err, but fails first if any bytes are left.
func (r *Reader) End() error {
	if len(r.rest) > 0 {
		r.Fail()
	}
	return r.Err()
}

// Uint reads an unsigned number.
func (r *Reader) Uint() uint64 {
	v, size := binary.Uvarint(r.rest)
	if size <= 0 {
		r.Fail()
		return 0
	}
	r.rest = r.rest[size:]
	return v
}

// Int reads a signed number.
func (r *Reader) Int() int64 {
	v := r.Uint()
	return int64(v>>1) ^ -int64(v&1)
}

// Count reads how many things follow, which is never more than there are bytes left.
func (r *Reader) Count() int {
	n := r.Uint()
	if n > uint64(len(r.rest)) {
		r.Fail()
		return 0
	}
	return int(n)
}

// Each reads a Count, and yields each index below it until the reader fails.
func (r *Reader) Each(yield func(int) bool) {
	for i := range r.Count() {
		if r.failed || !yield(i) {
			return
		}
	}
}

// Bool reads a truth value.
func (r *Reader) Bool() bool {
	v := r.Uint()
	if v > 1 {
		r.Fail()
	}
	return v == 1
}

// Float reads a floating number.
func (r *Reader) Float() float64 { return math.Float64frombits(r.word()) }

// Text reads a string, which is a copy.
func (r *Reader) Text() string { return string(r.Bytes()) }

// Bytes is like Text, but returns a part of the reader's own bytes.
func (r *Reader) Bytes() []byte { return r.Take(r.Uint()) }

// Section returns what [Writer.Section] wrote, as a part of the reader's own bytes.
func (r *Reader) Section() []byte { return r.Take(r.word()) }

// Take returns the next n of the reader's own bytes, or nil if it fails.
func (r *Reader) Take(n uint64) []byte {
	if n > uint64(len(r.rest)) {
		r.Fail()
		return nil
	}
	taken := r.rest[:n:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *Reader) word() uint64 {
	if b := r.Take(8); b != nil {
		return binary.LittleEndian.Uint64(b)
	}
	return 0
}

// HasMore reports whether any bytes are left.
func (r *Reader) HasMore() bool { return len(r.rest) > 0 }
