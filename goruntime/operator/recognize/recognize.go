// Package recognize has the operator of MATCH_RECOGNIZE. It follows graph.Recognize.
package recognize

import (
	"slices"

	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// unbegun is the start of the partial match that stands for those yet to begin.
const unbegun = state.Never

// Recognizer finds the matches of a pattern in the rows of each key.
type Recognizer[R, T any] struct {
	operator.Texts
	pattern    Pattern[R, T]
	clock      *operator.Clock
	timers     *state.Timers
	partitions state.Table[*partition[R, T]]
	// spare is nil, or an empty partition that serves the keys which have none.
	spare *partition[R, T]
	offer offer[R, T]
}

// partition has the matches of a key, and its rows from the earliest start on.
type partition[R, T any] struct {
	owner *Recognizer[R, T]
	timer state.Timer
	// rows start with the number first.
	rows              []held[R]
	first             int64
	partial, complete heap[T]
}

// New returns a Recognizer without matches.
func New[R, T any](clock *operator.Clock, pattern Pattern[R, T]) *Recognizer[R, T] {
	r := &Recognizer[R, T]{pattern: pattern, clock: clock, timers: state.NewTimers(&clock.Scope, nil)}
	r.offer.variables, r.offer.verdicts = pattern.Variables, make([]verdict, len(pattern.Variables))
	if pattern.Within > 0 {
		r.partitions.Hold(&clock.Scope, func(p *partition[R, T]) int64 { return oldest(p.rows) })
	}
	return r
}

func oldest[R any](rows []held[R]) int64 {
	origin := int64(state.Never)
	for i := range rows {
		origin = min(origin, rows[i].origin)
	}
	return origin
}

func (r *Recognizer[R, T]) newPartition() *partition[R, T] {
	p := &partition[R, T]{owner: r}
	p.timer.Owner = p
	return p
}

// Add takes the next row of a key. Its text must be fit to be kept.
func (r *Recognizer[R, T]) Add(key state.Key, row R) {
	if p := r.partitions.Get(key); p != nil {
		r.partitions.ChangeKey(key)
		p.add(row)
		r.settle(p)
		return
	}
	if r.spare == nil {
		r.spare = r.newPartition()
		r.spare.partial = append(make(heap[T], 0, 2), attempt[T]{run: run{start: unbegun}})
	}
	p := r.spare
	if p.add(row); len(p.rows) > 0 {
		p.timer.Key, r.spare = r.partitions.Put(key, p), nil
		r.settle(p)
	}
}

// settle forgets a partition that is empty, and sets the timer of any other.
func (r *Recognizer[R, T]) settle(p *partition[R, T]) {
	switch {
	case len(p.rows) == 0:
		r.timers.Cancel(&p.timer)
		r.partitions.Delete(p.timer.Key)
		r.spare = p
	case r.pattern.Within > 0:
		r.timers.Set(&p.timer, p.rows[0].time+r.pattern.Within)
	}
}

func (p *partition[R, T]) add(row R) {
	o, clock := &p.owner.offer, p.owner.clock
	p.rows = append(p.rows, held[R]{row, clock.Time, clock.Origin})
	o.rows, o.first, o.end, o.isRejected = p.rows, p.first, p.first+int64(len(p.rows)), false
	for i := range p.partial {
		a := &p.partial[i]
		if o.to(a, min(a.start, o.end-1)); a.start == unbegun {
			o.partial.push(*a)
		}
	}
	if o.isRejected {
		p.takeBack()
	} else {
		p.partial = append(state.Emptied(p.partial), o.partial...)
		for _, a := range o.complete {
			p.complete.push(a)
		}
	}
	o.partial, o.complete = state.Emptied(o.partial), state.Emptied(o.complete)
	p.release()
}

// takeBack forgets the last row, which the tallies may have.
func (p *partition[R, T]) takeBack() {
	p.rows = slices.Delete(p.rows, len(p.rows)-1, len(p.rows))
	for i := range p.partial {
		p.partial[i].tallies = nil
	}
}

// Expire ends the partial matches that have run out of time.
func (p *partition[R, T]) Expire(deadline int64) {
	p.owner.partitions.ChangeKey(p.timer.Key)
	all := p.partial
	p.partial = all[:0]
	for _, a := range all {
		if a.start == unbegun || p.rows[a.start-p.first].time+p.owner.pattern.Within > deadline {
			p.partial.push(a)
		}
	}
	clear(all[len(p.partial):])
	p.release()
	p.owner.settle(p)
}

// release yields the complete matches that no partial one precedes, and drops the rows that none has.
func (p *partition[R, T]) release() {
	for len(p.complete) > 0 && p.complete[0].start <= p.partial[0].start {
		a := p.complete.pop()
		next, found := p.owner.pattern.resumption(&a.run)
		p.partial.dropBefore(next)
		p.complete.dropBefore(next)
		if found {
			p.emit(a)
		} else {
			p.owner.pattern.Miss()
		}
	}
	unused := min(p.partial[0].start-p.first, int64(len(p.rows)))
	clear(p.rows[:unused])
	if p.first += unused; unused == int64(len(p.rows)) {
		p.rows = state.Emptied(p.rows)
	} else {
		p.rows = p.rows[unused:]
	}
}

func (p *partition[R, T]) emit(a attempt[T]) {
	if a.tallies == nil {
		a.tallies = new(T)
	}
	m, clock := &p.owner.offer.Match, p.owner.clock
	m.run, m.rows, m.first, m.end, m.tested = a.run, p.rows, p.first, a.ends[len(a.ends)-1], Whole
	origin := clock.Origin
	clock.Origin = min(origin, oldest(p.rows[m.start-p.first:m.end-p.first]))
	p.owner.pattern.Emit(m, a.tallies)
	clock.Origin = origin
}

// State takes the method that transfers a row.
func (r *Recognizer[R, T]) State(row func(*R, state.Codec)) operator.State {
	return func(c state.Codec) {
		r.partitions.TransferChanges(c, func(c state.Codec, id int32, p **partition[R, T]) {
			if c.Restores() {
				*p = r.newPartition()
				(*p).timer.Key = r.partitions.Key(id)
			}
			(*p).transfer(c, row)
		})
	}
}

func (p *partition[R, T]) transfer(c state.Codec, row func(*R, state.Codec)) {
	var times state.Series
	c.Int(&p.first)
	state.List(c, &p.rows, func(h *held[R], c state.Codec) {
		if times.Transfer(c, &h.time); c.Restores() {
			h.origin = state.Never
		}
		row(&h.row, c)
	})
	for _, matches := range []*heap[T]{&p.partial, &p.complete} {
		state.List(c, (*[]attempt[T])(matches), func(a *attempt[T], c state.Codec) {
			if c.Bool(new(a.start != unbegun)) {
				c.Offset(&a.start, p.first)
			} else {
				a.start = unbegun
			}
			state.List(c, &a.ends, func(end *int64, c state.Codec) { c.Offset(end, a.start) })
		})
	}
	if c.Restores() && len(p.rows) > 0 {
		p.owner.settle(p)
	}
}
