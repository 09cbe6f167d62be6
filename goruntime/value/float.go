package value

import (
	"bytes"
	"math"
	"strconv"
	"unsafe"
)

// Below, x*0 is 0 unless x is infinite or NaN. The commonest operations spell out Overflow.set and
// sizeOf, to stay within the inliner's budget.

// AddFloat is a + b.
func AddFloat[T Float](o *Overflow, a, b Null[T]) (r Null[T]) {
	if a.Valid && b.Valid {
		r = Null[T]{a.V + b.V, true}
		if r.V*0 != 0 && *o == 0 {
			*o = opAdd | floating | Overflow(unsafe.Sizeof(r.V))
		}
	}
	return r
}

// SubFloat is a - b.
func SubFloat[T Float](o *Overflow, a, b Null[T]) (r Null[T]) {
	if a.Valid && b.Valid {
		r = Null[T]{a.V - b.V, true}
		if r.V*0 != 0 && *o == 0 {
			*o = opSubtract | floating | Overflow(unsafe.Sizeof(r.V))
		}
	}
	return r
}

// MulFloat is a * b.
func MulFloat[T Float](o *Overflow, a, b Null[T]) (r Null[T]) {
	if a.Valid && b.Valid {
		r = Null[T]{T(a.V * b.V), true} //nolint:unconvert // It keeps the product from being fused with a later sum.
		if r.V*0 != 0 && *o == 0 {
			*o = opMultiply | floating | Overflow(unsafe.Sizeof(r.V))
		}
	}
	return r
}

// DivFloat is a / b, or NULL if b is 0.
func DivFloat[T Float](o *Overflow, a, b Null[T]) (r Null[T]) {
	if a.Valid && b.V != 0 {
		r = Null[T]{T(a.V / b.V), true} //nolint:unconvert // Dividing by 2 compiles to a product, which could be fused.
		if r.V*0 != 0 && *o == 0 {
			*o = opDivide | floating | Overflow(unsafe.Sizeof(r.V))
		}
	}
	return r
}

// RemFloat is a % b with the sign of a, or NULL if b is 0.
func RemFloat[T Float](a, b Null[T]) Null[T] {
	if b.V == 0 {
		return Null[T]{}
	}
	return Null[T]{T(math.Mod(float64(a.V), float64(b.V))), a.Valid}
}

// NegFloat is -x.
func NegFloat[T Float](x Null[T]) Null[T] { return Null[T]{0 - x.V, x.Valid} }

// AbsFloat is x without its sign.
func AbsFloat[T Float](x Null[T]) Null[T] { return Null[T]{T(math.Abs(float64(x.V))), x.Valid} }

// Floor is the greatest whole number that is not above x.
func Floor[T Float](x Null[T]) Null[T] { return Null[T]{T(math.Floor(float64(x.V))), x.Valid} }

// Ceil is the least whole number that is not below x.
func Ceil[T Float](x Null[T]) Null[T] { return Null[T]{T(math.Ceil(float64(x.V))), x.Valid} }

// Round is the nearest whole number, halves away from zero.
func Round[T Float](x Null[T]) Null[T] { return Null[T]{T(math.Round(float64(x.V))), x.Valid} }

// RoundFloat keeps so many decimals, halves away from zero. It rounds the digits that x prints as,
// so 2.675 gives 2.68 although the nearest DOUBLE is a little less.
func RoundFloat[T Float](o *Overflow, x Null[T], decimals Null[int64]) Null[T] {
	// No floating number has a digit this far from the point.
	const farthest = 400
	if !x.Valid || !decimals.Valid || !isFinite(float64(x.V)) {
		return Null[T]{}
	}
	keep := int(min(max(decimals.V, -farthest), farthest))
	bitSize := 8 * int(sizeOf[T]())
	if bitSize == 64 && keep >= 0 && keep < len(powersOfTen) {
		scaled := float64(float64(x.V) * powersOfTen[keep])
		// Away from a half, the product's own error cannot change the outcome.
		if whole := math.Round(scaled); math.Abs(scaled) < 1e12 && math.Abs(scaled-whole) < 0.499 {
			return Some(T(whole / powersOfTen[keep]))
		}
	}
	rounded := roundDigits(float64(x.V), keep, bitSize)
	if !isFinite(rounded) {
		o.set(opRound | floating | sizeOf[T]())
	}
	return Some(T(rounded))
}

func roundDigits(x float64, decimals, bitSize int) float64 {
	var buffer [32]byte
	text := strconv.AppendFloat(buffer[:0], math.Abs(x), 'e', -1, bitSize)
	mantissa, exponentText, _ := bytes.Cut(text, []byte("e"))
	exponent, _ := strconv.Atoi(string(exponentText))
	if len(mantissa) > 1 {
		mantissa = append(mantissa[:1], mantissa[2:]...)
	}
	kept := exponent + 1 + decimals
	if kept >= len(mantissa) {
		return x
	}
	if kept < 0 {
		return 0
	}
	var whole int64
	for _, digit := range mantissa[:kept] {
		whole = whole*10 + int64(digit-'0')
	}
	if mantissa[kept] >= '5' {
		whole++
	}
	text = append(strconv.AppendInt(buffer[:0], whole, 10), 'e')
	text = strconv.AppendInt(text, int64(-decimals), 10)
	// The only possible error is of range, and the result is then infinite.
	rounded, _ := strconv.ParseFloat(string(text), bitSize)
	return math.Copysign(rounded, x)
}

func isFinite(x float64) bool { return x*0 == 0 }
