package window

import (
	"slices"

	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
	"github.com/cqlgen/cqlgen/goruntime/value"
)

// Gathering says how long a Gather keeps a key's rows, and which of them.
type Gathering struct {
	// After is added to each row's time to give its deadline.
	After int64
	// IsSession makes After the gap of sessions, as those of [NewMergingWindow] are.
	IsSession bool
	// Limit, unless 0, keeps the first so many in order. Among equals that is the oldest, unless NewestFirst is set.
	Limit       int
	NewestFirst bool
}

// Gathered is a row that a Gather hands on.
type Gathered[R any] struct {
	// Last is the row of that key which is handed on last.
	Row, Last *R
	// Position counts from 1. Start and End are the bounds of a session.
	Position, Start, End int64
}

// Gather keeps the rows of each key until the latest of their deadlines, and then hands them on in order.
//
//	if g.Admits(key, from, order) { g.Keep(row) }
type Gather[R any] struct {
	Gathering
	clock  *operator.Clock
	emit   func(*Gathered[R])
	timers *state.Timers
	groups state.Table[*gathering[R]]
	// spare has a few groups for reuse, since many last for just one row.
	spare   []*gathering[R]
	current *gathering[R]
	order   state.Key
	isLate  bool
	result  Gathered[R]
}

// The spare groups of a Gather, and the rows that each has room for, are at most so many.
const (
	mostSpare   = 256
	largestKept = 16
)

type gathering[R any] struct {
	state.Timer
	owner *Gather[R]
	// rows are in the order of arrival, after the first sorted of them.
	rows          []orderedRow[R]
	sorted        int
	start, origin int64
}

type orderedRow[R any] struct {
	order state.Key
	row   R
}

// NewGather returns an empty Gather. What it gives to emit is good only during the call.
func NewGather[R any](clock *operator.Clock, how Gathering, emit func(*Gathered[R])) *Gather[R] {
	g := &Gather[R]{Gathering: how, clock: clock, emit: emit, timers: state.NewTimers(&clock.Scope, nil)}
	g.groups.Hold(&clock.Scope, func(group *gathering[R]) int64 { return group.origin })
	return g
}

// TakesLate reports whether the present event, which is late, is still of use. If so, Admits must be called.
func (g *Gather[R]) TakesLate(key state.Key, from value.Null[int64]) bool {
	if !g.IsSession {
		return g.clock.LateTime() != operator.MinTime && from.V+g.After > g.clock.Time
	}
	start, end := int64(state.Never), int64(operator.MinTime)
	if group := g.groups.Get(key); group != nil {
		start, end = group.start, group.Number-1
	}
	g.isLate = joinsLate(g.clock, g.After, start, end)
	return g.isLate
}

// Admits reports whether a row may be among the first of its key. Its deadline counts from a time, or if that is
// NULL, from now. Its order comes from Keys.Sortable.
func (g *Gather[R]) Admits(key state.Key, from value.Null[int64], order state.Key) bool {
	start, deadline := g.clock.Time, g.clock.Deadline(from, g.After)
	if g.IsSession {
		if g.isLate {
			start, g.isLate = g.clock.LateTime(), false
		}
		deadline = start + g.After + 1
	}
	g.groups.ChangeKey(key)
	group := g.groups.Get(key)
	if group == nil {
		group = g.newGroup()
		group.Key, group.Number, group.start = g.groups.Put(key, group), deadline, start
	}
	group.start, group.origin = min(group.start, start), min(group.origin, g.clock.Origin)
	g.timers.Set(&group.Timer, max(group.Number, deadline))
	if g.Limit > 0 && group.sorted == g.Limit {
		if against := order.Compare(group.rows[g.Limit-1].order); against > 0 || against == 0 && !g.NewestFirst {
			return false
		}
	}
	g.current, g.order = group, order
	return true
}

func (g *Gather[R]) newGroup() (group *gathering[R]) {
	if last := len(g.spare) - 1; last >= 0 {
		group, g.spare = g.spare[last], g.spare[:last]
	} else {
		group = &gathering[R]{owner: g}
		group.Owner = group
	}
	group.origin = state.Never
	return group
}

// Keep takes the row that was admitted.
func (g *Gather[R]) Keep(row R) {
	group := g.current
	if group.rows = append(group.rows, orderedRow[R]{g.order, row}); g.Limit > 0 && len(group.rows)/2 >= g.Limit {
		group.cut()
	}
}

func (group *gathering[R]) cut() {
	rows, how := group.rows, &group.owner.Gathering
	if how.NewestFirst {
		slices.Reverse(rows[:group.sorted])
		slices.Reverse(rows)
	}
	slices.SortStableFunc(rows, func(a, b orderedRow[R]) int { return a.order.Compare(b.order) })
	if how.Limit > 0 && len(rows) > how.Limit {
		group.rows = slices.Delete(rows, how.Limit, len(rows))
	}
	group.sorted = len(group.rows)
}

// Expire hands the rows on.
func (group *gathering[R]) Expire(deadline int64) {
	g := group.owner
	if g.groups.ChangeKey(group.Key); len(group.rows) > 1 {
		group.cut()
	}
	origin := g.clock.Origin
	g.clock.Origin = group.origin
	g.result = Gathered[R]{Last: &group.rows[len(group.rows)-1].row, Start: group.start, End: deadline - 1}
	for i := range group.rows {
		g.result.Row, g.result.Position = &group.rows[i].row, int64(i+1)
		g.emit(&g.result)
	}
	g.clock.Origin, g.result, g.current = origin, Gathered[R]{}, nil
	g.groups.Delete(group.Key)
	if clear(group.rows); len(g.spare) < mostSpare && cap(group.rows) <= largestKept {
		group.rows, group.sorted, group.Key = group.rows[:0], 0, state.Key{}
		g.spare = append(g.spare, group)
	}
}

// State takes the method that transfers a row. Each key has its deadline, its start, its rows and how many are sorted.
func (g *Gather[R]) State(row func(*R, state.Codec)) operator.State {
	return func(c state.Codec) {
		g.groups.TransferChanges(c, func(c state.Codec, id int32, place **gathering[R]) {
			if c.Restores() {
				*place = g.newGroup()
				(*place).Key = g.groups.Key(id)
			}
			group := *place
			g.timers.TransferTimer(c, &group.Timer)
			c.Offset(&group.start, group.Number)
			state.List(c, &group.rows, func(ordered *orderedRow[R], c state.Codec) {
				ordered.order.Transfer(c)
				row(&ordered.row, c)
			})
			sorted := int64(group.sorted)
			c.Int(&sorted)
			group.sorted = int(sorted)
		})
	}
}
