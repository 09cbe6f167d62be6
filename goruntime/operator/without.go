package operator

// Without hands on each row after a wait, unless it is cancelled first. Rows wait in a queue, since all
// wait equally long, and those of one key are chained through it.
type Without[R any] struct {
	rowKeeper
	within  int64
	emit    func(*R)
	timer   *timer
	waiting queue[waitingRow[R]]
	chains  table[waitingChain]
}

type waitingRow[R any] struct {
	row         R
	due, origin int64
	// next is the position of the next row of the chain, and chain is none for a NULL key.
	next      int64
	chain     int32
	cancelled bool
}

// waitingChain has the positions of a key's oldest and newest rows that are not cancelled.
type waitingChain struct{ first, last int64 }

// NewWithout returns an empty Without. The wait is in milliseconds.
func NewWithout[R any](clock *Clock, within int64, emit func(*R)) *Without[R] {
	w := &Without[R]{rowKeeper: rowKeeper{clock: clock}, within: within, emit: emit}
	w.timer = clock.newTimer(w.fire)
	clock.holders = append(clock.holders, w)
	return w
}

// Wait starts the wait of a row. Nothing cancels one whose key is NULL.
func (w *Without[R]) Wait(key Key, row R) {
	w.enqueue(key, &waitingRow[R]{row: row, due: w.clock.now + w.within, origin: w.clock.origin})
}

func (w *Without[R]) enqueue(key Key, e *waitingRow[R]) {
	id := int32(none)
	if !key.isNull() {
		if id = w.chains.find(key); id == none {
			id = w.chains.insert(key, waitingChain{none, none})
		}
	}
	e.chain = id
	position := w.waiting.push(*e)
	if id != none {
		w.link(w.chains.at(id), position)
	}
	w.clock.set(w.timer, e.due)
}

func (w *Without[R]) link(chain *waitingChain, position int64) {
	if chain.first == none {
		chain.first = position
	} else {
		w.waiting.at(chain.last).next = position
	}
	chain.last, w.waiting.at(position).next = position, none
}

// Cancel drops the rows with a key that meet a condition, or all of them if that is nil.
func (w *Without[R]) Cancel(key Key, meets func(*R) bool) {
	id := w.chains.find(key)
	if id == none {
		return
	}
	left := waitingChain{none, none}
	for position := w.chains.at(id).first; position != none; {
		e := w.waiting.at(position)
		next := e.next
		if meets == nil || meets(&e.row) {
			*e = waitingRow[R]{due: e.due, origin: Never, chain: none, cancelled: true}
		} else {
			w.link(&left, position)
		}
		position = next
	}
	if *w.chains.at(id) = left; left.first == none {
		w.chains.remove(id)
	}
}

func (w *Without[R]) fire(now int64) {
	q, origin := &w.waiting, w.clock.origin
	next := q.head
	for ; next < q.tail && (q.at(next).due <= now || q.at(next).cancelled); next++ {
		if e := q.at(next); !e.cancelled {
			w.unlinkOldest(e)
			w.clock.origin = e.origin
			w.emit(&e.row)
		}
	}
	w.clock.origin = origin
	q.dropBefore(next)
	if w.chains.sparse() {
		renumbered := w.chains.compact()
		for position := q.head; position < q.tail; position++ {
			renumber(renumbered, &q.at(position).chain)
		}
	}
	if q.len() > 0 {
		w.clock.set(w.timer, q.at(q.head).due)
	}
}

func (w *Without[R]) unlinkOldest(e *waitingRow[R]) {
	switch {
	case e.chain == none:
	case e.next == none:
		w.chains.remove(e.chain)
	default:
		w.chains.at(e.chain).first = e.next
	}
}

func (w *Without[R]) oldestOrigin() int64 {
	oldest := int64(Never)
	for position := w.waiting.head; position < w.waiting.tail; position++ {
		oldest = min(oldest, w.waiting.at(position).origin)
	}
	return oldest
}
