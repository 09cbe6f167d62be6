package value

import (
	"math/big"

	"github.com/cqlgen/cqlgen/goruntime/state"
)

// Checkpoints hold what these methods write, so they must go on reading it.

func (c *CountRows) transfer(to state.Codec) { to.Int(&c.count) }
func (c *Count[T]) transfer(to state.Codec)  { to.Int(&c.count) }
func (m *Min[T]) transfer(c state.Codec)     { m.least.transfer(c) }
func (m *Max[T]) transfer(c state.Codec)     { m.greatest.transfer(c) }
func (m *MinDecimal) transfer(c state.Codec) { m.least.transfer(c) }
func (m *MaxDecimal) transfer(c state.Codec) { m.greatest.transfer(c) }
func (a *AvgInt) transfer(c state.Codec)     { a.sum.transfer(c) }
func (a *AvgFloat) transfer(c state.Codec)   { a.sum.transfer(c) }
func (a *AvgDecimal) transfer(c state.Codec) { a.sum.transfer(c) }

func (f *First[T]) transfer(c state.Codec) {
	if c.Bool(&f.seen) && c.Bool(&f.valid) {
		Transfer(c, &f.value)
	}
}

func (l *Last[T]) transfer(c state.Codec) { (*First[T])(l).transfer(c) }

// transfer takes the total as low + 2⁶⁴·excess with a signed low, so that both are short for a small sum.
func (s *SumInt) transfer(c state.Codec) {
	if w := c.W; w != nil {
		low := int64(s.total.low)
		w.Int(s.count)
		w.Int(low)
		w.Int(s.total.high - low>>63)
		return
	}
	s.count = c.R.Int()
	low, excess := c.R.Int(), c.R.Int()
	s.total = int128{excess + low>>63, uint64(low)}
}

func (s *SumFloat) transfer(c state.Codec) {
	c.Int(&s.count)
	s.total.transfer(c)
}

func (s *StdDevInt) transfer(c state.Codec) {
	s.sum.transfer(c)
	for i := range s.squares {
		c.Uint(&s.squares[i])
	}
}

func (s *StdDevFloat) transfer(c state.Codec) {
	s.sum.transfer(c)
	s.squares.transfer(c)
	s.residues.transfer(c)
}

func (s *exactSum) transfer(c state.Codec) {
	c.Float(&s.high)
	c.Float(&s.low)
	hasRest := s.rest != nil
	switch {
	case !c.Bool(&hasRest):
	case c.W != nil:
		c.W.Int(int64(s.rest.exponent))
		c.W.Bool(s.rest.mantissa.Sign() < 0)
		c.W.Bytes(s.rest.mantissa.Bytes())
	default:
		exponent, isNegative := int(c.R.Int()), c.R.Bool()
		s.rest = &dyadic{new(big.Int).SetBytes(c.R.Bytes()), exponent}
		if isNegative {
			*s.rest = s.rest.negated()
		}
	}
}

// transfer takes the total, and how many values there are of each scale.
func (s *SumDecimal) transfer(c state.Codec) {
	s.total.transfer(c)
	if c.R != nil {
		for range c.R.Each {
			s.note(scaleCount{int32(c.R.Int()), c.R.Int()})
		}
		return
	}
	c.W.Count(1 + len(s.others))
	s.usual.save(c.W)
	for _, other := range s.others {
		other.save(c.W)
	}
}

func (s scaleCount) save(w *state.Writer) {
	w.Int(int64(s.scale))
	w.Int(s.count)
}
