package window

import (
	"slices"

	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// Output says which entries of a delivery make results. It is a graph.Selector without its
// expressions, and that type's comments give the rules.
type Output struct {
	Entering, Leaving bool
	Rows              Yield
	Reads             Moment
	// Sorts is set if results are sorted by the key that comes with each. Limit is 0 for none.
	Sorts bool
	Limit int64
}

// Yield says which of a delivery's candidates make results.
type Yield uint8

// The yields, which are those of the package graph.
const (
	EachEntry Yield = iota
	LastOfGroup
	EachGroup
)

// Moment says when a candidate's aggregates are read.
type Moment uint8

// The moments, which are those of the package graph.
const (
	AtEntry Moment = iota
	AfterDelivery
	BeforeDelivery
	BeforeEntering
)

// Select says what a window computes. M is what it keeps of a row or a pair, S holds the aggregates of a
// group, and R is a result. The zero S stands for no rows.
type Select[M, S, R any] struct {
	Output
	// Add is nil if there are no aggregates, and Remove also if no row ever leaves.
	Add, Remove func(s *S, m *M)
	// Number, unless nil, tells a row where it stands among those that entered, before Add and Remove.
	Number func(m *M, number state.Key)
	// Result fills in a result, if there is to be one, and returns the key that it is sorted by.
	Result func(result *R, group state.Key, s *S, m *M) (order state.Key, ok bool)
	// Identify is nil, or returns the key by which a delivery's repeated results are dropped.
	Identify func(result *R) state.Key
	// Emit hands a result on.
	Emit func(result *R)
}

// query is all that a selector needs to know of a query's types.
type query interface {
	newGroup() *rollingGroup
	apply(c *change)
	// compute keeps the result of a candidate until emit is called with its number.
	compute(c *change, number int) (order state.Key, ok bool)
	identify(number int) state.Key
	emit(number int)
	reserve(results int)
}

// typedQuery implements query.
type typedQuery[M, S, R any] struct {
	Select[M, S, R]
	results []R
}

func (q *typedQuery[M, S, R]) newGroup() *rollingGroup {
	g := &struct {
		rollingGroup
		own S
	}{}
	g.aggregates = &g.own
	return &g.rollingGroup
}

func (q *typedQuery[M, S, R]) apply(c *change) {
	s, m := c.group.aggregates.(*S), c.payload.(*M)
	if q.Number != nil {
		q.Number(m, state.KeyOfCounts(c.later, c.earlier))
	}
	if c.enters {
		q.Add(s, m)
	} else {
		q.Remove(s, m)
	}
}

func (q *typedQuery[M, S, R]) compute(c *change, number int) (state.Key, bool) {
	return q.Result(&q.results[number], c.group.key, c.group.aggregates.(*S), c.payload.(*M))
}

func (q *typedQuery[M, S, R]) identify(number int) state.Key { return q.Identify(&q.results[number]) }

func (q *typedQuery[M, S, R]) emit(number int) { q.Emit(&q.results[number]) }

func (q *typedQuery[M, S, R]) reserve(results int) {
	q.results = slices.Grow(state.Emptied(q.results), results)[:results]
}

// rollingGroup lives for as long as anything uses it.
type rollingGroup struct {
	key state.Key
	// aggregates points to an S.
	aggregates any
	users      int64
	// candidate is the group's number among the candidates of a delivery, counted from 1.
	candidate int
}

// change is an entry as a selector sees it. If it has no group, it is passed over.
type change struct {
	payload any
	group   *rollingGroup
	// later is the number of the row among those that entered. For a pair, earlier is that of the other row.
	later, earlier int64
	// counts is set if the aggregates change.
	enters, silent, counts bool
	// candidate is its number among the delivery's candidates, counted from 1.
	candidate int
}

type candidate struct {
	change, number int
	order          state.Key
	ok             bool
}

// selector turns deliveries into results.
type selector struct {
	Output
	query      query
	aggregates bool
	isDistinct bool
	groups     state.Table[*rollingGroup]
	changes    []change
	candidates []candidate
}

func newSelector[M, S, R any](s Select[M, S, R]) selector {
	return selector{Output: s.Output, query: &typedQuery[M, S, R]{Select: s}, aggregates: s.Add != nil, isDistinct: s.Identify != nil}
}

// combines reports whether a result can depend on the other entries of its delivery.
func (s *selector) combines() bool {
	return s.aggregates || s.Rows != EachEntry || s.isDistinct || s.Sorts || s.Limit > 0
}

func (s *selector) use(key state.Key) *rollingGroup {
	s.groups.ChangeKey(key)
	g := s.groups.Get(key)
	if g == nil {
		g = s.query.newGroup()
		g.key = s.groups.Put(key, g)
	}
	g.users++
	return g
}

func (s *selector) release(g *rollingGroup) {
	if g.users--; g.users == 0 {
		s.groups.Delete(g.key)
	}
}

// deliver hands on the results of the changes, each of which is a user of its group until then.
func (s *selector) deliver() {
	s.choose()
	s.query.reserve(len(s.candidates))
	s.apply()
	results := slices.DeleteFunc(s.candidates, func(c candidate) bool { return !c.ok })
	if s.isDistinct && len(results) > 1 {
		var seen operator.Distinct
		results = slices.DeleteFunc(results, func(c candidate) bool { return !seen.Passes(s.query.identify(c.number)) })
	}
	if s.Sorts {
		slices.SortStableFunc(results, func(a, b candidate) int { return a.order.Compare(b.order) })
	}
	if s.Limit > 0 && int64(len(results)) > s.Limit {
		results = results[:s.Limit]
	}
	for _, result := range results {
		s.query.emit(result.number)
	}
	for i := range s.changes {
		if g := s.changes[i].group; g != nil {
			g.candidate = 0
			s.release(g)
		}
	}
	s.changes, s.candidates = state.Emptied(s.changes), state.Emptied(s.candidates)
}

// choose lists the candidates that are kept, in the order of their results.
func (s *selector) choose() {
	for i := range s.changes {
		switch c := &s.changes[i]; {
		case c.group == nil || c.silent || c.enters && !s.Entering || !c.enters && !s.Leaving:
		case s.Rows != EachEntry && c.group.candidate > 0:
			s.candidates[c.group.candidate-1].change = i
		default:
			s.candidates = append(s.candidates, candidate{change: i})
			c.group.candidate = len(s.candidates)
		}
	}
	if s.Rows == EachGroup {
		slices.SortFunc(s.candidates, func(a, b candidate) int {
			return s.changes[a.change].group.key.Compare(s.changes[b.change].group.key)
		})
	}
	for i := range s.candidates {
		s.candidates[i].number, s.changes[s.candidates[i].change].candidate = i, i+1
	}
}

// apply changes the aggregates, and computes each result at its moment.
func (s *selector) apply() {
	isRead := s.Reads == AtEntry
	for i := range s.changes {
		c := &s.changes[i]
		if !isRead && (s.Reads == BeforeDelivery || s.Reads == BeforeEntering && c.enters) {
			s.compute(s.candidates)
			isRead = true
		}
		if c.group != nil && c.counts && s.aggregates {
			s.count(c)
		}
		if s.Reads == AtEntry && c.candidate > 0 {
			s.compute(s.candidates[c.candidate-1 : c.candidate])
		}
	}
	if !isRead {
		s.compute(s.candidates)
	}
}

// count makes a row a user of its group while it is in the aggregates.
func (s *selector) count(c *change) {
	s.query.apply(c)
	if c.enters {
		c.group.users++
	} else if c.group.users > 1 {
		c.group.users--
	}
}

func (s *selector) compute(candidates []candidate) {
	for i := range candidates {
		c := &candidates[i]
		c.order, c.ok = s.query.compute(&s.changes[c.change], c.number)
	}
}

// transfer takes each group's users, and then what aggregates does with its S.
func (s *selector) transfer(c state.Codec, aggregates payloadType) {
	s.groups.TransferChanges(c, func(c state.Codec, id int32, g **rollingGroup) {
		if c.Restores() {
			*g = s.query.newGroup()
			(*g).key = s.groups.Key(id)
		}
		c.Int(&(*g).users)
		aggregates.transfer((*g).aggregates, c)
	})
}

// payloadType stands for one of a query's structs.
type payloadType struct {
	new      func() any
	transfer func(payload any, c state.Codec)
}

func payload[T any](transfer func(*T, state.Codec)) payloadType {
	return payloadType{func() any { return new(T) }, func(payload any, c state.Codec) { transfer(payload.(*T), c) }}
}
