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
	// touched keeps the loads from being optimized away.
	touched uint64
}

// IsLarge reports whether it pays to call Expect and Fetch.
func (gs *groups) IsLarge() bool { return gs.table.len() > fewGroups }

// Expect notes the key of the i'th of the coming events.
func (gs *groups) Expect(i int, key Key) { gs.ahead.hashes[i%Lookahead] = key.hash() }

// Fetch brings the groups of the first n expected events into the cache. The window must be large.
func (gs *groups) Fetch(n int) {
	var found [Lookahead]int32
	slots, entries := gs.table.slots, gs.table.entries
	mask := uint32(len(slots) - 1)
	for i, hash := range gs.ahead.hashes[:n] {
		// Most keys are in one of the first two slots. For the others, fetching a wrong group does no harm.
		id, second := slots[hash&mask].id, slots[(hash+1)&mask]
		if second.hash == hash {
			id = second.id
		}
		found[i] = id
	}
	states, size := gs.store.openMemory()
	touched := gs.ahead.touched
	for _, id := range found[:n] {
		touched += entries[id].key.lo
		if size > 0 {
			state := unsafe.Add(states, uintptr(id)*size)
			touched += uint64(*(*byte)(state)) + uint64(*(*byte)(unsafe.Add(state, size-1)))
		}
	}
	gs.ahead.touched = touched
}
