package value

import (
	"math"
	"unsafe"
)

// The commonest operations spell out Overflow.set and sizeOf, to stay within the inliner's budget.

// AddInt is a + b.
func AddInt[T Int](o *Overflow, a, b T) T {
	sum := a + b
	if (sum < a) != (b < 0) && *o == 0 {
		*o = opAdd | Overflow(unsafe.Sizeof(sum))
	}
	return sum
}

// SubInt is a - b.
func SubInt[T Int](o *Overflow, a, b T) T {
	difference := a - b
	if (difference > a) != (b < 0) && *o == 0 {
		*o = opSubtract | Overflow(unsafe.Sizeof(difference))
	}
	return difference
}

// MulInt is a * b.
func MulInt[T Int](o *Overflow, a, b T) T {
	product := a * b
	hasWrapped := int64(a)*int64(b) != int64(product)
	if unsafe.Sizeof(a) == 8 {
		// A product that wrapped is off by at least 2⁶⁴, and the estimate's own error is otherwise below 2¹³.
		off := float64(a)*float64(b) - float64(product)
		hasWrapped = off*off > 1<<62
	}
	if hasWrapped && *o == 0 {
		*o = opMultiply | Overflow(unsafe.Sizeof(product))
	}
	return product
}

// DivInt is a / b truncated toward zero.
func DivInt[T Int](o *Overflow, a, b T) T {
	quotient := a / b
	// Only the least value over -1 gives a negative quotient of two negative numbers.
	if a&b&quotient < 0 && *o == 0 {
		*o = opDivide | Overflow(unsafe.Sizeof(quotient))
	}
	return quotient
}

// RemInt is a % b with the sign of a.
func RemInt[T Int](a, b T) T { return a % b }

// NegInt is -x.
func NegInt[T Int](o *Overflow, x T) T {
	if x&-x < 0 {
		o.set(opSubtract | sizeOf[T]())
	}
	return -x
}

// AbsInt is x without its sign.
func AbsInt[T Int](o *Overflow, x T) T {
	if x = max(x, -x); x < 0 {
		o.set(opAbs | sizeOf[T]())
	}
	return x
}

// RoundInt rounds x to tens, hundreds and so on if decimals is negative, halves away from zero.
func RoundInt[T Int](o *Overflow, x T, decimals int64) T {
	const mostDigits = 19
	switch {
	case decimals >= 0:
		return x
	case decimals < -mostDigits:
		return 0
	}
	unit := uint64(1)
	for range -decimals {
		unit *= 10
	}
	rounded := (magnitude(int64(x)) + unit/2) / unit * unit
	if rounded > math.MaxInt64 || uint64(T(rounded)) != rounded {
		o.set(opRound | sizeOf[T]())
	}
	if x < 0 {
		return -T(rounded)
	}
	return T(rounded)
}

func magnitude(x int64) uint64 {
	if x < 0 {
		return -uint64(x)
	}
	return uint64(x)
}
