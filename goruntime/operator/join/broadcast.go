package join

import (
	"slices"

	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// Broadcast remembers keys. The zero value has none.
type Broadcast struct {
	known  state.Table[struct{}]
	sorted []state.Key
}

// Add remembers a key, unless it is NULL.
func (b *Broadcast) Add(key state.Key) {
	if !key.IsNull() && b.known.Find(key) == state.None {
		b.known.Insert(key, struct{}{})
	}
}

// Keys returns the keys in ascending order.
func (b *Broadcast) Keys() []state.Key {
	if len(b.sorted) < b.known.Len() {
		// No key is ever removed, so the new ones have the next numbers.
		for id := len(b.sorted); id < b.known.Len(); id++ {
			b.sorted = append(b.sorted, b.known.Key(int32(id)))
		}
		slices.SortFunc(b.sorted, state.Key.Compare)
	}
	return b.sorted
}

// State has the keys.
func (b *Broadcast) State() operator.State {
	return func(c state.Codec) { b.known.TransferChanges(c, nil) }
}
