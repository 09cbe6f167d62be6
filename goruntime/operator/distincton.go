package operator

import "github.com/cqlgen/cqlgen/goruntime/state"

// DistinctOn remembers the keys that have passed, each for the same length of time.
type DistinctOn struct{ passed *state.Log[struct{}] }

// NewDistinctOn returns a DistinctOn that has seen no key. The duration is in milliseconds.
func NewDistinctOn(clock *Clock, within int64) *DistinctOn {
	return &DistinctOn{state.NewTimedLog(&clock.Scope, within, func(*struct{}) {})}
}

// Passes reports whether the present event is the first with its key for long enough.
func (d *DistinctOn) Passes(key state.Key) bool {
	if d.passed.Has(key) {
		return false
	}
	d.passed.Append(key, struct{}{})
	return true
}

// State has the keys.
func (d *DistinctOn) State() State {
	return func(c state.Codec) { d.passed.TransferShare(c, nil, func(*struct{}, state.Codec) {}) }
}
