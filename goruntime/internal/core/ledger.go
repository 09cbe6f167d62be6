package core

// Ledger works out how far the offsets of a partition may be committed.
type Ledger struct {
	pages []page
	// size counts the entries of all pages.
	size int
	// next is the offset to commit, once settled is set.
	next    int64
	settled bool
}

type page struct {
	entries    []entry
	nextOffset int64
}

// entry stands for the messages from its offset up to the next entry's.
type entry struct {
	offset int64
	// event is the greatest number that the clock gave any of them, or 0 while one is waiting.
	event int64
}

// Past mostEntries, the older entries are lumped together. That bounds memory however long a window
// holds an event, at the price of a commit that is a little further behind.
const (
	mostEntries = 1 << 16
	lump        = 16
)

// add makes a page of the rows that have just been admitted.
func (l *Ledger) add(b *Batch, from int, nextOffset int64) {
	for row := from; row < b.admitted; row++ {
		b.entries[row].offset = b.Rows.Line(row) - 1
	}
	l.pages = append(l.pages, page{b.entries[from:b.admitted], nextOffset})
	l.size += b.admitted - from
}

// IsEmpty reports whether everything that was read has been settled.
func (l *Ledger) IsEmpty() bool { return len(l.pages) == 0 }

// Settle returns the offset of the first message that is waiting, or that may be held, given the number
// of the oldest event that is. It returns -1 if nothing has been read.
func (l *Ledger) Settle(oldestHeld int64) int64 {
	for ; len(l.pages) > 0; l.pages = l.pages[1:] {
		p := &l.pages[0]
		for len(p.entries) > 0 && p.entries[0].event != 0 && p.entries[0].event < oldestHeld {
			p.entries = p.entries[1:]
			l.size--
		}
		l.settled = true
		if len(p.entries) > 0 {
			l.next = p.entries[0].offset
			break
		}
		l.next, *p = p.nextOffset, page{}
	}
	if l.size > mostEntries {
		l.thin()
	}
	if !l.settled {
		return -1
	}
	return l.next
}

// thin lumps together the entries of the leading pages in which nothing is waiting.
func (l *Ledger) thin() {
	var thinned page
	pages, entries := 0, 0
	for ; pages < len(l.pages) && !l.pages[pages].isWaiting(); pages++ {
		for _, e := range l.pages[pages].entries {
			if entries%lump == 0 {
				thinned.entries = append(thinned.entries, e)
			}
			last := &thinned.entries[len(thinned.entries)-1]
			last.event = max(last.event, e.event)
			entries++
		}
		thinned.nextOffset = l.pages[pages].nextOffset
	}
	if pages > 0 {
		l.pages = append([]page{thinned}, l.pages[pages:]...)
		l.size += len(thinned.entries) - entries
	}
}

func (p page) isWaiting() bool {
	for _, e := range p.entries {
		if e.event == 0 {
			return true
		}
	}
	return false
}
