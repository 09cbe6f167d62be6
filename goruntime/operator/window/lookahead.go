package window

import (
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// Lookahead returns what takes the keys of the coming events, or nil if that does not pay.
func (gs *groups) Lookahead() *state.Lookahead { return gs.ahead.Start(gs.table) }

func (gs *groups) find(key state.Key) int32 { return gs.ahead.Find(gs.table, key) }

// fetchClosing is told of the groups that wait to close, before each does.
func (gs *groups) fetchClosing(waiting []int32) {
	if len(waiting)%state.Lead == 0 && len(waiting) >= 3*state.Lead {
		gs.fetchToClose((*[state.Lead]int32)(waiting[state.Lead:]), (*[state.Lead]int32)(waiting[2*state.Lead:]))
	}
}

// fetchToClose fetches groups that are far off, and what nearer ones need to drop their oldest slices.
func (gs *groups) fetchToClose(near, far *[state.Lead]int32) {
	if !gs.table.IsLarge() {
		return
	}
	gs.table.Prefetch(far)
	// A group that needs no slice or no bucket asks for that of number 0, which stays in the cache.
	var fronts, leaving [state.Lead]int32
	for i, id := range near {
		front := gs.at(id).front
		isLeaving := front >> 31
		fronts[i], leaving[i] = front&^isLeaving, id&isLeaving
	}
	if gs.table.PrefetchBuckets(&leaving); gs.sealed.Len() > 0 {
		gs.sealed.Prefetch(&fronts)
	}
}

// fetchToSave fetches the oldest slices of some groups.
func (gs *groups) fetchToSave(from, to int32) {
	for ; from+state.Lead <= to && gs.sealed.Len() > 0; from += state.Lead {
		var fronts [state.Lead]int32
		for i := range fronts {
			fronts[i] = max(gs.at(from+int32(i)).front, 0)
		}
		gs.sealed.Prefetch(&fronts)
	}
}

// Lookahead returns what takes the keys of the coming events, or nil if that does not pay. It also fetches the groups
// of the rows that are next to leave.
func (w *Rolling[M, S]) Lookahead() *state.Lookahead {
	if w.groups.IsLarge() {
		var leaving [state.Lead]int32
		count := uint(0)
		for row := range w.rows.Oldest(operator.Lookahead) {
			leaving[count%state.Lead] = row.group
			if count++; count%state.Lead == 0 {
				w.groups.Prefetch(&leaving)
			}
		}
	}
	return w.ahead.Start(&w.groups.Numbering)
}
