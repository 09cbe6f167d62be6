package value

import "cmp"

// An accumulator is the state of one aggregate over some events. Its zero value is empty, and it
// may be copied by assignment. Merge adds all that a second one has seen, as later events.

// CountRows is count(*).
type CountRows struct{ count int64 }

// Add counts an event.
func (c *CountRows) Add() { c.count++ }

// Merge adds the events of later.
func (c *CountRows) Merge(later *CountRows) { c.count += later.count }

// Reset empties c.
func (c *CountRows) Reset() { *c = CountRows{} }

// Result is the number of events.
func (c *CountRows) Result() int64 { return c.count }

// Count is count(x).
type Count[T any] struct{ count int64 }

// Add counts x unless it is NULL.
func (c *Count[T]) Add(x Null[T]) {
	if x.Valid {
		c.count++
	}
}

// Merge adds the values of later.
func (c *Count[T]) Merge(later *Count[T]) { c.count += later.count }

// Reset empties c.
func (c *Count[T]) Reset() { *c = Count[T]{} }

// Result is the number of values.
func (c *Count[T]) Result() int64 { return c.count }

// Min is min(x).
type Min[T cmp.Ordered] struct{ least Null[T] }

// Add takes x into account unless it is NULL.
func (m *Min[T]) Add(x Null[T]) {
	if x.Valid && (!m.least.Valid || x.V < m.least.V) {
		m.least = x
	}
}

// Merge adds the values of later.
func (m *Min[T]) Merge(later *Min[T]) { m.Add(later.least) }

// Reset empties m.
func (m *Min[T]) Reset() { *m = Min[T]{} }

// Result is the least value, or NULL if there is none.
func (m *Min[T]) Result() Null[T] { return m.least }

// Max is max(x).
type Max[T cmp.Ordered] struct{ greatest Null[T] }

// Add takes x into account unless it is NULL.
func (m *Max[T]) Add(x Null[T]) {
	if x.Valid && (!m.greatest.Valid || x.V > m.greatest.V) {
		m.greatest = x
	}
}

// Merge adds the values of later.
func (m *Max[T]) Merge(later *Max[T]) { m.Add(later.greatest) }

// Reset empties m.
func (m *Max[T]) Reset() { *m = Max[T]{} }

// Result is the greatest value, or NULL if there is none.
func (m *Max[T]) Result() Null[T] { return m.greatest }

// First is firstval(x).
type First[T any] struct {
	value       T
	valid, seen bool
}

// Add keeps x, even NULL, if it is the first.
func (f *First[T]) Add(x Null[T]) {
	if !f.seen {
		*f = First[T]{x.V, x.Valid, true}
	}
}

// Merge adds the values of later.
func (f *First[T]) Merge(later *First[T]) {
	if !f.seen {
		*f = *later
	}
}

// Reset empties f.
func (f *First[T]) Reset() { *f = First[T]{} }

// Result is the first value, or NULL if there is none.
func (f *First[T]) Result() Null[T] { return Null[T]{f.value, f.valid} }

// Last is lastval(x).
type Last[T any] struct {
	value       T
	valid, seen bool
}

// Add keeps x, even NULL.
func (l *Last[T]) Add(x Null[T]) { *l = Last[T]{x.V, x.Valid, true} }

// Merge adds the values of later.
func (l *Last[T]) Merge(later *Last[T]) {
	if later.seen {
		*l = *later
	}
}

// Reset empties l.
func (l *Last[T]) Reset() { *l = Last[T]{} }

// Result is the last value, or NULL if there is none.
func (l *Last[T]) Result() Null[T] { return Null[T]{l.value, l.valid} }
