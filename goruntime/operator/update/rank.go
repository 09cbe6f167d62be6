package update

import (
	"cmp"
	"slices"

	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// Ranking says which rows of a key are a Rank's results.
type Ranking[R any] struct {
	// Limit, unless 0, takes the first so many. Among equals that is the oldest, unless NewestFirst is set.
	Limit       int
	NewestFirst bool
	// Numbers is set if a result changes with its place.
	Numbers bool
	Life    int64
	// Identify makes a key of a whole row. It is nil unless rows can be taken back, and only then are all kept.
	Identify func(*R) state.Key
	Emit     func(row *R, place int64)
}

// Rank keeps the rows of each key in order, and replaces those of its results that an event has changed.
//
//	if r.TakesBack() { r.TakeBack(key, row) } else if r.Admits(key, order) { r.Add(row) }
type Rank[R any] struct {
	Ranking[R]
	keyed[partition[R]]
	twins    twins[*ranked[R]]
	arrivals int64
	touched  []rankChange[R]
	// current and order are those of the row that was admitted, and sought is one that takes a row back.
	current int32
	order   state.Key
	sought  R
}

type partition[R any] struct {
	top  []*ranked[R]
	rest *state.Heap[*ranked[R]]
	// change is its place in touched, from 1.
	change int
}

// ranked has its order as its Key, and its arrival as its Tie.
type ranked[R any] struct {
	state.Standing
	row            R
	isTop, isShown bool
}

// rankChange has what the present event has done to the top of a partition. With Numbers, rows are those that were
// there, from the last back to the first that has changed. Otherwise they are those that have left or entered.
type rankChange[R any] struct {
	id     int32
	rows   []*ranked[R]
	before int
}

// NewRank returns an empty one.
func NewRank[R any](clock *operator.Clock, how Ranking[R]) *Rank[R] {
	r := &Rank[R]{Ranking: how}
	if r.start(clock, how.Life); how.Identify != nil {
		r.forget = func(p *partition[R]) {
			for _, own := range p.all() {
				r.twins.take(r.Identify(&own.row), oldest)
			}
		}
	}
	clock.OnSettle(r.settle)
	return r
}

func (p *partition[R]) all() []*ranked[R] {
	if p.rest == nil {
		return slices.Clone(p.top)
	}
	return slices.Concat(p.top, p.rest.All())
}

// Admits reports whether a row must be kept. Its order comes from Keys.Sortable.
func (r *Rank[R]) Admits(key, order state.Key) bool {
	if r.Identify != nil && r.life > 0 {
		key = key.Copy() // Identify may overwrite it.
	}
	r.current, r.order = r.open(key), order
	p := r.touch(r.current)
	if r.Identify != nil || r.Limit == 0 || len(p.top) < r.Limit {
		return true
	}
	against := order.Compare(p.top[r.Limit-1].Key)
	return against < 0 || against == 0 && r.NewestFirst
}

func (r *Rank[R]) touch(id int32) *partition[R] {
	p := r.at(id)
	if p.change == 0 {
		// The rows of an earlier change lend their room.
		r.touched = slices.Grow(r.touched, 1)[:len(r.touched)+1]
		p.change = len(r.touched)
		r.touched[p.change-1].id, r.touched[p.change-1].before = id, len(p.top)
		r.clock.Unsettle()
	}
	return p
}

// Add takes the row that was admitted.
func (r *Rank[R]) Add(row R) {
	r.insert(r.at(r.current), &ranked[R]{Standing: state.Standing{Key: r.order}, row: row})
}

func (r *Rank[R]) insert(p *partition[R], own *ranked[R]) {
	if r.arrivals++; r.NewestFirst {
		own.Tie = -r.arrivals
	} else {
		own.Tie = r.arrivals
	}
	if r.Identify != nil {
		r.twins.add(r.Identify(&own.row), own)
	}
	place, _ := slices.BinarySearchFunc(p.top, own, compare)
	if r.Limit > 0 && place == r.Limit {
		r.demote(p, own)
		return
	}
	if r.Limit > 0 && len(p.top) == r.Limit {
		r.demote(p, r.leave(p, r.Limit-1))
	}
	r.enter(p, place, own)
}

func compare[R any](a, b *ranked[R]) int {
	if order := a.Key.Compare(b.Key); order != 0 {
		return order
	}
	return cmp.Compare(a.Tie, b.Tie)
}

func (r *Rank[R]) demote(p *partition[R], own *ranked[R]) {
	if r.Identify == nil {
		return
	}
	if p.rest == nil {
		p.rest = new(state.Heap[*ranked[R]])
	}
	p.rest.Put(own)
}

// TakeBack removes the newest row that equals this one, if there is any.
func (r *Rank[R]) TakeBack(key state.Key, row R) {
	id := r.find(key)
	if r.sought = row; id == state.None {
		return
	}
	own, isThere := r.twins.take(r.Identify(&r.sought), newest)
	if !isThere {
		return
	}
	p := r.touch(id)
	if r.renew(id); !own.isTop {
		p.rest.Remove(own)
		return
	}
	place, _ := slices.BinarySearchFunc(p.top, own, compare)
	if r.leave(p, place); p.rest != nil && p.rest.Len() > 0 {
		next := p.rest.First()
		p.rest.Remove(next)
		r.enter(p, len(p.top), next)
	}
}

func (r *Rank[R]) enter(p *partition[R], place int, own *ranked[R]) {
	r.note(p, place, own)
	own.isTop, p.top = true, slices.Insert(p.top, place, own)
}

func (r *Rank[R]) leave(p *partition[R], place int) *ranked[R] {
	own := p.top[place]
	r.note(p, place, own)
	own.isTop, p.top = false, slices.Delete(p.top, place, place+1)
	return own
}

// note comes before a row enters or leaves a place. A partition that is being restored has no change.
func (r *Rank[R]) note(p *partition[R], place int, own *ranked[R]) {
	if p.change == 0 {
		return
	}
	change := &r.touched[p.change-1]
	if !r.Numbers {
		change.rows = append(change.rows, own)
		return
	}
	for unchanged := change.before - len(change.rows); unchanged > place; unchanged-- {
		change.rows = append(change.rows, p.top[unchanged-1])
	}
}

func (r *Rank[R]) settle() {
	if len(r.touched) == 0 {
		return
	}
	for i := range r.touched {
		change := &r.touched[i]
		p := r.at(change.id)
		if p.change = 0; r.Numbers {
			r.showPlaces(p, change)
		} else {
			r.showMembers(change)
		}
		if change.rows = state.Emptied(change.rows); len(p.top) == 0 {
			r.table.Remove(change.id)
		}
	}
	if r.touched = r.touched[:0]; state.IsSparse(0, cap(r.touched)) {
		r.touched = nil
	}
	r.tidy()
}

func (r *Rank[R]) showPlaces(p *partition[R], change *rankChange[R]) {
	for place := change.before - len(change.rows); place < max(change.before, len(p.top)); place++ {
		var was, is *ranked[R]
		if place < change.before {
			was = change.rows[change.before-1-place]
		}
		if place < len(p.top) {
			is = p.top[place]
		}
		if was != is && was != nil {
			r.show(was, place, false)
		}
		if was != is && is != nil {
			r.show(is, place, true)
		}
	}
}

func (r *Rank[R]) showMembers(change *rankChange[R]) {
	for _, isTop := range [...]bool{false, true} {
		for _, own := range change.rows {
			if own.isTop == isTop && own.isShown != isTop {
				r.show(own, 0, isTop)
			}
		}
	}
}

func (r *Rank[R]) show(own *ranked[R], place int, adds bool) {
	own.isShown, r.clock.TakesBack = adds, !adds
	r.Emit(&own.row, int64(place+1))
}

// State takes the method that transfers a row. Those of a key are saved as they came.
func (r *Rank[R]) State(row func(*R, state.Codec)) operator.State {
	return func(c state.Codec) {
		r.transfer(c, func(p *partition[R], c state.Codec) {
			all := p.all()
			slices.SortFunc(all, func(a, b *ranked[R]) int { return cmp.Compare(max(a.Tie, -a.Tie), max(b.Tie, -b.Tie)) })
			state.List(c, &all, func(own **ranked[R], c state.Codec) {
				if c.Restores() {
					*own = new(ranked[R])
				}
				(*own).Key.Transfer(c)
				if row(&(*own).row, c); c.Restores() {
					r.insert(p, *own)
				}
			})
			for _, own := range p.top {
				own.isShown = true
			}
		})
	}
}
