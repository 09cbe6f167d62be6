package core

import (
	"slices"
	"sort"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/state"
)

// haltOrder is that of a mark at which a merge stops.
const haltOrder = timerOrder - 1

// head is the next result of a lane, or of the rejects of admission.
type head struct {
	*results
	mark *mark
	at   int
	more <-chan *results
}

func (h *head) precedes(other *head) bool {
	switch a, b := h.mark, other.mark; {
	case a.time != b.time:
		return a.time < b.time
	case a.order != b.order || a.order < timerOrder:
		return a.order < b.order
	default:
		return h.keys[a.key].Compare(other.keys[b.key]) < 0
	}
}

// advance reports whether the round has another result for a head.
func (l *lanes) advance(h *head) bool {
	for h.at == len(h.marks) {
		isLast := h.isLast
		if h.release(); isLast {
			return false
		}
		h.results, h.at = l.await(h.more), 0
	}
	h.mark = &h.marks[h.at]
	h.at++
	return true
}

func (l *lanes) await(pieces <-chan *results) *results {
	if len(pieces) == 0 {
		defer l.original.cores.Serial.NoteWait(time.Now())
	}
	return <-pieces
}

// mergeOldest hands on the results of a round, and reports whether those were all.
func (l *lanes) mergeOldest() (isWhole bool) {
	p, r := l.original, l.sent[0]
	l.sent, l.isMerging, isWhole = slices.Delete(l.sent, 0, 1), true, true
	clock, batch := p.Cursor.Clock, p.Cursor.Batch
	p.Cursor.Clock = l.part.Clock
	for heap := l.firstResults(r); len(heap) > 0; siftDown(heap, 0) {
		h := heap[0]
		switch m := h.mark; {
		case m.order == haltOrder || !isWhole:
			isWhole = false
		case p.isEncoded(m):
			p.Streams[m.stream].appendEncoded(h.bytes[m.from:m.to], 1)
		default:
			p.handOn(h.results, m, r.locate(m, &p.Cursor))
		}
		if last := len(heap) - 1; !l.advance(h) {
			heap[0], heap = heap[last], heap[:last]
		}
	}
	p.Cursor.Clock, p.Cursor.Batch, l.isMerging = clock, batch, false
	for _, b := range r.held {
		if b.round == r {
			b.round = nil
		}
		b.letGo()
	}
	return isWhole
}

// firstResults returns a heap of the heads that have any.
func (l *lanes) firstResults(r *round) (heap []*head) {
	r.rejects.isLast = true
	l.heads = append(l.heads[:0], head{results: r.rejects})
	for _, lane := range l.all {
		l.heads = append(l.heads, head{results: l.await(lane.pieces), more: lane.pieces})
	}
	for i := range l.heads {
		if l.advance(&l.heads[i]) {
			heap = append(heap, &l.heads[i])
		}
	}
	for i := len(heap)/2 - 1; i >= 0; i-- {
		siftDown(heap, i)
	}
	return heap
}

func siftDown(heap []*head, i int) {
	for child := 2*i + 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && heap[child+1].precedes(heap[child]) {
			child++
		}
		if !heap[child].precedes(heap[i]) {
			return
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
}

// locate puts a cursor at the event that a result came from, if one did, and returns the result's moment.
func (r *round) locate(m *mark, cursor *Cursor) state.Moment {
	if m.order >= timerOrder {
		return state.Moment{Time: m.time, IsFiring: true}
	}
	event := m.order / 2
	if m.order%2 == 0 {
		run := &r.runs[sort.Search(len(r.runs), func(i int) bool { return r.runs[i].offset+int64(r.runs[i].to) > event })]
		cursor.Batch, cursor.Row = run.batch, int(event-run.offset)
	}
	return state.Moment{Time: m.time, Events: event}
}
