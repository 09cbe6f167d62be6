package window

import (
	"cmp"
	"slices"

	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// Side is one input of a [Join]. The comments of graph.WindowJoin give the rules.
type Side struct {
	Retention              Retention
	Triggers, Outer, Waits bool
}

// Pairs says how a [Join] makes an M of a left and a right row. A missing row is a zero L or R.
// The functions report an overflow only if they are told to.
type Pairs[L, R, M any] struct {
	Left, Right Side
	// PerEntry makes the pairs of each row a delivery of their own.
	PerEntry bool
	// Totals keeps each pair in the aggregates for ever.
	Totals bool
	// Matches is nil if all rows with one key are partners.
	Matches func(left *L, right *R, reports bool) bool
	// Admit fills in a pair and returns its group, unless it fails WHERE.
	Admit func(m *M, left *L, right *R, reports bool) (group state.Key, ok bool)
}

// Join pairs the rows of two windows, which it indexes by key. L and R are what it keeps of each.
type Join[L, R any] struct{ windowJoin }

// NewJoin returns an empty join.
func NewJoin[L, R, M, S, Result any](clock *operator.Clock, pairs Pairs[L, R, M], selects Select[M, S, Result]) *Join[L, R] {
	j := &Join[L, R]{windowJoin{
		sides: [2]Side{pairs.Left, pairs.Right}, perEntry: pairs.PerEntry, totals: pairs.Totals,
		absent: [2]any{new(L), new(R)}, selector: newSelector(selects),
	}}
	j.matches = func(rows [2]any, reports bool) bool {
		return pairs.Matches == nil || pairs.Matches(rows[leftSide].(*L), rows[rightSide].(*R), reports)
	}
	j.newPair = func() any { return new(M) }
	j.admit = func(pair any, rows [2]any, reports bool) (state.Key, bool) {
		return pairs.Admit(pair.(*M), rows[leftSide].(*L), rows[rightSide].(*R), reports)
	}
	j.init(clock)
	return j
}

// Left takes an event of the left input. A NULL key matches nothing.
func (j *Join[L, R]) Left(a Arrival, key state.Key, row *L) { j.arrive(leftSide, a, key, row) }

// Right takes an event of the right input. A NULL key matches nothing.
func (j *Join[L, R]) Right(a Arrival, key state.Key, row *R) { j.arrive(rightSide, a, key, row) }

// JoinState is like [State]. Each side has its partitions, and if no row ever leaves it, then the rows of
// each key. A row has its key and its padding.
func JoinState[L, R, S any](j *Join[L, R], left func(*L, state.Codec), right func(*R, state.Codec), group func(*S, state.Codec)) operator.State {
	return func(c state.Codec) {
		j.selector.transfer(c, payload(group))
		c.Int(&j.keepers[leftSide].entered)
		j.transferSide(c, leftSide, payload(left))
		j.transferSide(c, rightSide, payload(right))
	}
}

const (
	leftSide = iota
	rightSide
)

type windowJoin struct {
	sides    [2]Side
	keepers  [2]keeper
	perEntry bool
	totals   bool
	// end is the deadline for the rows that never leave, or Never.
	end      int64
	buckets  state.Table[*bucket]
	selector selector

	absent  [2]any
	matches func(rows [2]any, reports bool) bool
	newPair func() any
	admit   func(pair any, rows [2]any, reports bool) (state.Key, bool)
	// pairs is room for the pairs of a delivery.
	pairs []any
}

// bucket lists the rows of each side that have one key, in the order that they entered.
type bucket struct{ first, last [2]*joinedRow }

type joinedRow struct {
	heldRow
	key            state.Key
	bucket         *bucket
	previous, next *joinedRow
	padding        padding
}

func (j *windowJoin) init(clock *operator.Clock) {
	shared := newTimeline(clock, j.wake)
	for side := range j.keepers {
		j.keepers[side].init(j.sides[side].Retention, shared, func() { j.deliver(side) })
	}
	j.end = state.Never
	j.awaitEnd()
}

// Unfilled counts the events that wait for a batch.
func (j *windowJoin) Unfilled() int64 {
	return j.keepers[leftSide].unfilled() + j.keepers[rightSide].unfilled()
}

func (j *windowJoin) arrive(side int, a Arrival, key state.Key, payload any) {
	x := &joinedRow{heldRow: heldRow{payload: payload}, key: key.Copy()}
	x.joined = x
	j.awaitEnd()
	j.keepers[side].arrive(&x.heldRow, a)
	j.keepers[side].finish()
}

func (j *windowJoin) deliver(side int) {
	mustPad := j.padsAhead(side)
	for _, m := range j.keepers[side].delivery {
		if m.enters {
			j.link(side, m.joined)
		} else if mustPad {
			mustPad = false
			j.padLeaving(side)
		}
		j.pair(side, m)
		if !m.enters {
			j.unlink(side, m.joined)
		}
		if j.perEntry {
			j.flush()
		}
	}
	j.flush()
}

func (j *windowJoin) flush() {
	if pairs := len(j.selector.changes); pairs > 0 {
		j.selector.deliver()
		if state.IsSparse(pairs, len(j.pairs)) {
			j.pairs = nil
		}
	}
}

// pair makes the changes for a row that enters or leaves.
func (j *windowJoin) pair(side int, m move) {
	own, x := &j.sides[side], m.joined
	m.silent = m.silent || !own.Triggers
	reports := own.Triggers && m.enters || j.selector.Leaving && !m.silent
	if m.enters && own.Waits {
		x.padding = owed
	}
	if !reports && (m.enters || !j.selector.aggregates || j.totals) {
		return
	}
	if x.padding == live {
		j.change(side, move{m.heldRow, false, true}, nil, true, false)
	}
	isAlone := true
	if !x.key.IsNull() {
		for partner := x.bucket.first[1-side]; partner != nil; partner = partner.next {
			if j.matches(j.rows(side, m.heldRow, partner), reports) {
				if isAlone = false; m.enters {
					x.match()
					partner.match()
				}
				isLive := x.entered > partner.entered && own.Triggers || x.entered < partner.entered && j.sides[1-side].Triggers
				j.change(side, m, partner, isLive, reports)
			}
		}
	}
	switch {
	case !isAlone || !own.Outer || m.enters && own.Waits:
	case m.enters:
		x.padding = live
		j.change(side, m, nil, true, reports)
	case !own.Waits || x.padding != unpadded:
		j.change(side, m, nil, false, reports)
	}
}

func (j *windowJoin) rows(side int, row *heldRow, partner *joinedRow) [2]any {
	rows := j.absent
	if rows[side] = row.payload; partner != nil {
		rows[1-side] = partner.payload
	}
	return rows
}

func (j *windowJoin) change(side int, m move, partner *joinedRow, isLive, reports bool) {
	s := &j.selector
	if len(j.pairs) == len(s.changes) {
		j.pairs = append(j.pairs, j.newPair())
	}
	pair := j.pairs[len(s.changes)]
	key, ok := j.admit(pair, j.rows(side, m.heldRow, partner), reports)
	if !ok {
		return
	}
	later, earlier := m.entered, int64(0)
	if partner != nil {
		later, earlier = max(m.entered, partner.entered), min(m.entered, partner.entered)
		clock := j.keepers[side].clock
		clock.Origin = min(clock.Origin, partner.origin)
	}
	s.changes = append(s.changes, change{
		payload: pair, group: s.use(key), later: later, earlier: earlier, enters: m.enters, silent: m.silent, counts: isLive,
	})
}

// link lists a row that can have no partner only if the end of the input must find it.
func (j *windowJoin) link(side int, x *joinedRow) {
	if x.key.IsNull() && !j.sides[side].Waits {
		return
	}
	b := j.buckets.Get(x.key)
	if b == nil {
		b = &bucket{}
		j.buckets.Insert(x.key, b)
	}
	if x.previous = b.last[side]; x.previous == nil {
		b.first[side] = x
	} else {
		x.previous.next = x
	}
	x.bucket, b.last[side] = b, x
}

func (j *windowJoin) unlink(side int, x *joinedRow) {
	b := x.bucket
	if b == nil {
		return
	}
	if x.previous == nil {
		b.first[side] = x.next
	} else {
		x.previous.next = x.next
	}
	if x.next == nil {
		b.last[side] = x.previous
	} else {
		x.next.previous = x.previous
	}
	if *b == (bucket{}) {
		j.buckets.Delete(x.key)
	}
}

func (j *windowJoin) transferSide(c state.Codec, side int, kept payloadType) {
	var restored []*joinedRow
	rows := &rowCodec{Codec: c, rest: func(c state.Codec, row *heldRow) *heldRow {
		if c.Restores() {
			x := &joinedRow{heldRow: heldRow{payload: kept.new(), origin: state.Never}}
			x.joined, row, restored = x, &x.heldRow, append(restored, x)
		}
		row.joined.key.Transfer(c)
		row.joined.padding.transfer(c)
		kept.transfer(row.payload, c)
		return row
	}}
	j.keepers[side].transfer(rows)
	var lasting []*heldRow
	if j.sides[side].Retention.keepsAll() {
		for b := range j.buckets.Values {
			for x := b.first[side]; x != nil; x = x.next {
				lasting = append(lasting, &x.heldRow)
			}
		}
	}
	state.List(c, &lasting, func(row **heldRow, _ state.Codec) { rows.row(row) })
	slices.SortFunc(restored, func(a, b *joinedRow) int { return cmp.Compare(a.entered, b.entered) })
	for _, x := range restored {
		if x.entered > 0 {
			j.link(side, x)
		}
	}
}
