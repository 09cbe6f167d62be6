package value

import (
	"math"
	"unsafe"
)

// The commonest operations spell out Overflow.set and sizeOf, to stay within the inliner's budget.

// AddInt is a + b.
func AddInt[T Int](o *Overflow, a, b Null[T]) (r Null[T]) {
	if a.Valid && b.Valid {
		r = Null[T]{a.V + b.V, true}
		if (r.V < a.V) != (b.V < 0) && *o == 0 {
			*o = opAdd | Overflow(unsafe.Sizeof(r.V))
		}
	}
	return r
}

// SubInt is a - b.
func SubInt[T Int](o *Overflow, a, b Null[T]) (r Null[T]) {
	if a.Valid && b.Valid {
		r = Null[T]{a.V - b.V, true}
		if (r.V > a.V) != (b.V < 0) && *o == 0 {
			*o = opSubtract | Overflow(unsafe.Sizeof(r.V))
		}
	}
	return r
}

// MulInt is a * b.
func MulInt[T Int](o *Overflow, a, b Null[T]) Null[T] {
	product := a.V * b.V
	// A product that wrapped is off by at least 2³², and the estimate's own error is below 2¹³.
	off := float64(a.V)*float64(b.V) - float64(product)
	if off*off > 1<<62 && *o == 0 {
		*o = opMultiply | Overflow(unsafe.Sizeof(product))
	}
	return Null[T]{product, a.Valid && b.Valid}
}

// DivInt is a / b truncated toward zero, or NULL if b is 0.
func DivInt[T Int](o *Overflow, a, b Null[T]) (r Null[T]) {
	if a.Valid && b.V != 0 {
		r = Null[T]{a.V / b.V, true}
		// Only the least value over -1 gives a negative quotient of two negative numbers.
		if a.V&b.V&r.V < 0 && *o == 0 {
			*o = opDivide | Overflow(unsafe.Sizeof(r.V))
		}
	}
	return r
}

// RemInt is a % b with the sign of a, or NULL if b is 0.
func RemInt[T Int](a, b Null[T]) Null[T] {
	if b.V == 0 {
		return Null[T]{}
	}
	return Null[T]{a.V % b.V, a.Valid}
}

// NegInt is -x.
func NegInt[T Int](o *Overflow, x Null[T]) Null[T] {
	if x.V&-x.V < 0 {
		o.set(opSubtract | sizeOf[T]())
	}
	return Null[T]{-x.V, x.Valid}
}

// AbsInt is x without its sign.
func AbsInt[T Int](o *Overflow, x Null[T]) Null[T] {
	x.V = max(x.V, -x.V)
	if x.V < 0 {
		o.set(opAbs | sizeOf[T]())
	}
	return x
}

// RoundInt rounds x to tens, hundreds and so on if decimals is negative, halves away from zero.
func RoundInt[T Int](o *Overflow, x Null[T], decimals Null[int64]) Null[T] {
	const mostDigits = 19
	switch {
	case !x.Valid || !decimals.Valid:
		return Null[T]{}
	case decimals.V >= 0:
		return x
	case decimals.V < -mostDigits:
		return Some(T(0))
	}
	unit := uint64(1)
	for range -decimals.V {
		unit *= 10
	}
	rounded := (magnitude(int64(x.V)) + unit/2) / unit * unit
	if rounded > math.MaxInt64 || uint64(T(rounded)) != rounded {
		o.set(opRound | sizeOf[T]())
	}
	if x.V < 0 {
		return Some(-T(rounded))
	}
	return Some(T(rounded))
}

func magnitude(x int64) uint64 {
	if x < 0 {
		return -uint64(x)
	}
	return uint64(x)
}
