package join

import (
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// Lookup keeps the rows of a table by key. R is the columns that it needs of them.
type Lookup[R any] struct {
	clock *operator.Clock
	keys  state.Table[tableRows[R]]
	// origin is that of the event which searches.
	origin int64
}

type tableRows[R any] struct {
	rows   []R
	origin int64
}

// NewLookup returns an empty one.
func NewLookup[R any](clock *operator.Clock) *Lookup[R] {
	l := &Lookup[R]{clock: clock}
	l.keys.Hold(&clock.Scope, func(kept tableRows[R]) int64 { return kept.origin })
	return l
}

// Add keeps a row after the others with its key, unless that is NULL. Its text must be fit to be kept.
func (l *Lookup[R]) Add(key state.Key, row R) {
	if !key.IsNull() {
		kept := l.of(key)
		kept.rows, kept.origin = append(kept.rows, row), min(kept.origin, l.clock.Origin)
	}
}

// Replace is like Add, but drops the others, and takes NULL as any key.
func (l *Lookup[R]) Replace(key state.Key, row R) {
	kept := l.of(key)
	kept.rows, kept.origin = append(kept.rows[:0], row), l.clock.Origin
}

func (l *Lookup[R]) of(key state.Key) *tableRows[R] {
	id := l.keys.Find(key)
	if id == state.None {
		id = l.keys.Insert(key, tableRows[R]{origin: state.Never})
	}
	l.keys.Change(id)
	return l.keys.At(id)
}

// Find returns the rows with a key, oldest first. Until Done, the clock's Origin takes in theirs.
func (l *Lookup[R]) Find(key state.Key) []R {
	l.origin = l.clock.Origin
	kept := l.keys.Get(key)
	if len(kept.rows) > 0 {
		l.clock.Origin = min(l.origin, kept.origin)
	}
	return kept.rows
}

// Done ends what Find has begun.
func (l *Lookup[R]) Done() { l.clock.Origin = l.origin }

// State takes the method that transfers a row.
func (l *Lookup[R]) State(row func(*R, state.Codec)) operator.State {
	return func(c state.Codec) {
		l.keys.TransferChanges(c, func(c state.Codec, _ int32, kept *tableRows[R]) {
			if c.Restores() {
				kept.origin = state.Never
			}
			state.List(c, &kept.rows, func(each *R, c state.Codec) {
				c.Bool(new(true)) // A row may have no fields, but must take a byte.
				row(each, c)
			})
		})
	}
}
