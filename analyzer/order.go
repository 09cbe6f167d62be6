package analyzer

import (
	"container/heap"
	"slices"
)

// breakCycles reports each query that closes a cycle, and cuts it off from the stream it writes.
func (a *analyzer) breakCycles() {
	onPath, done := map[*stream]bool{}, map[*stream]bool{}
	var follow func(s *stream)
	follow = func(s *stream) {
		if done[s] {
			return
		}
		onPath[s] = true
		for _, q := range s.readers {
			if onPath[q.into] {
				a.cutCycle(q, s)
			} else {
				follow(q.into)
			}
		}
		onPath[s], done[s] = false, true
	}
	for _, e := range a.streams.entries {
		follow(e.value)
	}
}

func (a *analyzer) cutCycle(q *query, source *stream) {
	target := q.into
	at := q.syntax.Span
	if q.syntax.Into != nil {
		at = q.syntax.Into.Span
	}
	if source == target {
		a.Errorf(at, "this query makes a cycle: it reads and writes %s", target.Name).Hintf("insert into a new stream")
	} else {
		a.Errorf(at, "this query makes a cycle: it writes %s, which its source %s comes from", target.Name, source.Name).
			Hintf("insert into a new stream")
	}
	target.writers = slices.DeleteFunc(target.writers, func(writer *query) bool { return writer == q })
	if q.creates {
		target.row = &row{partial: true}
	}
	q.into, q.creates = &stream{row: &row{partial: true}, writers: []*query{q}}, false
}

// rankOrder takes again and again the first query whose sources' writers are all taken.
func (a *analyzer) rankOrder() []*query {
	waiting := make([]int, len(a.queries))
	ready := &positions{}
	for _, q := range a.queries {
		for _, source := range q.sources {
			if source.stream != nil && len(source.stream.writers) > 0 {
				waiting[q.Position]++
			}
		}
		if waiting[q.Position] == 0 {
			heap.Push(ready, q.Position)
		}
	}
	var order []*query
	taken := map[*stream]int{}
	for ready.Len() > 0 {
		q := a.queries[heap.Pop(ready).(int)]
		order = append(order, q)
		if taken[q.into]++; taken[q.into] < len(q.into.writers) {
			continue
		}
		for _, reader := range q.into.readers {
			if waiting[reader.Position]--; waiting[reader.Position] == 0 {
				heap.Push(ready, reader.Position)
			}
		}
	}
	return order
}

// positions is a heap with the least on top.
type positions []int

func (p positions) Len() int           { return len(p) }
func (p positions) Less(i, j int) bool { return p[i] < p[j] }
func (p positions) Swap(i, j int)      { p[i], p[j] = p[j], p[i] }
func (p *positions) Push(x any)        { *p = append(*p, x.(int)) }

func (p *positions) Pop() any {
	last := (*p)[len(*p)-1]
	*p = (*p)[:len(*p)-1]
	return last
}
