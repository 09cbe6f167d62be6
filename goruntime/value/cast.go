package value

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
	"unsafe"
)

// Convert casts a number to a type whose range holds it, rounding to nearest if need be.
func Convert[To, From Number](x Null[From]) Null[To] { return Null[To]{To(x.V), x.Valid} }

// NarrowInt casts an integer to a smaller type.
func NarrowInt[To, From Int](o *Overflow, x Null[From]) Null[To] {
	if int64(To(x.V)) != int64(x.V) {
		o.set(opCast | sizeOf[To]())
	}
	return Null[To]{To(x.V), x.Valid}
}

// NarrowFloat casts a DOUBLE to a REAL.
func NarrowFloat(o *Overflow, x Null[float64]) Null[float32] {
	// This is half way from the greatest REAL to the next power of two, and rounds up.
	const tooGreat = 0x1p128 - 0x1p103
	if math.Abs(x.V) >= tooGreat {
		o.set(opCast | floating | sizeOf[float32]())
	}
	return Null[float32]{float32(x.V), x.Valid}
}

// Truncate casts a floating number to an integer, toward zero.
func Truncate[To Int, From Float](o *Overflow, x Null[From]) Null[To] {
	whole := int64(x.V)
	if x.V < -0x1p63 || x.V >= 0x1p63 || int64(To(whole)) != whole {
		o.set(opCast | sizeOf[To]())
	}
	return Null[To]{To(whole), x.Valid}
}

// FromBool casts TRUE to 1 and FALSE to 0.
func FromBool[To Int](x Null[bool]) Null[To] {
	if x.V {
		return Null[To]{1, true}
	}
	return Null[To]{0, x.Valid}
}

// ToBool casts 0 to FALSE and other integers to TRUE.
func ToBool[From Int](x Null[From]) Null[bool] { return Null[bool]{x.V != 0, x.Valid} }

// IntText casts an integer to text.
func IntText[From Int](x Null[From]) Null[string] {
	if !x.Valid {
		return Null[string]{}
	}
	return Some(strconv.FormatInt(int64(x.V), 10))
}

// FloatText casts a floating number to the text that it is written as.
func FloatText[From Float](x Null[From]) Null[string] {
	if !x.Valid {
		return Null[string]{}
	}
	var buffer [32]byte
	return Some(string(appendShortest(buffer[:0], float64(x.V), 8*int(sizeOf[From]()))))
}

// BoolText casts a BOOLEAN to "true" or "false".
func BoolText(x Null[bool]) Null[string] {
	if !x.Valid {
		return Null[string]{}
	}
	return Some(strconv.FormatBool(x.V))
}

// TimestampText casts a TIMESTAMP to the text that it is written as.
func TimestampText(x Null[int64]) Null[string] {
	if !x.Valid {
		return Null[string]{}
	}
	var buffer [32]byte
	return Some(string(AppendTimestamp(buffer[:0], x.V)))
}

// TextInt casts text to an integer, truncating a fraction. Unreadable text gives NULL.
func TextInt[To Int](o *Overflow, s Null[string]) Null[To] {
	whole, _, err := parseWhole(trimmed(s))
	if errors.Is(err, errOutOfRange) {
		o.set(opCast | sizeOf[To]())
	}
	return NarrowInt[To](o, readable(whole, err))
}

// TextFloat casts text to a floating number. Unreadable text gives NULL.
func TextFloat[To Float](o *Overflow, s Null[string]) Null[To] {
	x, err := parseFloat(trimmed(s), 8*int(sizeOf[To]()))
	if errors.Is(err, errOutOfRange) {
		o.set(opCast | floating | sizeOf[To]())
	}
	return readable(To(x), err)
}

// TextBool casts text to a BOOLEAN. Unreadable text gives NULL.
func TextBool(s Null[string]) Null[bool] { return readable(ParseBool(trimmed(s))) }

// TextTimestamp casts text to a TIMESTAMP. Unreadable text gives NULL.
func TextTimestamp(s Null[string]) Null[int64] { return readable(ParseTimestamp(trimmed(s))) }

// trimmed is empty for NULL, and empty text is unreadable as any other type.
// The parsers only read it, so it need not be a copy.
func trimmed(s Null[string]) []byte {
	text := strings.Trim(s.V, " \t\n\v\f\r")
	return unsafe.Slice(unsafe.StringData(text), len(text))
}

func readable[T any](v T, err error) Null[T] {
	if err != nil {
		return Null[T]{}
	}
	return Some(v)
}

// Limit casts text to a type of at most length code points.
func Limit(o *Overflow, s Null[string], length int) Null[string] {
	if len(s.V) > length && utf8.RuneCountInString(s.V) > length {
		o.set(opCast | Overflow(length)<<lengthShift)
	}
	return s
}

// Require casts a value to a type that is NOT NULL.
func Require[T any](o *Overflow, x Null[T]) T {
	if !x.Valid {
		o.set(opRequire)
	}
	return x.V
}
