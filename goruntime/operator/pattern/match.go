package pattern

import (
	"slices"

	"github.com/cqlgen/cqlgen/goruntime/operator/internal/chain"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// match is a partial match. Its stages and steps count from 0.
type match[M any] struct {
	slots    M
	instance *patternInstance[M]
	// waits has one for each step, and open counts those in use.
	waits []wait[M]
	open  int
	// firstStage took the first event, at firstTime. lastStage has taken the latest so many.
	firstStage, lastStage, taken int
	firstTime, origin            int64
	age                          chain.Link[*match[M]]
	// front is the furthest stage opened, and movedAt the arrival that last changed the match.
	front   int
	movedAt int64
	spoiled bool
}

// wait is a match's place at one step.
type wait[M any] struct {
	match  *match[M]
	step   int
	isOpen bool
	// key is its place in the step's index. With NULL it has none, since no event will do.
	key         state.Key
	serial, due int64
	indexed     chain.Link[*wait[M]]
	timed       chain.Link[*wait[M]]
}

type patternStep[M any] struct {
	Step[M]
	stage int
	// index has the waits of each key, oldest first.
	index state.Table[chain.List[*wait[M]]]
	ahead state.Lookahead
	// timers are in the order that they fall due, since all are equally long.
	timers chain.List[*wait[M]]
}

// mostSpare bounds the matches that are kept for reuse.
const mostSpare = 1024

func (p *Pattern[M]) newMatch(in *patternInstance[M]) *match[M] {
	var m *match[M]
	if last := len(p.spare) - 1; last >= 0 {
		m, p.spare = p.spare[last], p.spare[:last]
	} else {
		m = &match[M]{waits: make([]wait[M], len(p.steps))}
		m.age.Value = m
		for i := range m.waits {
			w := &m.waits[i]
			w.match, w.step, w.indexed.Value, w.timed.Value = m, i, w, w
		}
	}
	m.instance, m.firstStage, m.lastStage, m.origin, m.movedAt, m.spoiled = in, state.None, state.None, state.Never, in.events, false
	if in.live++; p.automaton.Sequence != 0 {
		in.matches = append(in.matches, m)
	}
	return m
}

// settle frees a match that waits nowhere.
func (p *Pattern[M]) settle(m *match[M]) {
	if m.open > 0 {
		return
	}
	in := m.instance
	if in.live--; in.empty == m {
		in.empty = nil
	}
	if i := slices.Index(in.matches, m); i >= 0 {
		in.matches = slices.Delete(in.matches, i, i+1)
	}
	if m.firstStage != state.None {
		p.started.Remove(&m.age)
	}
	var nothing M
	m.slots, m.instance = nothing, nil
	if len(p.spare) < mostSpare {
		p.spare = append(p.spare, m)
	}
}

func (p *Pattern[M]) now() int64 { return p.clock.Time + p.lead }

func (p *Pattern[M]) await(w *wait[M]) {
	s := &p.steps[w.step]
	p.serial++
	w.isOpen, w.serial = true, p.serial
	w.match.open++
	p.file(w, p.wantedKey(w))
	if s.For > 0 {
		w.due = p.now() + s.For
		s.timers.Insert(&w.timed, s.timers.Last)
		p.timers.Wake(w.due)
	}
}

func (p *Pattern[M]) close(w *wait[M]) {
	if w.isOpen {
		w.isOpen = false
		w.match.open--
		p.unfile(w)
		p.cancelTimer(w)
	}
}

func (p *Pattern[M]) cancelTimer(w *wait[M]) {
	if s := &p.steps[w.step]; s.For > 0 && w.due != state.Never {
		s.timers.Remove(&w.timed)
		w.due = state.Never
	}
}

func (p *Pattern[M]) closeSteps(m *match[M], from, to int) {
	for i := from; i < to; i++ {
		p.close(&m.waits[i])
	}
}

func (p *Pattern[M]) waitsAt(m *match[M], stage int) bool {
	return m.waits[p.firstSteps[stage]].isOpen || m.waits[p.firstSteps[stage+1]-1].isOpen
}

func (p *Pattern[M]) wantedKey(w *wait[M]) state.Key {
	s, key := &p.steps[w.step], state.NoKey()
	if s.Key != nil {
		key = s.Key(&w.match.slots)
	}
	if p.isKeyed {
		return p.indexKey(w.match.instance, s, key)
	}
	return key
}

// indexKey lets all instances share a step's index.
func (p *Pattern[M]) indexKey(in *patternInstance[M], s *patternStep[M], key state.Key) state.Key {
	if s.Key == nil {
		return state.KeyOfInt(in.id)
	}
	return p.keys.ComposeForJoin(state.KeyOfInt(in.id), key)
}

func (p *Pattern[M]) file(w *wait[M], key state.Key) {
	if key.IsNull() {
		return
	}
	index := &p.steps[w.step].index
	id := index.Find(key)
	if id == state.None {
		id = index.Insert(key, chain.List[*wait[M]]{})
	}
	waits := index.At(id)
	before := waits.Last
	for before != nil && before.Value.serial > w.serial {
		before = before.Before
	}
	waits.Insert(&w.indexed, before)
	w.key = index.Key(id)
}

func (p *Pattern[M]) unfile(w *wait[M]) {
	if w.key.IsNull() {
		return
	}
	index := &p.steps[w.step].index
	id := index.Find(w.key)
	w.key = state.Key{}
	waits := index.At(id)
	if waits.Remove(&w.indexed); waits.First == nil {
		index.Remove(id)
		index.Shrink()
	}
}

// refile follows a change of a match's slots, on which the keys of its waits may depend.
func (p *Pattern[M]) refile(m *match[M]) {
	for i := range m.waits {
		if w := &m.waits[i]; w.isOpen && p.steps[i].Key != nil {
			if key := p.wantedKey(w); key != w.key {
				p.unfile(w)
				p.file(w, key)
			}
		}
	}
}
