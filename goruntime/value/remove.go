package value

import (
	"math"
	"math/bits"
)

// Remove undoes an earlier Add of the same value exactly, so that nothing is left of it.

// Remove takes an event out of the count.
func (c *CountRows) Remove() { c.count-- }

// Remove undoes Add.
func (c *Count[T]) Remove(x Null[T]) {
	if x.Valid {
		c.count--
	}
}

// Remove undoes Add.
func (s *SumInt) Remove(x Null[int64]) {
	if x.Valid {
		var borrow uint64
		s.total.low, borrow = bits.Sub64(s.total.low, uint64(x.V), 0)
		s.total.high -= x.V>>63 + int64(borrow)
		s.count--
	}
}

// Remove undoes Add.
func (a *AvgInt) Remove(x Null[int64]) { a.sum.Remove(x) }

// Remove undoes Add.
func (s *SumFloat) Remove(x Null[float64]) {
	if x.Valid {
		s.total.add(-x.V)
		s.total.settle()
		s.count--
	}
}

// Remove undoes Add.
func (a *AvgFloat) Remove(x Null[float64]) { a.sum.Remove(x) }

// Remove undoes Add.
func (s *StdDevInt) Remove(x Null[int64]) {
	s.sum.Remove(x)
	high, low := bits.Mul64(magnitude(x.V), magnitude(x.V))
	var borrow uint64
	s.squares[0], borrow = bits.Sub64(s.squares[0], low, 0)
	s.squares[1], borrow = bits.Sub64(s.squares[1], high, borrow)
	s.squares[2] -= borrow
}

// Remove undoes Add.
func (s *StdDevFloat) Remove(x Null[float64]) {
	s.sum.Remove(x)
	if size := math.Abs(x.V); size > 0x1p-450 && size < 0x1p450 {
		square := float64(size * size)
		s.squares.add(-square)
		s.residues.add(-math.FMA(size, size, -square))
	} else if size != 0 {
		exact := dyadicOf(size)
		s.squares.spill(exact.times(exact).negated())
	}
	// What cancels between the parts of a sum would spoil the error bound of quickSpread.
	s.sum.total.normalize()
	s.squares.normalize()
	s.residues.normalize()
}

func (s *exactSum) normalize() {
	s.settle()
	if high, low := twoSum(s.high, s.low); isFinite(low) {
		s.high, s.low = high, low
	}
}

// settle goes back to two floats if they suffice, so that an outlier slows a sum only while it is there.
func (s *exactSum) settle() {
	if s.rest == nil {
		return
	}
	total := s.exact()
	high := total.rounded()
	if !isFinite(high) {
		return
	}
	remainder := total.plus(dyadicOf(-high))
	if low := remainder.rounded(); remainder.plus(dyadicOf(-low)).mantissa.Sign() == 0 {
		*s = exactSum{high: high, low: low}
	}
}
