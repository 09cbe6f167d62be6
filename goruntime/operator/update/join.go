package update

import (
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/operator/internal/chain"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// Rows says how a Join treats those of one input. Any function may be nil.
type Rows[T any] struct {
	Life int64
	// Identify makes a key of a whole row. It is needed if rows can be taken back.
	Identify func(*T) state.Key
	// Alone and Met yield the result of a row that has no partner, and of one that has some.
	Alone, Met func(*T)
}

// Join keeps the rows of two inputs, and how many partners each has.
type Join[L, R any] struct {
	left  side[L, R]
	right side[R, L]
}

// side has the rows of one input. Those of the other are a U.
type side[T, U any] struct {
	Rows[T]
	keyed[chain.List[counted[T]]]
	twins twins[*joined[T]]
	meets func(*T, *U) bool
	pair  func(*T, *U)
	// sought is a row that takes one back.
	sought T
}

// joined is a row among those of its key, which are listed from the oldest.
type joined[T any] = chain.Link[counted[T]]

type counted[T any] struct {
	row               T
	partners, arrived int64
}

// NewJoin returns an empty one. meets tests two rows with the same key, and pair yields the result of two partners. Either may be nil.
func NewJoin[L, R any](clock *operator.Clock, left Rows[L], right Rows[R], meets func(*L, *R) bool, pair func(*L, *R)) *Join[L, R] {
	if meets == nil {
		meets = func(*L, *R) bool { return true }
	}
	if pair == nil {
		pair = func(*L, *R) {}
	}
	j := &Join[L, R]{
		left: side[L, R]{Rows: left, meets: meets, pair: pair},
		right: side[R, L]{
			Rows: right, meets: func(r *R, l *L) bool { return meets(l, r) }, pair: func(r *R, l *L) { pair(l, r) },
		},
	}
	j.left.prepare(clock)
	j.right.prepare(clock)
	return j
}

func (s *side[T, U]) prepare(clock *operator.Clock) {
	s.start(clock, s.Life)
	s.forget = func(rows *chain.List[counted[T]]) {
		for rows.First != nil {
			s.dropOldest(rows)
		}
	}
}

// Left takes a row of that input. A NULL key matches nothing.
func (j *Join[L, R]) Left(key state.Key, row L) { j.left.take(key, row, &j.right) }

// Right is like Left.
func (j *Join[L, R]) Right(key state.Key, row R) { j.right.take(key, row, &j.left) }

func (s *side[T, U]) take(key state.Key, row T, other *side[U, T]) {
	key = key.Copy() // Identify may overwrite it.
	first := other.oldestOf(key)
	if !s.clock.TakesBack {
		s.add(s.keep(key, row), first, other)
	} else if own := s.remove(key, row); own != nil {
		s.undo(own, first, other)
	}
	s.tidy()
	other.tidy()
}

func (s *side[T, U]) add(own *joined[T], partner *joined[U], other *side[U, T]) {
	for ; partner != nil; partner = partner.After {
		if !s.meets(&own.Value.row, &partner.Value.row) {
			continue
		}
		if partner.Value.partners == 0 {
			other.yield(other.Alone, partner, true)
			other.yield(other.Met, partner, false)
		}
		own.Value.partners++
		partner.Value.partners++
		s.pair(&own.Value.row, &partner.Value.row)
	}
	s.yield(s.resultOf(own), own, false)
}

func (s *side[T, U]) undo(own *joined[T], partner *joined[U], other *side[U, T]) {
	for ; partner != nil; partner = partner.After {
		if !s.meets(&own.Value.row, &partner.Value.row) {
			continue
		}
		s.pair(&own.Value.row, &partner.Value.row)
		if partner.Value.partners--; partner.Value.partners == 0 {
			other.yield(other.Met, partner, true)
			other.yield(other.Alone, partner, false)
		}
	}
	s.yield(s.resultOf(own), own, true)
}

func (s *side[T, U]) resultOf(own *joined[T]) func(*T) {
	if own.Value.partners == 0 {
		return s.Alone
	}
	return s.Met
}

func (s *side[T, U]) yield(result func(*T), of *joined[T], takesBack bool) {
	if result != nil {
		before := s.clock.TakesBack
		s.clock.TakesBack = takesBack
		result(&of.Value.row)
		s.clock.TakesBack = before
	}
}

func (s *side[T, U]) oldestOf(key state.Key) *joined[T] {
	id := s.find(key)
	if id == state.None || key.IsNull() {
		return nil
	}
	s.dropOutlived(s.at(id))
	return s.at(id).First
}

func (s *side[T, U]) keep(key state.Key, row T) *joined[T] {
	own := &joined[T]{Value: counted[T]{row: row, arrived: s.clock.Time}}
	if !key.IsNull() || s.Identify != nil {
		rows := s.at(s.open(key))
		s.dropOutlived(rows)
		s.link(rows, own)
	}
	return own
}

// link has the rows of reference data age from when the next with their key comes.
func (s *side[T, U]) link(rows *chain.List[counted[T]], own *joined[T]) {
	for early := rows.Last; s.life > 0 && early != nil && early.Value.arrived == operator.MinTime && own.Value.arrived > operator.MinTime; early = early.Before {
		early.Value.arrived = own.Value.arrived
	}
	rows.Insert(own, rows.Last)
	if s.Identify != nil {
		s.twins.add(s.Identify(&own.Value.row), own)
	}
}

// remove returns nil if there is no such row.
func (s *side[T, U]) remove(key state.Key, row T) *joined[T] {
	id := s.find(key)
	if id == state.None {
		return nil
	}
	rows := s.at(id)
	s.dropOutlived(rows)
	s.sought = row
	own, isThere := s.twins.take(s.Identify(&s.sought), newest)
	if isThere {
		rows.Remove(own)
	}
	if rows.First == nil {
		s.table.Remove(id)
	}
	return own
}

func (s *side[T, U]) dropOutlived(rows *chain.List[counted[T]]) {
	for rows.First != nil && s.hasOutlived(rows.First.Value.arrived) {
		s.dropOldest(rows)
	}
}

func (s *side[T, U]) dropOldest(rows *chain.List[counted[T]]) {
	if s.Identify != nil {
		s.twins.take(s.Identify(&rows.First.Value.row), oldest)
	}
	rows.Remove(rows.First)
}

func (s *side[T, U]) transferRows(c state.Codec, row func(*T, state.Codec)) {
	var all []*joined[T]
	s.transfer(c, func(rows *chain.List[counted[T]], c state.Codec) {
		all = all[:0]
		for own := rows.First; own != nil; own = own.After {
			all = append(all, own)
		}
		state.List(c, &all, func(own **joined[T], c state.Codec) {
			if c.Restores() {
				*own = new(joined[T])
			}
			if c.Int(&(*own).Value.partners); s.life > 0 {
				c.Int(&(*own).Value.arrived)
			}
			if row(&(*own).Value.row, c); c.Restores() {
				s.link(rows, *own)
			}
		})
	})
}

// State takes the methods that transfer a row of each side.
func (j *Join[L, R]) State(left func(*L, state.Codec), right func(*R, state.Codec)) operator.State {
	return func(c state.Codec) {
		j.left.transferRows(c, left)
		j.right.transferRows(c, right)
	}
}
