package window

import (
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// Retention says which rows a [Window], or a side of a [Join], holds: a pointer to a [Sliding], a [Batch],
// a [Sorted] or a [Keyed]. They are a graph.Retention without its expressions, and that type has the rules.
type Retention interface {
	newPartition() partition
	// keepsAll reports whether no row ever leaves.
	keepsAll() bool
}

// Measure says what the Size of a retention counts.
type Measure uint8

// The measures. Unbounded and ByDay have no size, and belong to [Sliding].
const (
	Unbounded Measure = iota
	ByRows
	// ByTime counts milliseconds of stream time, and ByAttribute those of the rows' own times.
	ByTime
	ByAttribute
	ByDay
)

// Arrival is what a [Retention] needs to know of a row.
type Arrival struct {
	// Partition tells apart the windows that have their own deliveries, and orders their timers.
	Partition state.Key
	// At is the row's own time.
	At int64
	// Key identifies the row in a Keyed, ranks it in a Sorted, and otherwise says which rows it looks back at.
	Key state.Key
}

// heldRow is a row from its arrival until it has left.
type heldRow struct {
	// payload points to what the query keeps of the row.
	payload    any
	at, origin int64
	// entered numbers the rows in the order that they enter.
	entered int64
	// group is set in a Window if the row was admitted, and joined in a join.
	group  *rollingGroup
	joined *joinedRow
	// trail is set while later rows can find it by key.
	trail *trail
}

// move is one entry of a delivery.
type move struct {
	*heldRow
	enters, silent bool
}

// partition is the window of one key. It makes deliveries by its keeper's enter and leave.
type partition interface {
	common() *anyPartition
	// arrive reports whether the row has entered or may yet.
	arrive(x *heldRow, key state.Key) bool
	// expire makes the delivery of a timer, and sets the next.
	expire(deadline int64)
	// isIdle reports whether there is nothing to remember.
	isIdle() bool
	rows(yield func(*heldRow) bool)
	// origin is that of the oldest row which the aggregates cover, if that is known.
	origin() int64
	// earlier returns the row that came so many places before the latest, or nil.
	earlier(distance int64) *heldRow
	// unfilled counts the rows that wait for a batch.
	unfilled() int64
	// transfer takes four lists of rows, of which each retention uses one or two: held, waiting, sorted and keyed.
	transfer(c *rowCodec)
}

// anyPartition is what all partitions have, and what they do unless they say otherwise.
type anyPartition struct {
	// timer also has the partition's key.
	timer  state.Timer
	keeper *keeper
	// arrivals counts them all, and boundary is any one of a Batch by time.
	arrivals, boundary int64
}

func (p *anyPartition) common() *anyPartition   { return p }
func (p *anyPartition) expire(int64)            {}
func (p *anyPartition) origin() int64           { return state.Never }
func (p *anyPartition) earlier(int64) *heldRow  { return nil }
func (p *anyPartition) unfilled() int64         { return 0 }
func (p *anyPartition) now() int64              { return p.keeper.clock.Time }
func (p *anyPartition) setTimer(deadline int64) { p.keeper.timers.Set(&p.timer, deadline) }

func (p *anyPartition) setTimerForEnd() { p.setTimer(p.keeper.endOfInput()) }

// Expire takes the partition's timer.
func (p *anyPartition) Expire(deadline int64) {
	k := p.keeper
	k.partitions.ChangeKey(p.timer.Key)
	k.current = k.partitions.Get(p.timer.Key)
	k.current.expire(deadline)
	k.finish()
}

// keeper turns arrivals and timers into deliveries.
type keeper struct {
	*timeline
	retention  Retention
	partitions state.Table[partition]
	// current has made the delivery.
	current  partition
	delivery []move
	deliver  func()
}

// timeline orders the timers and the rows of an operator's keepers.
type timeline struct {
	clock  *operator.Clock
	timers *state.Timers
	// entered counts the rows that have entered.
	entered int64
}

// newTimeline takes what state.NewTimers does.
func newTimeline(clock *operator.Clock, wake func(deadline int64)) *timeline {
	return &timeline{clock: clock, timers: state.NewTimers(&clock.Scope, wake)}
}

// endOfInput returns a deadline beyond every input event.
func (t *timeline) endOfInput() int64 { return max(operator.MaxTime, t.clock.Time+1) }

func (k *keeper) init(retention Retention, t *timeline, deliver func()) {
	k.retention, k.timeline, k.deliver = retention, t, deliver
	// Rows that never leave would hold an input back for ever.
	if !retention.keepsAll() {
		k.partitions.Hold(&t.clock.Scope, func(p partition) int64 {
			return state.Oldest(p.rows, func(row *heldRow) int64 { return row.origin })
		})
	}
}

// open makes the partition of a key that has been inserted.
func (k *keeper) open(id int32) {
	p := k.retention.newPartition()
	common := p.common()
	common.keeper, common.timer.Key, common.timer.Owner = k, k.partitions.Key(id), common
	*k.partitions.At(id) = p
}

// arrive makes a row's delivery, which finish hands on. It reports whether the row has entered or may yet.
func (k *keeper) arrive(x *heldRow, a Arrival) bool {
	id := k.partitions.Find(a.Partition)
	if id == state.None {
		id = k.partitions.Insert(a.Partition, nil)
		k.open(id)
	}
	k.partitions.Change(id)
	k.current, x.at, x.origin = *k.partitions.At(id), min(max(a.At, operator.MinTime), operator.MaxTime), k.clock.Origin
	k.current.common().arrivals++
	return k.current.arrive(x, a.Key)
}

func (k *keeper) enter(row *heldRow, silent bool) {
	k.entered++
	row.entered = k.entered
	k.delivery = append(k.delivery, move{row, true, silent})
}

func (k *keeper) leave(row *heldRow, silent bool) {
	k.delivery = append(k.delivery, move{row, false, silent})
}

// finish hands the delivery on, and forgets a partition that has nothing to remember.
func (k *keeper) finish() {
	p, origin := k.current, k.clock.Origin
	k.clock.Origin = min(origin, p.origin())
	for _, m := range k.delivery {
		k.clock.Origin = min(k.clock.Origin, m.origin)
	}
	k.deliver()
	k.clock.Origin, k.delivery = origin, state.Emptied(k.delivery)
	if p.isIdle() {
		k.partitions.Delete(p.common().timer.Key)
	}
}

func (k *keeper) unfilled() (rows int64) {
	for p := range k.partitions.Values {
		rows += p.unfilled()
	}
	return rows
}

func (k *keeper) transfer(c *rowCodec) {
	if s, slides := k.retention.(*Sliding); slides && s.By == Unbounded && s.Lookback == 0 {
		c.skip(1) // Nothing looks back at its rows, whose text has not been copied.
		return
	}
	transfer := func(id int32, p *partition) {
		if c.Restores() {
			k.open(id)
		}
		common := (*p).common()
		c.Int(&common.arrivals)
		c.Int(&common.boundary)
		k.timers.TransferTimer(c.Codec, &common.timer)
		(*p).transfer(c)
	}
	if !c.isApart {
		k.partitions.Transfer(c.Codec, transfer)
		return
	}
	k.partitions.TransferChanges(c.Codec, func(entry state.Codec, id int32, p *partition) {
		c.Codec = entry
		transfer(id, p)
	})
}

// rowCodec transfers the rows of one keeper.
type rowCodec struct {
	state.Codec
	// isApart is set if a row changes only with its own partition, so that each can be saved by itself.
	isApart bool
	// rest takes what a row has ahead of its place and its number. To restore one, it makes it.
	rest            func(state.Codec, *heldRow) *heldRow
	places, numbers state.Series
}

func (c *rowCodec) row(row **heldRow) {
	*row = c.rest(c.Codec, *row)
	c.places.Transfer(c.Codec, &(*row).at)
	c.numbers.Transfer(c.Codec, &(*row).entered)
}

// skip passes over lists that a retention does not use.
func (c *rowCodec) skip(lists int) {
	for range lists {
		c.Uint(new(uint64))
	}
}
