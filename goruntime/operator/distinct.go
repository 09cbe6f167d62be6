package operator

import "github.com/cqlgen/cqlgen/goruntime/state"

// Distinct remembers the keys that have passed, for ever. The zero value has seen none.
type Distinct struct{ passed state.Table[struct{}] }

// Passes reports whether the present event is the first with its key.
func (d *Distinct) Passes(key state.Key) bool {
	if d.passed.Find(key) != state.None {
		return false
	}
	d.passed.Insert(key, struct{}{})
	return true
}

// State has the keys.
func (d *Distinct) State() State { return func(c state.Codec) { d.passed.TransferChanges(c, nil) } }
