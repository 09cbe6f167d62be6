package state

import "iter"

// Expiry says how long a [Log] keeps its rows. At most one field is set, and with none it keeps nothing.
type Expiry struct {
	// Milliseconds keeps a row until it is this old.
	Milliseconds int64
	// Rows keeps the last so many, whatever their keys.
	Rows int64
}

// Log keeps rows that go in the order that they came. It needs each row's input events for as long as it
// has the row. The constructors differ in how rows go.
type Log[R any] struct {
	scope   *Scope
	expiry  Expiry
	entries spool[logEntry[R]]
	// keys is nil if rows have none.
	keys *index
	// timers is nil unless rows go by a timer. Their times are then their deadlines.
	timers *Timers
	early  overtakers
	uses   uint
	// changes is nil until a checkpoint saves the rows apart.
	changes *changes
	// found stacks the positions that a search has yet to return, with the oldest on top. current is the
	// last that it returned, and origin that of the event which searches.
	found           []int64
	current, origin int64
}

type logEntry[R any] struct {
	row          R
	time, origin int64
}

// sweepEvery is how many uses of a log there are between two sweeps of the rows that have expired.
const sweepEvery = 64

// NewLog returns a log of keyed rows, which expire unnoticed.
func NewLog[R any](scope *Scope, expiry Expiry) *Log[R] {
	l := NewPlainLog[R](scope, expiry)
	l.keys = new(index)
	return l
}

// NewTimedLog returns a log of keyed rows, which a timer hands to expired after so many milliseconds.
func NewTimedLog[R any](scope *Scope, milliseconds int64, expired func(*R)) *Log[R] {
	l := NewLog[R](scope, Expiry{Milliseconds: milliseconds})
	l.timers = NewTimers(scope, func(deadline int64) { l.expire(deadline, expired) })
	return l
}

// NewDueLog returns a log of keyed rows for AppendUntil, each of which a timer hands to expired at its own deadline.
func NewDueLog[R any](scope *Scope, expired func(*R)) *Log[R] { return NewTimedLog(scope, 1, expired) }

// NewPlainLog returns a log of rows without keys, for Push and Pop. A row that has expired stays until it
// is popped, but no longer needs its input events.
func NewPlainLog[R any](scope *Scope, expiry Expiry) *Log[R] {
	l := &Log[R]{scope: scope, expiry: expiry}
	scope.Hold(l.oldestOrigin)
	return l
}

// Len counts the rows, with some that have expired or been removed.
func (l *Log[R]) Len() int { return l.entries.Len() }

// Oldest yields the first n rows of a plain log, or all if there are fewer.
func (l *Log[R]) Oldest(n int) iter.Seq[*R] {
	return func(yield func(*R) bool) {
		ring, end := l.entries.ring, min(l.entries.head+int64(n), l.entries.tail)
		for position := l.entries.head; position < end && yield(&ring[position&int64(len(ring)-1)].row); {
			position++
		}
	}
}

// Append adds a row of the present event. Its text must be fit to be kept.
func (l *Log[R]) Append(key Key, row R) {
	time := l.scope.Time
	if l.timers != nil {
		time += l.expiry.Milliseconds
		l.timers.Wake(time)
	}
	l.keys.add(key)
	// A whole entry would be built on the stack first, and its copy would wait for that.
	e := l.entries.add()
	e.row, e.time, e.origin = row, time, l.scope.Origin
	l.use()
}

// AppendUntil is Append for a log whose rows have deadlines of their own. One may be Never.
func (l *Log[R]) AppendUntil(key Key, deadline int64, row R) {
	l.timers.Wake(deadline)
	l.early.note(deadline, l.entries.tail)
	l.keys.add(key)
	*l.entries.add() = logEntry[R]{row, deadline, l.scope.Origin}
}

// Push adds a row of the present event to a plain log, and returns it. All of it must be filled in.
// So that it can be inlined, it leaves room to its caller: IsMisfit must be false.
func (l *Log[R]) Push(time int64) *R {
	q := &l.entries
	e := &q.ring[q.tail&int64(len(q.ring)-1)]
	e.time, e.origin = time, l.scope.Origin
	q.tail++
	return &e.row
}

// Pop takes the oldest row out of a plain log if its time is at most the given one, and otherwise returns
// nil. The row is good until the next Push or Refit.
func (l *Log[R]) Pop(time int64) *R {
	q := &l.entries
	if q.head == q.tail {
		return nil
	}
	e := &q.ring[q.head&int64(len(q.ring)-1)]
	if e.time > time {
		return nil
	}
	q.head++
	return &e.row
}

// IsMisfit reports whether a plain log has no room for another row, or far too much. A row that has been popped
// takes room while a checkpoint lacks it.
func (l *Log[R]) IsMisfit() bool {
	used, room := int(l.entries.tail-l.entries.head), len(l.entries.ring)
	return used == room || IsSparse(used, room) || l.changes.owesBelow(l.entries.head)
}

// Refit makes IsMisfit false.
func (l *Log[R]) Refit() {
	l.changes.release(l.entries.head)
	if l.entries.dropBefore(l.entries.head); l.entries.isFull() {
		l.entries.grow()
	}
}

// Has reports whether there is a row with a key. NULL is a key like any other.
func (l *Log[R]) Has(key Key) bool {
	l.sweep()
	l.found = l.keys.find(key, l.found)
	has := len(l.found) > 0
	l.found = l.found[:0]
	return has
}

// First starts a search, and returns the oldest row with a key, or nil. NULL matches nothing. Next must
// be called until there is no more, since meanwhile the scope's Origin takes in that of each row.
func (l *Log[R]) First(key Key) *R {
	if l.use(); key.IsNull() {
		return nil
	}
	if l.found = l.keys.find(key, l.found); len(l.found) == 0 {
		return nil
	}
	if l.hasExpired(l.found[len(l.found)-1]) {
		l.skipExpired()
	}
	l.origin = l.scope.Origin
	return l.Next()
}

func (l *Log[R]) skipExpired() {
	for len(l.found) > 0 && l.hasExpired(l.found[len(l.found)-1]) {
		l.found = l.found[:len(l.found)-1]
	}
	l.sweep()
}

// Next returns the next row of a search, or nil.
func (l *Log[R]) Next() *R {
	top := len(l.found) - 1
	if top < 0 {
		l.scope.Origin = l.origin
		return nil
	}
	l.current, l.found = l.found[top], l.found[:top]
	e := l.entries.at(l.current)
	l.scope.Origin = min(l.origin, e.origin)
	return &e.row
}

// Stop ends a search before Next has returned nil.
func (l *Log[R]) Stop() { l.found, l.scope.Origin = l.found[:0], l.origin }

// Remove takes out the row that a search has returned last.
func (l *Log[R]) Remove() { l.remove(l.current) }

// Change comes before a change to the row that a search has returned last.
func (l *Log[R]) Change() { l.change(l.current) }

func (l *Log[R]) change(position int64) {
	if l.changes != nil {
		l.changes.note(position)
	}
}

// IsBeingSaved reports whether a checkpoint still lacks some rows.
func (l *Log[R]) IsBeingSaved() bool { return l.changes.owes() }

// ChangeAll comes before changes to any rows, while the log is not being saved.
func (l *Log[R]) ChangeAll() { l.changes.noteAll() }

func (l *Log[R]) remove(position int64) {
	l.change(position)
	e := l.entries.at(position)
	*e = logEntry[R]{time: e.time, origin: Never}
	l.keys.links.at(position).key = vacant
}

func (l *Log[R]) hasExpired(position int64) bool {
	switch {
	case l.timers != nil:
		return false
	case l.expiry.Milliseconds > 0:
		return l.entries.at(position).time <= l.scope.Time-l.expiry.Milliseconds
	default:
		return l.keys != nil && l.entries.tail-position > l.expiry.Rows
	}
}

func (l *Log[R]) firstLive() int64 {
	position := l.entries.head
	for position < l.entries.tail && l.hasExpired(position) {
		position++
	}
	return position
}

func (l *Log[R]) use() {
	if l.uses++; l.uses%sweepEvery == 0 {
		l.sweep()
	}
}

func (l *Log[R]) sweep() {
	if position := l.firstLive(); position > l.entries.head && l.keys != nil {
		l.dropBefore(position)
	}
}

func (l *Log[R]) dropBefore(position int64) {
	l.changes.release(position)
	l.entries.dropBefore(position)
	l.keys.dropBefore(position)
	if len(l.found) == 0 && IsSparse(l.Len(), cap(l.found)) {
		l.found = nil
	}
}

func (l *Log[R]) expire(deadline int64, expired func(*R)) {
	q, origin := &l.entries, l.scope.Origin
	position := q.head
	for ; position < q.tail; position++ {
		if l.keys.isRemoved(position) {
			continue
		}
		e := q.at(position)
		if e.time > deadline {
			l.timers.Wake(e.time)
			break
		}
		l.scope.Origin = e.origin
		expired(&e.row)
	}
	for l.early.next() <= deadline {
		if early := l.early.pop(); early >= position && !l.keys.isRemoved(early) {
			l.scope.Origin = q.at(early).origin
			expired(&q.at(early).row)
			l.remove(early)
		}
	}
	l.timers.Wake(l.early.next())
	l.scope.Origin = origin
	l.dropBefore(position)
}

func (l *Log[R]) oldestOrigin() int64 {
	l.sweep()
	oldest := int64(Never)
	for position := l.firstLive(); position < l.entries.tail; position++ {
		oldest = min(oldest, l.entries.at(position).origin)
	}
	return oldest
}

// Transfer takes the rows, oldest first. Each follows its key if it has one, and its time unless it is
// keyed and expires by count. A checkpoint saves them apart, later, and then again only those that have changed.
func (l *Log[R]) Transfer(c Codec, row func(*R, Codec)) {
	var times Series
	transfer := func(c Codec, key *Key, e *logEntry[R]) {
		if l.keys != nil {
			key.Transfer(c)
		}
		if l.keys == nil || l.expiry.Milliseconds > 0 {
			times.Transfer(c, &e.time)
		}
		row(&e.row, c)
	}
	var key Key
	if c.version(logs); c.Restores() {
		for range c.R.eachEntry {
			var e logEntry[R]
			transfer(c, &key, &e)
			l.Restore(key, e.time, e.row)
		}
		return
	}
	save := func(c Codec, position int64) {
		if l.keys != nil {
			if key = l.keys.key(position); key.packed == vacant {
				return
			}
		}
		transfer(c, &key, l.entries.at(position))
	}
	if l.sweep(); c.W.saver != nil {
		l.changes = c.W.cut(l.changes, l.entries.head, l.entries.tail, l.Len(), save)
		return
	}
	count := 0
	for range l.positions {
		count++
	}
	c.W.Count(count)
	for position := range l.positions {
		save(c, position)
	}
}

// positions leaves out the rows that have been removed.
func (l *Log[R]) positions(yield func(int64) bool) {
	for position := l.entries.head; position < l.entries.tail; position++ {
		if (l.keys == nil || !l.keys.isRemoved(position)) && !yield(position) {
			return
		}
	}
}

// Restore adds a row that a checkpoint had.
func (l *Log[R]) Restore(key Key, time int64, row R) {
	if l.keys == nil {
		l.entries.Push(logEntry[R]{row, time, Never})
		return
	}
	if l.keys.add(key); l.timers != nil {
		l.timers.Wake(time)
		l.early.note(time, l.entries.tail)
	}
	*l.entries.add() = logEntry[R]{row, time, Never}
}
