package pattern

import (
	"slices"

	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/operator/internal/chain"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// Pattern steps an Automaton. An event goes through its stages from last to first, like this:
//
//	p.Begin()
//	for m := p.First(step, key); m != nil; m = p.Next() {
//		if the event is acceptable to m { fill m; p.Take() }
//	}
//	…
//	p.End()
//
// Steps are numbered from 1 across all stages.
type Pattern[M any] struct {
	operator.Texts
	automaton Automaton[M]
	clock     *operator.Clock
	timers    *state.Timers
	steps     []patternStep[M]
	// firstSteps has the index of each stage's first step, and then the number of steps.
	firstSteps []int
	// opening counts the steps at which an empty match waits.
	opening int
	// isQuiet is set if a new instance does nothing until it takes an event.
	isQuiet     bool
	isKeyed     bool
	instances   state.Table[*patternInstance[M]]
	ahead       state.Lookahead
	instanceIDs int64
	// started has the matches that have an event, by the time of their first.
	started chain.List[*match[M]]
	spare   []*match[M]
	serial  int64
	// lead is 1 while the pattern's own timer fires, whose rows are stamped before its deadline.
	lead int64
	keys operator.Keys

	// These describe the event that has arrived. instance is nil while there is no need for one.
	key      state.Key
	instance *patternInstance[M]
	// candidates are stacked with the oldest on top.
	candidates []*wait[M]
	offered    *wait[M]
}

// patternInstance is the state of one key of a partition.
type patternInstance[M any] struct {
	key state.Key
	id  int64
	// events counts arrivals, and live the matches.
	events int64
	live   int
	// empty is a match that is as the instance's first was, if there is one.
	empty *match[M]
	// matches is kept only for a sequence, where they are few.
	matches []*match[M]
}

// New returns a pattern that has had no event.
func New[M any](clock *operator.Clock, automaton Automaton[M]) *Pattern[M] {
	p := &Pattern[M]{automaton: automaton, clock: clock, isQuiet: automaton.Sequence == 0}
	for i, stage := range automaton.Stages {
		p.firstSteps = append(p.firstSteps, len(p.steps))
		for _, step := range stage.Steps {
			p.steps = append(p.steps, patternStep[M]{Step: step, stage: i})
		}
		if p.opening == 0 && stage.Min > 0 {
			p.opening, p.isQuiet = len(p.steps), p.isQuiet && stage.Steps[0].For == 0
		}
	}
	p.firstSteps = append(p.firstSteps, len(p.steps))
	p.timers = state.NewTimers(&clock.Scope, p.fire)
	clock.Hold(func() int64 { return state.Oldest(p.started.All, func(m *match[M]) int64 { return m.origin }) })
	return p
}

// Begin starts an event of a pattern that is in no partition.
func (p *Pattern[M]) Begin() {
	if p.instance == nil || !p.isQuiet {
		p.begin()
		return
	}
	p.instance.events++
}

// BeginFor starts an event of a partition's key.
func (p *Pattern[M]) BeginFor(key state.Key) {
	if p.find(key); p.instance != nil || !p.isQuiet {
		p.Begin()
	}
}

// Start makes sure that a partition's key has an instance, for an event that no step reads.
func (p *Pattern[M]) Start(key state.Key) {
	if p.find(key); p.instance == nil {
		p.create()
		p.freeIfIdle(p.instance)
	}
}

func (p *Pattern[M]) find(key state.Key) {
	p.isKeyed, p.key, p.instance = true, key, nil
	if id := p.ahead.Find(&p.instances.Numbering, key); id != state.None {
		p.instance = *p.instances.At(id)
	}
}

func (p *Pattern[M]) newInstance() *patternInstance[M] {
	p.instanceIDs++
	return &patternInstance[M]{id: p.instanceIDs}
}

func (p *Pattern[M]) create() {
	if p.instance = p.newInstance(); p.isKeyed {
		p.instance.key = p.instances.Put(p.key, p.instance)
	}
	if p.automaton.Sequence <= SequenceOnce {
		p.instance.empty = p.newMatch(p.instance)
		p.open(p.instance.empty, 0)
	}
}

func (p *Pattern[M]) begin() {
	if p.instance == nil {
		p.create()
	}
	if kind := p.automaton.Sequence; kind == SequenceAlways || kind == SequenceWhenVacant && !p.isTaken(p.instance, 0, nil) {
		p.tryAgain(p.instance)
	}
	p.instance.events++
}

// tryAgain gives a sequence a match at its first stage, and if that is optional, one past it.
func (p *Pattern[M]) tryAgain(in *patternInstance[M]) {
	m := p.newMatch(in)
	m.front = 0
	for i := range p.firstSteps[1] {
		p.await(&m.waits[i])
	}
	if p.automaton.Stages[0].Min == 0 {
		m = p.newMatch(in)
		p.open(m, 1)
		p.settle(m)
	}
}

// First returns the oldest match that waits at a step for an event with this key, or nil.
func (p *Pattern[M]) First(step int, key state.Key) *M {
	if p.instance == nil {
		if step > p.opening {
			return nil
		}
		p.begin()
	}
	s := &p.steps[step-1]
	if p.isKeyed {
		key = p.indexKey(p.instance, s, key)
	}
	id := s.ahead.Find(&s.index.Numbering, key)
	if id == state.None {
		return nil
	}
	for l := s.index.At(id).Last; l != nil; l = l.Before {
		p.candidates = append(p.candidates, l.Value)
	}
	return p.Next()
}

// Next returns the next such match, or nil.
func (p *Pattern[M]) Next() *M {
	for top := len(p.candidates) - 1; top >= 0; top-- {
		w := p.candidates[top]
		p.candidates[top], p.candidates = nil, p.candidates[:top]
		if m := w.match; w.isOpen && (m.movedAt != m.instance.events || m.lastStage == p.steps[w.step].stage) {
			p.offered = w
			return &m.slots
		}
	}
	return nil
}

// Taken returns how many events the match that was returned last has taken at its step.
func (p *Pattern[M]) Taken() int {
	if m := p.offered.match; m.lastStage == p.steps[p.offered.step].stage {
		return m.taken
	}
	return 0
}

// Take says that the event is acceptable to the match that was returned last.
func (p *Pattern[M]) Take() {
	w := p.offered
	if absence := p.steps[w.step].Absence; absence != 0 {
		p.intrude(w, absence)
	} else {
		p.take(w)
	}
	p.settle(w.match)
}

// End finishes the event.
func (p *Pattern[M]) End() {
	if p.isKeyed || !p.isQuiet {
		p.end()
	}
}

func (p *Pattern[M]) end() {
	if p.instance == nil {
		return
	}
	for _, m := range slices.Backward(p.instance.matches) {
		if m.movedAt != p.instance.events {
			p.passOver(m)
		}
	}
	p.freeIfIdle(p.instance)
}

// freeIfIdle forgets an instance that a new one could stand in for. One that has finished for good stays.
func (p *Pattern[M]) freeIfIdle(in *patternInstance[M]) {
	isIdle := p.isQuiet && in.live == 1 && in.empty != nil || p.automaton.Sequence > SequenceOnce && in.live == 0
	if !p.isKeyed || !isIdle {
		return
	}
	if m := in.empty; m != nil {
		p.closeSteps(m, 0, len(p.steps))
		p.settle(m)
	}
	p.instances.Delete(in.key)
}
