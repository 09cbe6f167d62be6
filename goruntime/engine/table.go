package engine

import (
	"slices"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/internal/core"
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// Changes describes a stream whose rows update a table. The first column of each is +I, -U, +U or -D.
type Changes[T any] struct {
	// Key tells the table's rows apart. Unless it IsKeyed, that is by all their columns, and a row may occur many times.
	Key     func(*T) state.Key
	IsKeyed bool
	// Order sorts the table, with no ties between keys.
	Order func(*T) state.Key
	// Transfer saves or restores a row, and Fingerprint stands for what computes the changes.
	Transfer    func(*T, state.Codec)
	Fingerprint string
}

// Updates lets a run write the table that the stream's rows add up to.
func (s *Stream[T]) Updates(clock *operator.Clock, changes Changes[T]) {
	s.stream.Table = &table[T]{Changes: changes, stream: s, clock: clock}
}

type table[T any] struct {
	Changes[T]
	stream     *Stream[T]
	clock      *operator.Clock
	rows       state.Table[tableRow[T]]
	hasChanged bool
}

type tableRow[T any] struct {
	row   T
	count int64
}

func (t *table[T]) Keep() core.Operator {
	s := t.stream
	s.table, s.stream.Connected = t, true
	return core.Operator{Clock: t.clock, Into: s.stream.Name, Fingerprint: t.Fingerprint, State: t.transfer}
}

func (t *table[T]) HasChanged() bool { return t.hasChanged }

// apply may change the row.
func (t *table[T]) apply(change *T) {
	fields := t.stream.stream.Shape.Fields
	kind := format.Load[string](&fields[0], unsafe.Pointer(change))
	if t.hasChanged = true; t.IsKeyed && kind == "-U" {
		return // The next change replaces the row.
	}
	key := t.Key(change)
	id := t.rows.Find(key)
	t.rows.Change(id)
	switch {
	case kind[0] == '-':
		t.takeBack(id)
	case id != state.None && !t.IsKeyed:
		t.rows.At(id).count++
	default:
		for i := 1; i < len(fields); i++ {
			fields[i].Detach(unsafe.Pointer(change))
		}
		if id == state.None {
			id = t.rows.Insert(key, tableRow[T]{count: 1})
		}
		t.rows.At(id).row = *change
	}
}

func (t *table[T]) takeBack(id int32) {
	if id == state.None {
		return
	}
	if t.rows.At(id).count--; t.rows.At(id).count == 0 {
		t.rows.Remove(id)
		t.rows.Shrink()
	}
}

func (t *table[T]) Rows(yield func(unsafe.Pointer) bool) {
	type place struct {
		order state.Key
		id    int32
	}
	places := make([]place, 0, t.rows.Len())
	for id := range t.rows.Numbers {
		places = append(places, place{t.Order(&t.rows.At(id).row), id})
	}
	slices.SortFunc(places, func(a, b place) int { return a.order.Compare(b.order) })
	for _, p := range places {
		kept := t.rows.At(p.id)
		for range kept.count {
			if !yield(unsafe.Pointer(&kept.row)) {
				return
			}
		}
	}
}

func (t *table[T]) transfer(c state.Codec) {
	c.Bool(&t.hasChanged)
	t.rows.TransferChanges(c, func(c state.Codec, _ int32, kept *tableRow[T]) {
		c.Int(&kept.count)
		t.Transfer(&kept.row, c)
	})
}
