package window

import (
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// IsLarge reports whether it pays to call Expect and Fetch.
func (gs *groups) IsLarge() bool { return gs.table.IsLarge() }

// Expect notes the key of the i'th of the coming events.
func (gs *groups) Expect(i int, key state.Key) { gs.ahead.Expect(i, key) }

// Fetch brings the groups of the first n expected events into the cache. The window must be large.
func (gs *groups) Fetch(n int) { gs.ahead.Fetch(gs.table, n) }

func (gs *groups) find(key state.Key) int32 { return gs.ahead.Find(gs.table, key) }

// fetchClosing brings into the cache what it takes to close a few groups, and to drop their oldest slices.
func (gs *groups) fetchClosing(ids []int32) {
	if !gs.IsLarge() {
		return
	}
	gs.ahead.Touch(gs.table, ids)
	var fronts, leaving [operator.Lookahead]int32
	sealed := 0
	for i, id := range ids {
		front := gs.at(id).front
		fronts[sealed], leaving[i-sealed] = front, id
		if front != state.None {
			sealed++
		}
	}
	gs.ahead.TouchRecords(gs.sealed, fronts[:sealed])
	gs.ahead.TouchBuckets(gs.table, leaving[:len(ids)-sealed])
}

// IsLarge reports whether it pays to call Expect and Fetch.
func (w *Rolling[M, S]) IsLarge() bool { return w.groups.IsLarge() }

// Expect notes the key of the i'th of the coming events.
func (w *Rolling[M, S]) Expect(i int, key state.Key) { w.ahead.Expect(i, key) }

// Fetch brings into the cache the groups of the first n expected events, and those of as many rows
// that are next to leave. The window must be large.
func (w *Rolling[M, S]) Fetch(n int) {
	w.ahead.Fetch(&w.groups.Numbering, n)
	var leaving [operator.Lookahead]int32
	count := 0
	for row := range w.rows.Oldest(n) {
		leaving[count] = row.group
		count++
	}
	w.ahead.Touch(&w.groups.Numbering, leaving[:count])
}
