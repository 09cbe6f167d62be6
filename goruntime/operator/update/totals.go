package update

import (
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// Grouping says what a Totals makes of its groups. S is the aggregates of one, and R its result.
type Grouping[S, R any] struct {
	Life int64
	// IsWhole is set if there is no GROUP BY, and so always one group.
	IsWhole bool
	// Result fills in a row that is fit to be kept, unless that overflows. It may share the text of the one that is shown.
	Result func(out, shown *R, group state.Key, s *S) bool
	Same   func(a, b *R) bool
	Emit   func(*R)
}

// Totals keeps the aggregates of each group, and replaces a group's result once an event has changed it.
type Totals[S, R any] struct {
	Grouping[S, R]
	keyed[group[S, R]]
	touched []int32
	result  R
}

type group[S, R any] struct {
	aggregates         S
	rows               int64
	shown              R
	isShown, isTouched bool
	// turns is nil unless rows are told apart.
	turns *turns
}

// turns numbers the rows of a group as they come.
type turns struct {
	twins[int64]
	last int64
}

// NewTotals returns one without groups.
func NewTotals[S, R any](clock *operator.Clock, how Grouping[S, R]) *Totals[S, R] {
	t := &Totals[S, R]{Grouping: how}
	t.start(clock, how.Life)
	if clock.OnSettle(t.settle); how.IsWhole {
		clock.Unsettle()
	}
	return t
}

// Enter returns the aggregates that a row must be added to or taken out of. It is nil if there are none to take it out of.
func (t *Totals[S, R]) Enter(key state.Key) *S {
	if !t.clock.TakesBack {
		return t.count(t.open(key), 1)
	}
	if id := t.find(key); id != state.None && t.at(id).rows > 0 {
		return t.count(id, -1)
	}
	return nil
}

// EnterRow is like Enter, but knows which rows a group has. It also returns a key by which they sort as they came.
func (t *Totals[S, R]) EnterRow(key, identity state.Key) (s *S, number state.Key) {
	if !t.clock.TakesBack {
		id := t.open(key)
		g := t.at(id)
		if g.turns == nil {
			g.turns = new(turns)
		}
		g.turns.last++
		g.turns.add(identity, g.turns.last)
		return t.count(id, 1), state.KeyOfInt(g.turns.last)
	}
	if id := t.find(key); id != state.None && t.at(id).rows > 0 {
		if turn, isThere := t.at(id).turns.take(identity, oldest); isThere {
			return t.count(id, -1), state.KeyOfInt(turn)
		}
	}
	return nil, number
}

func (t *Totals[S, R]) count(id int32, rows int64) *S {
	g := t.at(id)
	if g.rows += rows; !g.isTouched {
		g.isTouched, t.touched = true, append(t.touched, id)
		t.clock.Unsettle()
	}
	t.renew(id)
	return &g.aggregates
}

func (t *Totals[S, R]) settle() {
	if t.IsWhole && t.table.Len() == 0 {
		t.count(t.open(state.NoKey()), 0)
	}
	if len(t.touched) == 0 {
		return
	}
	for _, id := range t.touched {
		t.show(id)
	}
	t.touched = state.Emptied(t.touched)
	t.tidy()
}

func (t *Totals[S, R]) show(id int32) {
	g := t.at(id)
	g.isTouched, t.clock.TakesBack = false, false
	exists := g.rows > 0 || t.IsWhole
	hasResult := exists && t.Result(&t.result, &g.shown, t.table.Key(id), &g.aggregates)
	if hasResult && g.isShown && t.Same(&g.shown, &t.result) {
		return
	}
	if t.clock.TakesBack = true; g.isShown {
		t.Emit(&g.shown)
	}
	if t.clock.TakesBack, g.isShown = false, hasResult; hasResult {
		g.shown = t.result
		t.Emit(&g.shown)
	}
	if !exists {
		t.table.Remove(id)
	}
}

// State takes the methods that transfer a group's aggregates and its result.
func (t *Totals[S, R]) State(aggregates func(*S, state.Codec), result func(*R, state.Codec)) operator.State {
	return func(c state.Codec) {
		t.transfer(c, func(g *group[S, R], c state.Codec) {
			c.Int(&g.rows)
			if aggregates(&g.aggregates, c); c.Bool(&g.isShown) {
				result(&g.shown, c)
			}
			if !c.Bool(new(g.turns != nil)) {
				return
			}
			if c.Restores() {
				g.turns = new(turns)
			}
			c.Int(&g.turns.last)
			g.turns.table.Transfer(c, func(_ int32, numbers *[]int64) {
				state.List(c, numbers, func(number *int64, c state.Codec) { c.Int(number) })
			})
		})
	}
}
