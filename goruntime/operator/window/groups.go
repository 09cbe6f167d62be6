package window

import (
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// groups is what the kinds of closing window share: for each key, a queue of slices.
//
// The newest slice is open, and takes events. The older ones are sealed, and lie on two stacks, so
// that closing a window costs the same however many slices it spans. On the front stack the oldest is
// on top, and each slice has been merged with all those below it. On the back stack the newest is on
// top, and one more slice holds the merger of them all.
type groups struct {
	clock *operator.Clock
	store stateStore
	// table and sealed are the store's, where each group and each sealed slice is one record with its aggregates.
	table  *state.Numbering
	sealed *state.Records
	// freeSlices lists the unused elements of sealed.
	freeSlices []int32
	// openOrigins goes by the numbers of groups, and sealedOrigins by those of slices.
	openOrigins, sealedOrigins origins
	// wholes has one for each group if hasWholes is set, and is otherwise empty.
	wholes        state.Pages[whole]
	hasWholes     bool
	distinctCount int
	newUnsliced   func() []Unsliced
	// current is the group that got the latest event.
	current int32
	// hasStraggler is set while that event is in the store's straggler, since it belongs to the slice at
	// stragglerStart, which is older than the group's open one.
	hasStraggler   bool
	stragglerStart int64
	closed         Closed
	ahead          state.Lookahead
}

type group struct {
	// start is where the open slice begins: a time, or a number of events.
	start int64
	// front is the top of that stack. back is the merger of the other, and lies above its top. If front is none,
	// so is back.
	front, back int32
}

type sealedSlice struct {
	start int64
	below int32
}

func (gs *groups) at(id int32) *group { return (*group)(gs.table.Address(id)) }

func (gs *groups) sliceAt(slice int32) *sealedSlice { return (*sealedSlice)(gs.sealed.Address(slice)) }

// AddDistinct adds a value to one of the distinct sets of the group that got the latest event, unless it is NULL.
func (gs *groups) AddDistinct(index int, value state.Key) {
	if !value.IsNull() {
		gs.wholeOf(gs.current).distincts[index].add(value, gs.Slice())
	}
}

// Unsliced returns one of what [Aggregate.NewUnsliced] has made for the group that got the latest event.
func (gs *groups) Unsliced(index int) Unsliced { return gs.wholeOf(gs.current).unsliced[index] }

// Slice returns the start of the slice that the latest event belongs to.
func (gs *groups) Slice() int64 {
	if gs.hasStraggler {
		return gs.stragglerStart
	}
	return gs.at(gs.current).start
}

func (gs *groups) wholeOf(id int32) *whole {
	w := gs.wholes.Reach(id)
	if w.distincts == nil {
		w.distincts = make([]distinct, gs.distinctCount)
		if gs.newUnsliced != nil {
			w.unsliced = gs.newUnsliced()
		}
	}
	return w
}

func newGroup(start int64) group { return group{start: start, front: state.None, back: state.None} }

func (gs *groups) create(key state.Key, start int64) int32 {
	id := gs.store.insert(key)
	*gs.at(id) = newGroup(start)
	return id
}

// enter notes that the present event is about to change a group.
func (gs *groups) enter(id int32) {
	gs.current = id
	gs.table.Change(id)
}

// hold notes that the present event has gone into the open slice of the group that it entered.
func (gs *groups) hold() {
	if gs.clock.Origin != state.Never {
		gs.openOrigins.lower(gs.current, gs.clock.Origin)
	}
}

// seal ends a group's open slice, and opens another.
func (gs *groups) seal(id int32, start int64) {
	g := gs.at(id)
	slice := gs.newSlice(g.start, state.None)
	gs.store.seal(id, slice)
	gs.sealedOrigins.note(slice, gs.openOrigins.take(id))
	if g.start = start; g.front == state.None {
		g.front = slice
		return
	}
	if g.back == state.None {
		g.back = gs.newSlice(0, state.None)
	}
	merger := gs.sliceAt(g.back)
	gs.sliceAt(slice).below, merger.below = merger.below, slice
	gs.merge(g.back, slice)
}

func (gs *groups) merge(slice, later int32) {
	gs.store.mergeSealed(slice, later)
	gs.sealedOrigins.note(slice, gs.sealedOrigins.of(later))
}

// close hands on the window of all that a group holds. The group may then drop slices, or be forgotten.
func (gs *groups) close(id int32, start, end int64) {
	gs.table.Change(id)
	g, closed := gs.at(id), &gs.closed
	closed.Key, closed.Start, closed.End = gs.table.Key(id), start, end
	if gs.hasWholes {
		closed.whole = gs.wholeOf(id)
	}
	origin := gs.clock.Origin
	gs.clock.Origin = min(gs.openOrigins.of(id), gs.sealedOrigins.of(g.front), gs.sealedOrigins.of(g.back))
	gs.store.close(closed, g.front, g.back, id)
	gs.clock.Origin = origin
}

// inTurn sorts groups that are due together, and hands on each once it has been fetched.
func (gs *groups) inTurn(ids []int32, each func(id int32)) {
	gs.table.Sort(ids)
	for i, id := range ids {
		gs.fetchClosing(ids[i:])
		each(id)
	}
}

func (gs *groups) oldestStart(id int32) int64 {
	g := gs.at(id)
	if g.front == state.None {
		return g.start
	}
	return gs.sliceAt(g.front).start
}

// dropOldest drops a group's oldest slice, and forgets the group if that was its last.
func (gs *groups) dropOldest(id int32) (forgotten bool) {
	g := gs.at(id)
	if g.front == state.None {
		gs.forget(id)
		return true
	}
	oldest := *gs.sliceAt(g.front)
	gs.freeSlice(g.front)
	if g.front = oldest.below; g.front == state.None && g.back != state.None {
		gs.flip(g)
	}
	if gs.hasWholes {
		gs.wholeOf(id).dropThrough(oldest.start)
	}
	return false
}

// flip turns the back stack over onto the empty front stack.
func (gs *groups) flip(g *group) {
	for slice := gs.sliceAt(g.back).below; slice != state.None; {
		if g.front != state.None {
			gs.merge(slice, g.front)
		}
		s := gs.sliceAt(slice)
		s.below, g.front, slice = g.front, slice, s.below
	}
	gs.freeSlice(g.back)
	g.back = state.None
}

func (gs *groups) forget(id int32) {
	gs.store.remove(id)
	gs.openOrigins.take(id)
	if gs.hasWholes {
		*gs.wholes.Reach(id) = whole{}
	}
}

func (gs *groups) newSlice(start int64, below int32) int32 {
	slice := int32(gs.sealed.Len())
	if last := len(gs.freeSlices) - 1; last >= 0 {
		slice, gs.freeSlices = gs.freeSlices[last], gs.freeSlices[:last]
		gs.sealed.PrefetchFree(gs.freeSlices)
	} else {
		gs.store.addSealed()
	}
	*gs.sliceAt(slice) = sealedSlice{start, below}
	return slice
}

func (gs *groups) freeSlice(slice int32) {
	gs.store.clearSealed(slice)
	gs.sealedOrigins.take(slice)
	gs.freeSlices = state.Extend(gs.freeSlices)
	gs.freeSlices[len(gs.freeSlices)-1] = slice
}

func (gs *groups) oldestOrigin() int64 {
	return min(gs.openOrigins.oldest(), gs.sealedOrigins.oldest())
}

// tidy gives memory back once most of it is unused. If that changes the numbers of groups, it returns
// each old number's new one.
func (gs *groups) tidy() (renumbered []int32) {
	if renumbered = gs.store.shrink(); renumbered != nil {
		gs.openOrigins.Rearrange(renumbered)
		gs.wholes.Rearrange(renumbered)
	}
	// Each group counts as a slice, since it may soon seal one.
	if state.PaysToRenumber(gs.sealed.Len()-len(gs.freeSlices)+gs.table.Len(), gs.sealed.Len()) {
		gs.compactSlices()
	}
	return renumbered
}

func (gs *groups) compactSlices() {
	renumbered := state.Renumbering(gs.sealed.Len(), gs.freeSlices)
	gs.store.rearrangeSealed(renumbered)
	gs.sealedOrigins.Rearrange(renumbered)
	gs.freeSlices = nil
	for slice := range int32(gs.sealed.Len()) {
		state.Renumber(renumbered, &gs.sliceAt(slice).below)
	}
	for id := range gs.table.Numbers {
		g := gs.at(id)
		state.Renumber(renumbered, &g.front, &g.back)
	}
}

// transfer takes the groups. Each has its key, what transferGroup takes, and what rest does.
func (gs *groups) transfer(c state.Codec, rest func(c state.Codec, id int32, g *group)) {
	var starts state.Series
	gs.store.transferGroups(c, func(c state.Codec, id int32) {
		g := gs.at(id)
		gs.transferGroup(c, id, g, &starts)
		rest(c, id, g)
	})
	gs.table.BeforeSweep(gs.fetchToSave)
}

// transferGroup takes the open slice, the front stack, the back stack, the merger of that unless it is empty, and
// the whole.
func (gs *groups) transferGroup(c state.Codec, id int32, g *group, starts *state.Series) {
	if c.Restores() {
		*g = newGroup(0)
	}
	starts.Transfer(c, &g.start)
	if gs.store.transferOpen(c, g); g.front == state.None && !c.Restores() {
		c.W.Int(0) // Most groups have just the ends of two stacks.
		c.W.Int(0)
	} else {
		gs.transferSealed(c, g)
	}
	if gs.hasWholes {
		gs.wholeOf(id).transfer(c)
	}
}

func (gs *groups) transferSealed(c state.Codec, g *group) {
	back := int32(state.None)
	if g.back != state.None {
		back = gs.sliceAt(g.back).below
	}
	g.front = gs.transferStack(c, g.front, g.start)
	if back = gs.transferStack(c, back, g.start); back != state.None {
		if c.Restores() {
			g.back = gs.newSlice(0, back)
		}
		gs.store.transferSealed(c, g.back)
	}
}

// transferStack goes from the top down, and returns the top. Each slice follows how long before the open
// one it starts, and 0 ends them.
func (gs *groups) transferStack(c state.Codec, top int32, open int64) int32 {
	for above, slice := int32(state.None), top; ; above, slice = slice, gs.sliceAt(slice).below {
		var age int64
		if slice != state.None {
			age = open - gs.sliceAt(slice).start
		}
		if c.Int(&age); age == 0 {
			return top
		}
		if c.Restores() {
			if slice = gs.newSlice(open-age, state.None); above == state.None {
				top = slice
			} else {
				gs.sliceAt(above).below = slice
			}
		}
		gs.store.transferSealed(c, slice)
	}
}
