package operator

import "unsafe"

// Lookahead is how many events a window may be told to expect at a time.
const Lookahead = 64

// fewGroups stay in the cache by themselves.
const fewGroups = 2048

// lookahead fetches the groups of coming events into the cache. Handled one by one, each event would
// wait for memory twice. In a tight loop the processor waits for many at once. It changes no result.
type lookahead struct {
	hashes [Lookahead]uint32
	found  [Lookahead]int32
	// touched keeps the loads from being optimized away.
	touched uint64
}

// find returns the likely numbers of the first n expected keys.
func (a *lookahead) find(slots []slot, n int) []int32 {
	mask := uint32(len(slots) - 1)
	for i, hash := range a.hashes[:n] {
		// Most keys are in one of the first two slots. For the others, fetching a wrong group does no harm.
		id, second := slots[hash&mask].id, slots[(hash+1)&mask]
		if second.hash == hash {
			id = second.id
		}
		a.found[i] = id
	}
	return a.found[:n]
}

// IsLarge reports whether it pays to call Expect and Fetch.
func (gs *groups) IsLarge() bool { return gs.table.len() > fewGroups }

// Expect notes the key of the i'th of the coming events.
func (gs *groups) Expect(i int, key Key) { gs.ahead.hashes[i%Lookahead] = key.hash() }

// Fetch brings the groups of the first n expected events into the cache. The window must be large.
func (gs *groups) Fetch(n int) {
	found, entries := gs.ahead.find(gs.table.slots, n), gs.table.entries
	states, size := gs.store.openMemory()
	touched := gs.ahead.touched
	for _, id := range found {
		touched += entries[id].key.lo
		if size > 0 {
			state := unsafe.Add(states, uintptr(id)*size)
			touched += uint64(*(*byte)(state)) + uint64(*(*byte)(unsafe.Add(state, size-1)))
		}
	}
	gs.ahead.touched = touched
}

// IsLarge reports whether it pays to call Expect and Fetch.
func (w *Rolling[M, S]) IsLarge() bool { return w.groups.len() > fewGroups }

// Expect notes the key of the i'th of the coming events.
func (w *Rolling[M, S]) Expect(i int, key Key) { w.ahead.hashes[i%Lookahead] = key.hash() }

// Fetch brings into the cache the groups of the first n expected events, and those of as many rows
// that are next to leave. The window must be large.
func (w *Rolling[M, S]) Fetch(n int) {
	entries, touched := w.groups.entries, w.ahead.touched
	for _, id := range w.ahead.find(w.groups.slots, n) {
		touched += touch(&entries[id])
	}
	for position := w.rows.head; position < min(w.rows.head+int64(n), w.rows.tail); position++ {
		touched += touch(&entries[w.rows.at(position).group])
	}
	w.ahead.touched = touched
}

// touch reads both ends of an entry, which may lie in two cache lines.
func touch[V any](e *entry[V]) uint64 {
	return e.key.hi + uint64(*(*byte)(unsafe.Add(unsafe.Pointer(e), unsafe.Sizeof(*e)-1)))
}
