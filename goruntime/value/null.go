// Package value computes with the values of a query: operators, functions, casts, aggregates, and
// the text that values are read from and written as. It agrees to the bit with the Java package
// cqlgen.runtime.value, but for the last digit of Exp, Ln, Pow and the trigonometric functions.
//
// Unless its comment says otherwise, a function yields NULL if an argument is NULL. One that can
// overflow takes an [Overflow] first.
package value

// Null is a value that may be NULL. V is zero unless Valid is set, so equal values are equal keys.
type Null[T any] struct {
	V     T
	Valid bool
}

// Some returns v as a value that is not NULL.
func Some[T any](v T) Null[T] { return Null[T]{v, true} }

// Int is the types of BYTE, SMALLINT, INTEGER and BIGINT.
type Int interface{ int8 | int16 | int32 | int64 }

// Float is the types of REAL and DOUBLE.
type Float interface{ float32 | float64 }

// Number is the types that take part in arithmetic.
type Number interface{ Int | Float }

// Coalesce yields its first argument that is not NULL.
func Coalesce[T any](values ...Null[T]) Null[T] {
	for _, v := range values {
		if v.Valid {
			return v
		}
	}
	return Null[T]{}
}

// NullIf yields a, or NULL if b equals it.
func NullIf[T comparable](a, b Null[T]) Null[T] {
	if a == b {
		return Null[T]{}
	}
	return a
}
