package pattern

import "github.com/cqlgen/cqlgen/goruntime/state"

// Lookahead returns what takes the keys that BeginFor is about to get, or nil if that does not pay.
func (p *Pattern[M]) Lookahead() *state.Lookahead { return p.ahead.Start(&p.instances.Numbering) }

// LookaheadAt is like Lookahead, for the keys that First is about to get at a step, in no partition.
func (p *Pattern[M]) LookaheadAt(step int) *state.Lookahead {
	s := &p.steps[step-1]
	return s.ahead.Start(&s.index.Numbering)
}
