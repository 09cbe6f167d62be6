package window

import "github.com/cqlgen/cqlgen/goruntime/state"

// origins has the least origin among the events of each slice. It takes no memory in a run that ignores them.
// An element is how far that is below Never, so that zero stands for no events.
type origins struct{ state.Pages[int64] }

// of also takes none for a number.
func (o *origins) of(id int32) int64 {
	if uint(id) >= uint(o.Len()) {
		return state.Never
	}
	return state.Never - *o.At(id)
}

func (o *origins) note(id int32, origin int64) {
	if origin != state.Never {
		o.lower(id, origin)
	}
}

func (o *origins) lower(id int32, origin int64) {
	least := o.Reach(id)
	*least = max(*least, state.Never-origin)
}

// take is like of, and empties the slice.
func (o *origins) take(id int32) int64 {
	if int(id) >= o.Len() {
		return state.Never
	}
	least := o.At(id)
	origin := state.Never - *least
	*least = 0
	return origin
}

func (o *origins) oldest() int64 {
	oldest := int64(state.Never)
	for id := range int32(o.Len()) {
		oldest = min(oldest, o.of(id))
	}
	return oldest
}
