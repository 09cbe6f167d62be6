package window

import "github.com/cqlgen/cqlgen/goruntime/state"

// settle files the straggler, if there is one, in its slice and in each merger that covers that.
//
// A merger gets it last, out of turn. Only firstval and lastval could tell, and they read nothing but
// a group's oldest slice and its open one.
func (gs *groups) settle() {
	if !gs.hasStraggler {
		return
	}
	g, start := gs.at(gs.current), gs.stragglerStart
	if g.back != state.None && start > gs.newestOfFront(g) {
		gs.fileInBack(g.back, start)
	} else {
		g.front = gs.fileInFront(g.front, start)
	}
	gs.store.clearStraggler()
	gs.hasStraggler = false
}

func (gs *groups) newestOfFront(g *group) (start int64) {
	for slice := g.front; slice != state.None; slice = gs.sliceAt(slice).below {
		start = gs.sliceAt(slice).start
	}
	return start
}

// fileInFront returns the new top of the stack.
func (gs *groups) fileInFront(top int32, start int64) int32 {
	above, slice := int32(state.None), top
	for ; slice != state.None && gs.sliceAt(slice).start <= start; above, slice = slice, gs.sliceAt(slice).below {
		gs.store.addStraggler(slice)
	}
	if above != state.None && gs.sliceAt(above).start == start {
		return top
	}
	fresh := gs.stragglerSlice(above, slice, start)
	if slice != state.None {
		gs.merge(fresh, slice)
	}
	if above == state.None {
		return fresh
	}
	return top
}

func (gs *groups) fileInBack(merger int32, start int64) {
	gs.store.addStraggler(merger)
	above, slice := merger, gs.sliceAt(merger).below
	for slice != state.None && gs.sliceAt(slice).start > start {
		above, slice = slice, gs.sliceAt(slice).below
	}
	if slice != state.None && gs.sliceAt(slice).start == start {
		gs.store.addStraggler(slice)
	} else {
		gs.stragglerSlice(above, slice, start)
	}
}

// stragglerSlice links a slice of the straggler alone between two others, either of which may be none.
func (gs *groups) stragglerSlice(above, below int32, start int64) int32 {
	fresh := gs.newSlice(start, below)
	gs.store.addStraggler(fresh)
	if above != state.None {
		gs.sliceAt(above).below = fresh
	}
	return fresh
}
