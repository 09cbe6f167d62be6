package operator

import (
	"fmt"
	"time"
)

// Keep says which rows a [Window], or a side of a [WindowJoin], holds. It is a graph.Retention without
// its expressions, and that type's comments give the rules.
type Keep struct {
	Kind KeepKind
	// Size counts rows or milliseconds.
	Size int64
	// NewestLeaves and Drains belong to SortedRows.
	NewestLeaves, Drains bool
	// Aligned, Start and Restarts place the boundaries of a TimeBatch, and Schedule those of a CronBatch.
	Aligned, Restarts bool
	Start             int64
	Schedule          *Schedule
	// Eager lets rows enter a batch as they come.
	Eager bool
	// Zone, or else Offset in milliseconds, belongs to SameDay.
	Zone   string
	Offset int64
	// Share belongs to LossyFrequent.
	Share float64
	// Lookback is the most that an Unbounded window is asked to look back.
	Lookback int64
}

// KeepKind says when rows enter and leave.
type KeepKind uint8

// The kinds, which are those of the package graph.
const (
	Unbounded KeepKind = iota
	SlidingRows
	SlidingTime
	SlidingAttribute
	SameDay
	RowsBatch
	TimeBatch
	CronBatch
	AttributeBatch
	SortedRows
	SortedTime
	FirstUnique
	LastUnique
	Frequent
	LossyFrequent
)

// Arrival is what a [Keep] needs to know of a row.
type Arrival struct {
	// Partition tells apart the windows that have their own deliveries, and orders their timers.
	Partition Key
	// At is the row's own time.
	At int64
	// Key identifies the row in the unique and frequent kinds, and ranks it in SortedRows.
	Key Key
}

// endOfInput is when the timers fire that empty a window at the end.
const endOfInput = MaxTime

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
}

// move is one entry of a delivery.
type move struct {
	*heldRow
	enters, silent bool
}

// partition is the window of one key. Its standing has that key and the deadline of its timer.
type partition struct {
	standing
	keeper *keeper
	// held has the rows of the kinds in which they leave in order, and waiting those of the next batch.
	held, waiting queue[*heldRow]
	sorted        ranking[*sortedRow]
	keyed         *keyedRows
	// arrivals counts them all, and boundary is any one of a TimeBatch.
	arrivals, boundary int64
}

// keeper turns arrivals and timers into deliveries.
type keeper struct {
	Keep
	*deadlines
	zone       *time.Location
	partitions directory[partition]
	// current has made the delivery.
	current  *partition
	delivery []move
	deliver  func()
}

// deadlines orders the timers of an operator's partitions.
type deadlines struct {
	clock *Clock
	timer *timer
	due   ranking[*partition]
	// entered counts the rows that have entered.
	entered int64
}

func newDeadlines(clock *Clock) *deadlines {
	d := &deadlines{clock: clock}
	d.timer = clock.newTimer(d.fire)
	return d
}

func (d *deadlines) fire(deadline int64) {
	for d.due.len() > 0 && d.due.first().number == deadline {
		p := d.due.first()
		d.due.remove(p)
		p.keeper.current = p
		p.expire(deadline)
		p.keeper.finish()
	}
	if d.due.len() > 0 {
		d.clock.set(d.timer, d.due.first().number)
	}
}

func (k *keeper) init(keep Keep, d *deadlines, deliver func()) {
	k.Keep, k.deadlines, k.deliver = keep, d, deliver
	k.zone = time.FixedZone("", int(keep.Offset/1000))
	if keep.Zone != "" {
		var err error
		if k.zone, err = time.LoadLocation(keep.Zone); err != nil {
			panic(fmt.Sprintf("operator: the compiler accepted a zone that the program lacks: %v", err))
		}
	}
	d.clock.holders = append(d.clock.holders, k)
}

// arrive makes a row's delivery, which finish hands on.
func (k *keeper) arrive(x *heldRow, a Arrival) {
	p := k.partitions.get(a.Partition)
	if p == nil {
		p = &partition{keeper: k}
		p.key = k.partitions.add(a.Partition, p)
	}
	k.current, x.at, x.origin = p, min(max(a.At, MinTime), MaxTime), k.clock.origin
	p.arrivals++
	switch k.Kind {
	case Unbounded, SlidingRows, SlidingTime, SlidingAttribute, SameDay:
		p.slide(x)
	case RowsBatch, TimeBatch, CronBatch, AttributeBatch:
		p.collect(x)
	case SortedRows, SortedTime:
		p.sort(x, a.Key)
	case FirstUnique, LastUnique, Frequent, LossyFrequent:
		p.keepByKey(x, a.Key)
	}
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
	p, origin := k.current, k.clock.origin
	if p.held.len() > 0 && k.Kind != Unbounded {
		k.clock.origin = min(origin, p.oldest().origin)
	}
	for _, m := range k.delivery {
		k.clock.origin = min(k.clock.origin, m.origin)
	}
	k.deliver()
	k.clock.origin, k.delivery = origin, emptied(k.delivery)
	remembers := k.Kind == LossyFrequent || k.Kind == TimeBatch && !k.Aligned && !k.Restarts
	if p.held.len()+p.waiting.len()+p.sorted.len()+p.keyed.len() == 0 && !remembers {
		k.partitions.remove(p.key)
	}
}

// emptied lets go of what a buffer holds, and of its room if that was hardly used.
func emptied[T any](buffer []T) []T {
	if isSparse(len(buffer), cap(buffer)) {
		return nil
	}
	clear(buffer)
	return buffer[:0]
}

func (k *keeper) keepsAll() bool { return k.Kind == Unbounded || k.Kind == FirstUnique }

// unfilled counts the rows that wait for a batch.
func (k *keeper) unfilled() (rows int64) {
	for p := range k.partitions.all {
		rows += int64(p.waiting.len())
	}
	return rows
}

// oldestOrigin leaves out the kinds whose rows never leave, which would hold an input back for ever.
func (k *keeper) oldestOrigin() int64 {
	oldest := int64(Never)
	if k.keepsAll() {
		return oldest
	}
	for p := range k.partitions.all {
		for _, rows := range []*queue[*heldRow]{&p.held, &p.waiting} {
			for position := rows.head; position < rows.tail; position++ {
				oldest = min(oldest, (*rows.at(position)).origin)
			}
		}
		for _, row := range p.sorted.elements {
			oldest = min(oldest, row.origin)
		}
		oldest = min(oldest, p.keyed.oldestOrigin())
	}
	return oldest
}
