package value

import (
	"math"
	"math/big"
	"math/bits"
)

// int128 holds the sum of any number of BIGINTs that can be counted.
type int128 struct {
	high int64
	low  uint64
}

func (a *int128) add(b int128) {
	var carry uint64
	a.low, carry = bits.Add64(a.low, b.low, 0)
	a.high += b.high + int64(carry)
}

func (a *int128) isInt64() bool { return a.high == int64(a.low)>>63 }

func (a *int128) exact() dyadic { return dyadic{mantissa: appendWords(big.NewInt(a.high), a.low)} }

func (a *int128) rounded() float64 {
	if a.isInt64() {
		return float64(int64(a.low))
	}
	return a.exact().rounded()
}

// appendWords shifts the words into n from the right.
func appendWords(n *big.Int, words ...uint64) *big.Int {
	for _, word := range words {
		n.Lsh(n, 64).Add(n, new(big.Int).SetUint64(word))
	}
	return n
}

// exactSum is exactly high + low + rest. The two floats hold about 106 bits, which is enough for
// most data. When it is not, or they would overflow, they move into rest and start again.
type exactSum struct {
	high, low float64
	// rest is nil for 0. What it points to never changes, so copies of a sum may share it.
	rest *dyadic
}

func (s *exactSum) add(x float64) {
	high, carry := twoSum(s.high, x)
	low, lost := twoSum(s.low, carry)
	// After an overflow, lost is NaN.
	if lost != 0 {
		s.spill(dyadicOf(s.high).plus(dyadicOf(s.low)))
		high, low = x, 0
	}
	s.high, s.low = high, low
}

func (s *exactSum) merge(other exactSum) {
	s.add(other.high)
	s.add(other.low)
	if other.rest != nil {
		s.spill(*other.rest)
	}
}

func (s *exactSum) spill(x dyadic) {
	if s.rest != nil {
		x = x.plus(*s.rest)
	}
	s.rest = &x
}

func (s *exactSum) exact() dyadic {
	total := dyadicOf(s.high).plus(dyadicOf(s.low))
	if s.rest != nil {
		return total.plus(*s.rest)
	}
	return total
}

func (s *exactSum) rounded() float64 {
	if s.rest == nil {
		return s.high + s.low
	}
	return s.exact().rounded()
}

// twoSum returns a + b and what rounding took from it, by Knuth's method.
func twoSum(a, b float64) (sum, lost float64) {
	sum = a + b
	fromB := sum - a
	return sum, (a - (sum - fromB)) + (b - fromB)
}

// dyadic is the number mantissa · 2^exponent. It is immutable.
type dyadic struct {
	mantissa *big.Int
	exponent int
}

func dyadicOf(x float64) dyadic {
	const precision = 53
	fraction, exponent := math.Frexp(x)
	return dyadic{big.NewInt(int64(fraction * (1 << precision))), exponent - precision}
}

func (a dyadic) plus(b dyadic) dyadic {
	if a.exponent < b.exponent {
		a, b = b, a
	}
	sum := new(big.Int).Lsh(a.mantissa, uint(a.exponent-b.exponent))
	return dyadic{sum.Add(sum, b.mantissa), b.exponent}
}

func (a dyadic) times(b dyadic) dyadic {
	return dyadic{new(big.Int).Mul(a.mantissa, b.mantissa), a.exponent + b.exponent}
}

func (a dyadic) negated() dyadic { return dyadic{new(big.Int).Neg(a.mantissa), a.exponent} }

// scaled multiplies by 2^shift.
func (a dyadic) scaled(shift int) dyadic { return dyadic{a.mantissa, a.exponent + shift} }

// rounded returns the nearest DOUBLE, ties to even, or an infinity.
func (a dyadic) rounded() float64 {
	exact := new(big.Float).SetInt(a.mantissa)
	nearest, _ := exact.SetMantExp(exact, a.exponent).Float64()
	return nearest
}
