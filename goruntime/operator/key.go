package operator

import (
	"cmp"
	"encoding/binary"
	"hash/maphash"
	"math"
	"math/bits"
	"strings"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/value"
)

// Key is a value of any type, or several, as bytes that sort as the values do. The zero Key is NULL,
// which sorts first.
type Key struct {
	packed
	// long holds the bytes if there are more than maxInline.
	long string
}

// packed holds a short key's bytes from the top of hi down, and their number plus one in the last
// byte of lo. For a long key it holds a hash and longMark.
type packed struct{ hi, lo uint64 }

const (
	maxInline = 15
	longMark  = 0xff
)

var longSeed = maphash.MakeSeed()

// NoKey is the key of every event where there is no GROUP BY, or no equality to join on.
func NoKey() Key { return Key{packed: packed{lo: 1}} }

// TextKey makes a key of text.
func TextKey(v value.Null[string]) Key {
	if !v.Valid {
		return Key{}
	}
	s := v.V
	b := unsafe.Slice(unsafe.StringData(s), len(s))
	n := uint(len(b))
	var hi, lo uint64
	switch {
	case n > maxInline:
		return Key{packed{maphash.String(longSeed, s), longMark}, s}
	case n >= 8:
		hi = binary.BigEndian.Uint64(b)
		lo = binary.BigEndian.Uint64(b[n-8:]) << (8 * (16 - n))
	case n >= 4:
		hi = uint64(binary.BigEndian.Uint32(b))<<32 | uint64(binary.BigEndian.Uint32(b[n-4:]))<<(8*(8-n))
	default:
		for i, c := range b {
			hi |= uint64(c) << (56 - 8*i)
		}
	}
	return Key{packed: packed{hi, lo | uint64(n+1)}}
}

type integer interface {
	int8 | int16 | int32 | int64
}

// IntKey makes a key of an integer or a timestamp.
func IntKey[T integer](v value.Null[T]) Key {
	if !v.Valid {
		return Key{}
	}
	return intKey(int64(v.V))
}

// intKey writes a byte for the sign and size, then only the bytes that matter, so that several small
// numbers still make a short key.
func intKey(v int64) Key {
	sign := uint64(v >> 63)
	size := uint64(bits.Len64(uint64(v)^sign)+7) / 8
	digits := uint64(v) << (64 - 8*size)
	lead := (0x80 + size) ^ sign&0xff
	return Key{packed: packed{lead<<56 | digits>>8, digits<<56 | (size + 2)}}
}

// FloatKey makes a key of a floating number. The key of -0 is that of 0.
func FloatKey[T float32 | float64](v value.Null[T]) Key {
	if !v.Valid {
		return Key{}
	}
	ordered := int64(math.Float64bits(math.Abs(float64(v.V))))
	if v.V < 0 {
		ordered = -ordered
	}
	return intKey(ordered)
}

// BoolKey makes a key of a truth value.
func BoolKey(v value.Null[bool]) Key {
	switch {
	case !v.Valid:
		return Key{}
	case v.V:
		return intKey(1)
	default:
		return intKey(0)
	}
}

// IntOf undoes IntKey.
func IntOf[T integer](k Key) value.Null[T] {
	return value.Null[T]{V: T(k.int()), Valid: !k.isNull()}
}

// FloatOf undoes FloatKey.
func FloatOf[T float32 | float64](k Key) value.Null[T] {
	ordered := k.int()
	v := math.Float64frombits(uint64(max(ordered, -ordered)))
	if ordered < 0 {
		v = -v
	}
	return value.Null[T]{V: T(v), Valid: !k.isNull()}
}

// BoolOf undoes BoolKey.
func BoolOf(k Key) value.Null[bool] { return value.Null[bool]{V: k.int() != 0, Valid: !k.isNull()} }

func (k Key) int() int64 {
	if k.isNull() {
		return 0
	}
	size := k.lo&0xff - 2
	digits := (k.hi<<8 | k.lo>>56) >> (64 - 8*size)
	if k.hi>>63 == 0 {
		digits |= math.MaxUint64 << (8 * size)
	}
	return int64(digits)
}

func (p packed) isNull() bool { return p.lo == 0 }

func (p packed) isLong() bool { return p.lo == longMark }

// bytes returns the key's bytes, in scratch if it is short. They must not be changed.
func (k Key) bytes(scratch *[16]byte) []byte {
	switch {
	case k.isLong():
		return unsafe.Slice(unsafe.StringData(k.long), len(k.long))
	case k.isNull():
		return nil
	}
	binary.BigEndian.PutUint64(scratch[:], k.hi)
	binary.BigEndian.PutUint64(scratch[8:], k.lo)
	return scratch[:scratch[15]-1]
}

func compareKeys(a, b Key) int {
	if !a.isLong() && !b.isLong() {
		return cmp.Or(cmp.Compare(a.hi, b.hi), cmp.Compare(a.lo, b.lo))
	}
	var x, y [16]byte
	return strings.Compare(view(a.bytes(&x)), view(b.bytes(&y)))
}

// view returns b as a string that is good for as long as b is not changed.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
