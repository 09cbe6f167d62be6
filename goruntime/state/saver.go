package state

import (
	"slices"
	"sync"
	"sync/atomic"
)

// Saver saves the entries of tables and logs apart from the rest of the operators' state, and only those that
// have changed. A checkpoint goes through these steps:
//
//	w := saver.BeginCut() // Each operator saves itself to w, which takes no entries.
//	isWhole := saver.EndCut()
//	saver.Out = …
//	for !saver.Sweep(…) { … } // Events go on. An entry that they are about to change is written first.
//
// Checkpoints take turns between two lists of chunks, so that no two in a row have any in common. One that
// is whole begins its list anew, and any other adds to it.
type Saver struct {
	// Out takes a chunk, and returns room for the next or nil. Any goroutine that runs an operator may call it.
	Out func(chunk []byte) []byte
	// Least is the size below which a list is not added to.
	Least int64
	// Workers is how many goroutines may sweep at once, each in a primitive of its own.
	Workers int

	cuts, names int
	lists       [2]list
	// owing has the primitives of the last cut that still lack entries.
	owing []*changes
	// These count the entries of the cut, and those that its list lacks.
	live, changed int64
	isWhole       bool
}

type volume struct{ records, bytes int64 }

type list struct {
	volume
	// firstBytes are those of the whole checkpoint that began it.
	firstBytes int64
}

// mostGrowth bounds a list, and so the room on disk and the time to restore, as a multiple of the state.
const mostGrowth = 2

// sharedSweep is how many entries are worth a goroutine.
const sharedSweep = 512

// BeginCut returns the writer of a checkpoint's body. The sweep of the last must be through.
func (s *Saver) BeginCut() *Writer {
	s.cuts++
	s.live, s.changed = 0, 0
	return &Writer{saver: s}
}

// EndCut decides whether the checkpoint has all entries, or only those that have changed.
func (s *Saver) EndCut() (isWhole bool) {
	l := &s.lists[s.cuts%2]
	s.isWhole = l.firstBytes < max(s.Least, 1) || l.bytes > mostGrowth*l.firstBytes || l.records+s.changed > mostGrowth*s.live
	if s.isWhole {
		*l, s.changed = list{}, s.live
		for _, ch := range s.owing {
			ch.oweAll()
		}
	}
	return s.isWhole
}

// Sweep writes what the cut lacks in steps of so many bytes, for as long as goesOn says, and reports whether it has
// all. No operator may be at work.
func (s *Saver) Sweep(step int, goesOn func() bool) (isThrough bool) {
	var taken atomic.Int64
	work := func() {
		for i := int(taken.Add(1)); i <= len(s.owing); i = int(taken.Add(1)) {
			for ch := s.owing[i-1]; ch.owes(); {
				if ch.sweep(ch.first, step); !goesOn() {
					return
				}
			}
		}
	}
	var helpers sync.WaitGroup
	for range min(s.Workers, len(s.owing), int(s.changed/sharedSweep)) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
	s.owing = slices.DeleteFunc(s.owing, s.settles)
	return len(s.owing) == 0
}

// settles counts what a primitive has written, unless it owes more.
func (s *Saver) settles(ch *changes) bool {
	if ch.owes() {
		return false
	}
	l := &s.lists[s.cuts%2]
	if l.records, l.bytes = l.records+ch.written.records, l.bytes+ch.written.bytes; s.isWhole {
		l.firstBytes = l.bytes
	}
	return true
}

// cut writes a hole in the place of a primitive's entries: its name, and the range of their numbers. Of those, live are in use.
// It takes and returns the primitive's changes.
func (w *Writer) cut(ch *changes, first, end int64, live int, save func(c Codec, number int64)) *changes {
	s := w.saver
	if ch == nil || ch.saver != s {
		s.names++
		ch = &changes{saver: s, name: s.names, chunk: Writer{versions: newest}}
	} else if ch.cut != s.cuts-1 {
		ch.noteAll()
	}
	ch.cut, ch.save = s.cuts, save
	s.live, s.changed, s.owing = s.live+int64(live), s.changed+ch.turnOver(first, end), append(s.owing, ch)
	w.Count(ch.name)
	w.Int(first)
	w.Int(end - first)
	return ch
}
