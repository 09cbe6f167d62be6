package operator

import (
	"github.com/cqlgen/cqlgen/goruntime/internal/state"
	"github.com/cqlgen/cqlgen/goruntime/value"
)

// State is how the runtime saves an operator between two events, and restores one that has had none.
// A restored operator sets its own timers.
type State struct {
	Save    func(w *state.Writer)
	Restore func(r *state.Reader)
}

// Fields saves or restores the fields of a query's own structs.
type Fields struct{ codec state.Codec }

// List takes pointers to values, keys and accumulators, in the order that they are saved in.
func (f Fields) List(fields ...any) {
	for _, field := range fields {
		value.Transfer(f.codec, field)
	}
}
