package operator

import (
	"github.com/cqlgen/cqlgen/goruntime/state"
	"github.com/cqlgen/cqlgen/goruntime/value"
)

// State lists what an operator keeps, to save it between two events, or to restore an operator that has
// had none.
type State func(c state.Codec)

// Save writes the state.
func (s State) Save(w *state.Writer) { s.transfer(state.Codec{W: w}) }

// Restore reads what Save wrote, in this release or an earlier one.
func (s State) Restore(r *state.Reader) { s.transfer(state.Codec{R: r}) }

func (s State) transfer(c state.Codec) {
	c.BeginOperator()
	s(c)
}

// Transfer saves or restores the fields of a query's struct. It takes pointers to values, keys and
// accumulators, in the order that they are saved in.
func Transfer(c state.Codec, fields ...any) { value.Transfer(c, fields...) }
