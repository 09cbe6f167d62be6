package value

import (
	"math"
	"math/bits"

	"github.com/cqlgen/cqlgen/goruntime/state"
)

// SumInt is sum(x) of integers.
type SumInt struct {
	total int128
	count int64
}

// Add adds x unless it is NULL.
func (s *SumInt) Add(x Null[int64]) {
	if x.Valid {
		s.total.add(int128{x.V >> 63, uint64(x.V)})
		s.count++
	}
}

// Merge adds the values of later.
func (s *SumInt) Merge(later *SumInt) {
	s.total.add(later.total)
	s.count += later.count
}

// Reset empties s.
func (s *SumInt) Reset() { *s = SumInt{} }

// Result is the sum, or NULL if there are no values.
func (s *SumInt) Result(o *Overflow) Null[int64] {
	if !s.total.isInt64() {
		o.set(opSum | sizeOf[int64]())
	}
	return Null[int64]{int64(s.total.low), s.count > 0}
}

// SliceSumInt is a [SumInt] from which no value is removed, in two words. It only knows whether it has any.
type SliceSumInt struct {
	low uint64
	// doubledHigh is twice the high word of the total, plus one if there are values.
	doubledHigh int64
}

// Add adds x unless it is NULL.
func (s *SliceSumInt) Add(x Null[int64]) {
	if x.Valid {
		low, carry := bits.Add64(s.low, uint64(x.V), 0)
		s.low, s.doubledHigh = low, s.doubledHigh|1+2*(x.V>>63+int64(carry))
	}
}

// Merge adds the values of later.
func (s *SliceSumInt) Merge(later *SliceSumInt) {
	low, carry := bits.Add64(s.low, later.low, 0)
	s.low, s.doubledHigh = low, s.doubledHigh|later.doubledHigh&1+later.doubledHigh&^1+2*int64(carry)
}

func (s *SliceSumInt) wide() SumInt {
	return SumInt{int128{s.doubledHigh >> 1, s.low}, s.doubledHigh & 1}
}

// Result is the sum, or NULL if there are no values.
func (s *SliceSumInt) Result(o *Overflow) Null[int64] {
	sum := s.wide()
	return sum.Result(o)
}

// transfer takes the bytes of a SumInt.
func (s *SliceSumInt) transfer(c state.Codec) {
	sum := s.wide()
	if sum.transfer(c); c.Restores() {
		*s = SliceSumInt{sum.total.low, 2*sum.total.high + min(sum.count, 1)}
	}
}

// AvgInt is avg(x) of integers.
type AvgInt struct{ sum SumInt }

// Add takes x into account unless it is NULL.
func (a *AvgInt) Add(x Null[int64]) { a.sum.Add(x) }

// Merge adds the values of later.
func (a *AvgInt) Merge(later *AvgInt) { a.sum.Merge(&later.sum) }

// Reset empties a.
func (a *AvgInt) Reset() { *a = AvgInt{} }

// Result is the sum, rounded to a DOUBLE, over the count, or NULL if there are no values.
func (a *AvgInt) Result() Null[float64] {
	if a.sum.count == 0 {
		return Null[float64]{}
	}
	return Some(a.sum.total.rounded() / float64(a.sum.count))
}

// SumFloat is sum(x) of floating numbers. It is exact, and so depends on no order.
type SumFloat struct {
	total exactSum
	count int64
}

// Add adds x unless it is NULL.
func (s *SumFloat) Add(x Null[float64]) {
	if x.Valid {
		s.total.add(x.V)
		s.count++
	}
}

// Merge adds the values of later.
func (s *SumFloat) Merge(later *SumFloat) {
	s.total.merge(later.total)
	s.count += later.count
}

// Reset empties s.
func (s *SumFloat) Reset() { *s = SumFloat{} }

// Result is the sum, rounded once, or NULL if there are no values.
func (s *SumFloat) Result(o *Overflow) Null[float64] {
	total := s.total.rounded()
	if !isFinite(total) {
		o.set(opSum | floating | sizeOf[float64]())
	}
	return Null[float64]{total, s.count > 0}
}

// AvgFloat is avg(x) of floating numbers.
type AvgFloat struct{ sum SumFloat }

// Add takes x into account unless it is NULL.
func (a *AvgFloat) Add(x Null[float64]) { a.sum.Add(x) }

// Merge adds the values of later.
func (a *AvgFloat) Merge(later *AvgFloat) { a.sum.Merge(&later.sum) }

// Reset empties a.
func (a *AvgFloat) Reset() { *a = AvgFloat{} }

// Result is the rounded sum over the count, or NULL if there are no values. It fits even where the
// sum does not.
func (a *AvgFloat) Result() Null[float64] {
	if a.sum.count == 0 {
		return Null[float64]{}
	}
	count := float64(a.sum.count)
	if total := a.sum.total.rounded(); isFinite(total) {
		return Some(total / count)
	}
	const shift = 64
	mean := math.Ldexp(a.sum.total.exact().scaled(-shift).rounded()/count, shift)
	return Some(min(max(mean, -math.MaxFloat64), math.MaxFloat64))
}
