package state

import (
	"cmp"
	"slices"
)

// Cores that share an operator each save their own keys. To give those to other cores, each saved share is restored,
// and saved again for each core by a writer that Keeps only its keys. A core then restores several such states, one
// after another. So an operator that allows this saves nothing but entries by key, and adds what it restores to what it has.

// TransferShare is like Transfer, for the log of such an operator. Its rows must go by their times. keyOf is nil
// unless the log is plain.
func (l *Log[R]) TransferShare(c Codec, keyOf func(*R) Key, row func(*R, Codec)) {
	if c.Restores() {
		hadRows := l.Len() > 0
		if l.Transfer(c, row); hadRows {
			l.sortByTime()
		}
		return
	}
	if c.W.Keeps == nil {
		l.Transfer(c, row)
		return
	}
	kept := &Log[R]{scope: l.scope, expiry: l.expiry}
	if l.keys != nil {
		kept.keys = new(index)
	}
	for _, r := range l.keyedRows() {
		if keyOf != nil {
			r.key = keyOf(&r.row)
		}
		if c.W.Keeps(r.key) {
			kept.Restore(r.key, r.time, r.row)
		}
	}
	kept.Transfer(c, row)
}

type keyedRow[R any] struct {
	key Key
	logEntry[R]
}

func (l *Log[R]) keyedRows() (rows []keyedRow[R]) {
	for position := range l.positions {
		r := keyedRow[R]{logEntry: *l.entries.at(position)}
		if l.keys != nil {
			r.key = l.keys.key(position)
		}
		rows = append(rows, r)
	}
	return rows
}

// sortByTime leaves the rows of each key in their order, since they all came from one share.
func (l *Log[R]) sortByTime() {
	rows := l.keyedRows()
	slices.SortStableFunc(rows, func(a, b keyedRow[R]) int { return cmp.Compare(a.time, b.time) })
	if l.entries, l.early = (spool[logEntry[R]]{}), (overtakers{}); l.keys != nil {
		l.keys = new(index)
	}
	for _, r := range rows {
		l.Restore(r.key, r.time, r.row)
	}
}

// kept returns the numbers of the keys that a writer keeps.
func (n *Numbering) kept(w *Writer) (ids []int32) {
	for id := range n.Numbers {
		if w.Keeps(n.Key(id)) {
			ids = append(ids, id)
		}
	}
	return ids
}
