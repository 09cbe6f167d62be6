package operator

// DistinctOn remembers the keys that have passed, each for the same length of time.
type DistinctOn struct {
	clock  *Clock
	within int64
	timer  *timer
	keys   table[struct{}]
	passed queue[passedKey]
}

type passedKey struct {
	until, origin int64
	id            int32
}

// NewDistinctOn returns a DistinctOn that has seen no key. The duration is in milliseconds.
func NewDistinctOn(clock *Clock, within int64) *DistinctOn {
	d := &DistinctOn{clock: clock, within: within}
	d.timer = clock.newTimer(d.forget)
	clock.holders = append(clock.holders, d)
	return d
}

// Passes reports whether the present event is the first with its key for long enough.
func (d *DistinctOn) Passes(key Key) bool {
	if d.keys.find(key) != none {
		return false
	}
	until := d.clock.now + d.within
	d.passed.push(passedKey{until, d.clock.origin, d.keys.insert(key, struct{}{})})
	d.clock.set(d.timer, until)
	return true
}

func (d *DistinctOn) forget(now int64) {
	q := &d.passed
	next := q.head
	for ; next < q.tail && q.at(next).until <= now; next++ {
		d.keys.remove(q.at(next).id)
	}
	q.dropBefore(next)
	if d.keys.sparse() {
		renumbered := d.keys.compact()
		for position := q.head; position < q.tail; position++ {
			renumber(renumbered, &q.at(position).id)
		}
	}
	if q.len() > 0 {
		d.clock.set(d.timer, q.at(q.head).until)
	}
}

func (d *DistinctOn) oldestOrigin() int64 {
	oldest := int64(Never)
	for position := d.passed.head; position < d.passed.tail; position++ {
		oldest = min(oldest, d.passed.at(position).origin)
	}
	return oldest
}
