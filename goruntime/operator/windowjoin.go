package operator

// Side is one input of a [WindowJoin]. The comments of graph.WindowJoin give the rules.
type Side struct {
	Keep
	Triggers, Outer bool
}

// Pairs says how a [WindowJoin] makes an M of a left and a right row. A missing row is a zero L or R.
// The functions report an overflow only if they are told to.
type Pairs[L, R, M any] struct {
	Left, Right Side
	// PerEntry makes the pairs of each row a delivery of their own.
	PerEntry bool
	// Matches is nil if all rows with one key are partners.
	Matches func(left *L, right *R, reports bool) bool
	// Admit fills in a pair and returns its group, unless it fails WHERE.
	Admit func(m *M, left *L, right *R, reports bool) (group Key, ok bool)
}

// WindowJoin pairs the rows of two windows, which it indexes by key. L and R are what it keeps of each.
type WindowJoin[L, R any] struct{ windowJoin }

// NewWindowJoin returns an empty join.
func NewWindowJoin[L, R, M, S, Result any](clock *Clock, pairs Pairs[L, R, M], selects Select[M, S, Result]) *WindowJoin[L, R] {
	j := &WindowJoin[L, R]{windowJoin{
		sides: [2]Side{pairs.Left, pairs.Right}, perEntry: pairs.PerEntry,
		absent: [2]any{new(L), new(R)}, selector: newSelector(selects),
	}}
	j.matches = func(rows [2]any, reports bool) bool {
		return pairs.Matches == nil || pairs.Matches(rows[leftSide].(*L), rows[rightSide].(*R), reports)
	}
	j.newPair = func() any { return new(M) }
	j.admit = func(pair any, rows [2]any, reports bool) (Key, bool) {
		return pairs.Admit(pair.(*M), rows[leftSide].(*L), rows[rightSide].(*R), reports)
	}
	j.init(clock)
	return j
}

// Left takes an event of the left input. A NULL key matches nothing.
func (j *WindowJoin[L, R]) Left(a Arrival, key Key, row *L) { j.arrive(leftSide, a, key, row) }

// Right takes an event of the right input. A NULL key matches nothing.
func (j *WindowJoin[L, R]) Right(a Arrival, key Key, row *R) { j.arrive(rightSide, a, key, row) }

type windowJoin struct {
	sides    [2]Side
	keepers  [2]keeper
	perEntry bool
	buckets  directory[bucket]
	selector selector

	absent  [2]any
	matches func(rows [2]any, reports bool) bool
	newPair func() any
	admit   func(pair any, rows [2]any, reports bool) (Key, bool)
	// pairs is room for the pairs of a delivery.
	pairs []any
}

// bucket lists the rows of each side that have one key, in the order that they entered.
type bucket struct{ first, last [2]*joinedRow }

type joinedRow struct {
	heldRow
	key            Key
	bucket         *bucket
	previous, next *joinedRow
	isPadded       bool
}

func (j *windowJoin) init(clock *Clock) {
	shared := newDeadlines(clock)
	for side := range j.keepers {
		j.keepers[side].init(j.sides[side].Keep, shared, func() { j.deliver(side) })
	}
}

// Unfilled counts the events that wait for a batch.
func (j *windowJoin) Unfilled() int64 {
	return j.keepers[leftSide].unfilled() + j.keepers[rightSide].unfilled()
}

func (j *windowJoin) arrive(side int, a Arrival, key Key, payload any) {
	x := &joinedRow{heldRow: heldRow{payload: payload}, key: key.Copy()}
	x.joined = x
	j.keepers[side].arrive(&x.heldRow, a)
	j.keepers[side].finish()
}

func (j *windowJoin) deliver(side int) {
	for _, m := range j.keepers[side].delivery {
		if m.enters {
			j.link(side, m.joined)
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
		if isSparse(pairs, len(j.pairs)) {
			j.pairs = nil
		}
	}
}

// pair makes the changes for a row that enters or leaves.
func (j *windowJoin) pair(side int, m move) {
	own, x := &j.sides[side], m.joined
	m.silent = m.silent || !own.Triggers
	reports := own.Triggers && m.enters || j.selector.Leaving && !m.silent
	if !reports && (m.enters || !j.selector.aggregates) {
		return
	}
	if x.isPadded {
		j.change(side, move{m.heldRow, false, true}, nil, true, false)
	}
	isAlone := true
	if x.bucket != nil {
		for partner := x.bucket.first[1-side]; partner != nil; partner = partner.next {
			if j.matches(j.rows(side, m.heldRow, partner), reports) {
				isAlone = false
				isLive := x.entered > partner.entered && own.Triggers || x.entered < partner.entered && j.sides[1-side].Triggers
				j.change(side, m, partner, isLive, reports)
			}
		}
	}
	if isAlone && own.Outer {
		x.isPadded = m.enters
		j.change(side, m, nil, m.enters, reports)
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
	number := numbered(m.entered, 0)
	if partner != nil {
		number = numbered(max(m.entered, partner.entered), min(m.entered, partner.entered))
		clock := j.keepers[side].clock
		clock.origin = min(clock.origin, partner.origin)
	}
	s.changes = append(s.changes, change{payload: pair, group: s.use(key), number: number, enters: m.enters, silent: m.silent, counts: isLive})
}

func (j *windowJoin) link(side int, x *joinedRow) {
	if x.key.isNull() {
		return
	}
	b := j.buckets.get(x.key)
	if b == nil {
		b = &bucket{}
		j.buckets.add(x.key, b)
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
		j.buckets.remove(x.key)
	}
}
