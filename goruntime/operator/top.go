package operator

import (
	"slices"

	"github.com/cqlgen/cqlgen/goruntime/value"
)

// Top holds the rows of one instant, and hands the first of them on, in order, once it is over.
//
//	if t.Admits(order) { t.Keep(row) }
type Top[R any] struct {
	rowKeeper
	limit int
	emit  func(*R)
	timer *timer
	rows  []rankedRow[R]
	// isCut is set once the first limit rows are sorted, so that a row must beat the last of them.
	isCut  bool
	order  Key
	origin int64
}

type rankedRow[R any] struct {
	order Key
	row   R
}

// rowKeeper is the part of an operator that keeps rows, whose text may lie in a block of the input.
type rowKeeper struct {
	clock *Clock
	texts arena
}

// CopyText returns a copy of s that is fit to be kept.
func (k *rowKeeper) CopyText(s value.Null[string]) value.Null[string] {
	s.V = k.texts.copy(s.V)
	return s
}

// NewTop returns an empty Top. With a limit of 0 it hands on all rows.
func NewTop[R any](clock *Clock, limit int, emit func(*R)) *Top[R] {
	t := &Top[R]{rowKeeper: rowKeeper{clock: clock}, limit: limit, emit: emit, origin: Never}
	t.timer = clock.newTimer(t.fire)
	clock.holders = append(clock.holders, t)
	return t
}

// Admits reports whether a row may be among the first. Its key comes from Keys.Sortable.
func (t *Top[R]) Admits(order Key) bool {
	t.origin = min(t.origin, t.clock.origin)
	if t.isCut && compareKeys(order, t.rows[t.limit-1].order) >= 0 {
		return false
	}
	t.order = order
	return true
}

// Keep takes the row that was admitted.
func (t *Top[R]) Keep(row R) {
	t.rows = append(t.rows, rankedRow[R]{t.order, row})
	t.clock.set(t.timer, t.clock.now+1)
	if t.limit > 0 && len(t.rows)/2 >= t.limit {
		t.cut()
	}
}

func (t *Top[R]) cut() {
	slices.SortStableFunc(t.rows, func(a, b rankedRow[R]) int { return compareKeys(a.order, b.order) })
	if t.isCut = t.limit > 0 && len(t.rows) >= t.limit; t.isCut {
		t.rows = slices.Delete(t.rows, t.limit, len(t.rows))
	}
}

func (t *Top[R]) fire(int64) {
	t.cut()
	origin := t.clock.origin
	t.clock.origin = t.origin
	for i := range t.rows {
		t.emit(&t.rows[i].row)
	}
	t.clock.origin, t.origin, t.isCut = origin, Never, false
	if clear(t.rows); isSparse(len(t.rows), cap(t.rows)) {
		t.rows = nil
	}
	t.rows = t.rows[:0]
}

func (t *Top[R]) oldestOrigin() int64 { return t.origin }
