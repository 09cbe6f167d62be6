package operator

import "time"

// sortedRow is a row of a sorted kind.
type sortedRow struct {
	standing
	*heldRow
}

func (p *partition) oldest() *heldRow { return *p.held.at(p.held.head) }

func (p *partition) dropOldest() {
	p.keeper.leave(p.oldest(), false)
	p.held.dropBefore(p.held.head + 1)
}

func (p *partition) dropUpTo(at int64) {
	for p.held.len() > 0 && p.oldest().at <= at {
		p.dropOldest()
	}
}

func (p *partition) setTimer(deadline int64) {
	if k := p.keeper; deadline != Never && (p.position == 0 || p.number != deadline) {
		p.number = deadline
		k.due.put(p)
		k.clock.set(k.timer, deadline)
	}
}

func (p *partition) setTimerForEnd() { p.setTimer(max(endOfInput, p.keeper.clock.now+1)) }

func (p *partition) slide(x *heldRow) {
	k := p.keeper
	switch k.Kind {
	case SlidingRows:
		x.at = p.arrivals
		p.dropUpTo(x.at - k.Size)
	case SlidingTime:
		if x.at = k.clock.now; p.held.len() == 0 {
			p.setTimer(x.at + k.Size)
		}
	case SlidingAttribute:
		p.dropUpTo(x.at - k.Size)
	case SameDay:
		_, offset := time.UnixMilli(x.at).In(k.zone).Zone()
		x.at = floorDiv(x.at+int64(offset)*1000, millisecondsPerDay)
		p.dropUpTo(x.at - 1)
	default:
		p.held.dropBefore(p.held.tail - k.Lookback)
	}
	p.held.push(x)
	k.enter(x, false)
	if k.Kind == SlidingRows && k.Size == 0 {
		p.dropOldest()
	}
}

func (p *partition) collect(x *heldRow) {
	k := p.keeper
	switch {
	case k.Kind == AttributeBatch:
		if p.waiting.len() > 0 && x.at >= (*p.waiting.at(p.waiting.head)).at+k.Size {
			p.turnOver()
		}
		p.setTimerForEnd()
	case k.Kind != RowsBatch && p.held.len()+p.waiting.len() == 0:
		if k.Aligned {
			p.boundary = k.Start
		} else if p.arrivals == 1 {
			p.boundary = k.clock.now
		}
		p.setTimer(p.boundaryAfter(k.clock.now))
	}
	if k.Eager {
		if k.Kind == RowsBatch && int64(p.held.len()) == k.Size {
			p.turnOver()
		}
		p.held.push(x)
		k.enter(x, false)
		return
	}
	p.waiting.push(x)
	if k.Kind == RowsBatch && int64(p.waiting.len()) == k.Size {
		p.turnOver()
	}
}

func (p *partition) boundaryAfter(t int64) int64 {
	k := p.keeper
	if k.Kind == CronBatch {
		return k.Schedule.after(t)
	}
	return p.boundary + (floorDiv(t-p.boundary, k.Size)+1)*k.Size
}

func (p *partition) turnOver() {
	p.dropUpTo(Never)
	p.held, p.waiting = p.waiting, p.held
	for position := p.held.head; position < p.held.tail; position++ {
		p.keeper.enter(*p.held.at(position), false)
	}
}

func (p *partition) sort(x *heldRow, key Key) {
	k := p.keeper
	k.enter(x, false)
	if k.Kind == SortedTime && x.at <= k.clock.now-k.Size {
		k.leave(x, false)
		return
	}
	p.rank(x, key)
	if k.Kind == SortedRows && int64(p.sorted.len()) > k.Size {
		p.dropFirst()
	}
	p.setTimerForSorted()
}

func (p *partition) rank(x *heldRow, key Key) {
	row := &sortedRow{standing{number: x.at, key: key, tie: x.entered}, x}
	if p.keeper.NewestLeaves {
		row.tie = -row.tie
	}
	p.sorted.put(row)
}

func (p *partition) dropFirst() {
	first := p.sorted.first()
	p.sorted.remove(first)
	p.keeper.leave(first.heldRow, false)
}

func (p *partition) setTimerForSorted() {
	switch k := p.keeper; {
	case p.sorted.len() == 0:
	case k.Kind == SortedTime:
		p.setTimer((floorDiv(p.sorted.first().at, k.Size) + 2) * k.Size)
	case k.Drains:
		p.setTimerForEnd()
	}
}

// expire makes the delivery of a timer, and sets the next.
func (p *partition) expire(deadline int64) {
	switch k := p.keeper; k.Kind {
	case SlidingTime:
		if p.dropUpTo(deadline - k.Size); p.held.len() > 0 {
			p.setTimer(p.oldest().at + k.Size)
		}
	case SortedTime:
		for p.sorted.len() > 0 && p.sorted.first().at < deadline-k.Size {
			p.dropFirst()
		}
		p.setTimerForSorted()
	case SortedRows:
		p.dropFirst()
		p.setTimerForSorted()
	default:
		if p.turnOver(); k.Kind != AttributeBatch && p.held.len() > 0 {
			p.setTimer(p.boundaryAfter(deadline))
		}
	}
}

// earlier returns the row that came so many places before the latest, or nil.
func (p *partition) earlier(distance int64) *heldRow {
	rows := &p.held
	if p.waiting.len() > 0 {
		rows = &p.waiting
	}
	if distance >= int64(rows.len()) {
		return nil
	}
	return *rows.at(rows.tail - 1 - distance)
}
