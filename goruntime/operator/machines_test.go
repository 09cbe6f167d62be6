package operator

import (
	"fmt"

	"github.com/cqlgen/cqlgen/goruntime/value"
)

// machine makes an operator, and returns its state and what it does with an event.
type machine func(h *harness) (State, func(key Key, v int64))

func listNumber(v *int64, f Fields) { f.List(v) }

// totals shows the number of a window's events, and their order.
type totals struct {
	count value.CountRows
	first value.First[int64]
	last  value.Last[int64]
}

func (s *totals) fields(f Fields) { f.List(&s.count, &s.first, &s.last) }

func (s *totals) add(v int64) {
	s.count.Add()
	s.first.Add(value.Some(v))
	s.last.Add(value.Some(v))
}

func (h *harness) totals() Aggregate[totals] {
	return Aggregate[totals]{
		Merge: func(s, later *totals) {
			s.count.Merge(&later.count)
			s.first.Merge(&later.first)
			s.last.Merge(&later.last)
		},
		Close:     func(w *Closed, s *totals) { h.yield("%v %v %d %d %d", w.Key, *s, w.Start, w.End, w.Distinct(0)) },
		Distincts: 1,
	}
}

type closingWindow interface {
	Add(Key) *totals
	AddDistinct(int, Key)
	State(func(*totals, Fields)) State
}

func closing(w closingWindow, then func()) (State, func(Key, int64)) {
	return w.State((*totals).fields), func(key Key, v int64) {
		w.Add(key).add(v)
		w.AddDistinct(0, intKey(v%5))
		then()
	}
}

// extremes has each of the accumulators that let values leave.
type extremes struct {
	queue   QueueMin[int64]
	least   HeapMin[int64]
	most    HeapMax[int64]
	repeats Repeats
}

func (s *extremes) fields(f Fields) { f.List(&s.queue, &s.least, &s.most, &s.repeats) }

func rolling(keep Keep) machine {
	return func(h *harness) (State, func(Key, int64)) {
		w := NewRolling[int64, extremes](h.clock, keep)
		return w.State(listNumber, (*extremes).fields), func(key Key, v int64) {
			for s, old := w.Slide(0); old != nil; s, old = w.Next() {
				s.queue.Remove(intKey(*old))
				s.least.Remove(intKey(*old))
				s.most.Remove(intKey(*old))
				s.repeats.Remove(intKey(*old % 3))
			}
			s := w.Enter(key, &v)
			s.queue.Add(intKey(v), value.Some(v))
			s.least.Add(intKey(v), value.Some(v))
			s.most.Add(intKey(v), value.Some(v))
			h.yield("%v %v %v %t", s.queue.Result(), s.least.Result(), s.most.Result(), s.repeats.Add(intKey(v%3)))
		}
	}
}

func (h *harness) arrival(keep Keep, partition bool, v int64) Arrival {
	a := Arrival{Partition: BoolKey(value.Some(partition)), At: h.clock.Now() - v%4, Key: intKey(v % 4)}
	if keep.Kind == SortedRows {
		a.At = 0
	}
	return a
}

func general(keep Keep) machine {
	return func(h *harness) (State, func(Key, int64)) {
		w := NewWindow(h.clock, keep, h.sums(Output{Entering: true, Leaving: true}))
		return WindowState(w, listNumber, listNumber), func(key Key, v int64) {
			*w.Arrive(h.arrival(keep, v > 8, v)) = v
			if h.yield("after %d", *w.Earlier(keep.Lookback)); v != 3 {
				w.Admit(key)
			}
			w.Deliver()
		}
	}
}

func windowJoined(keep Keep) machine {
	keep.Lookback = 0
	return func(h *harness) (State, func(Key, int64)) {
		j := NewWindowJoin(h.clock, Pairs[int64, int64, int64]{
			Left: Side{Keep: keep, Triggers: true, Outer: true}, Right: Side{Keep: Keep{Kind: SlidingRows, Size: 3}, Triggers: true},
			Admit: func(pair, left, right *int64, _ bool) (Key, bool) {
				*pair = 100**left + *right
				return text(fmt.Sprint(*left % 2)), true
			},
		}, h.sums(Output{Entering: true, Leaving: true}))
		return WindowJoinState(j, listNumber, listNumber, listNumber), func(key Key, v int64) {
			if v%3 == 0 {
				j.Right(Arrival{}, key, &v)
			} else {
				j.Left(h.arrival(keep, true, v), key, &v)
			}
		}
	}
}

func joined(keep Retention) machine {
	return func(h *harness) (State, func(Key, int64)) {
		j := NewJoin[int64, int64](h.clock, keep, keep)
		return j.State(listNumber, listNumber), func(key Key, v int64) {
			first, next, store := j.FirstLeft, j.NextLeft, j.KeepRight
			if v%2 == 0 {
				first, next, store = j.FirstRight, j.NextRight, j.KeepLeft
			}
			for partner := first(key); partner != nil; partner = next() {
				h.yield("%d %d", v, *partner)
			}
			store(v)
		}
	}
}

// matching has two steps, of which the second wants the first's value modulo 3.
func matching(a Automaton[int64], second Step[int64], isKeyed bool) machine {
	return func(h *harness) (State, func(Key, int64)) {
		second.Key = func(m *int64) Key { return intKey(*m % 3) }
		a.Stages = []Stage[int64]{{Steps: []Step[int64]{{}}, Min: 2, Max: 2, Rearm: 1}, {Steps: []Step[int64]{second}, Min: 1, Max: 1, StopsAtEnd: true}}
		a.Emit = func(m *int64, instance Key) { h.yield("%v %d at %d", instance, *m, h.clock.Now()) }
		p := NewPattern(h.clock, a)
		return p.State(listNumber), func(key Key, v int64) {
			if isKeyed {
				p.BeginFor(h.keys.Compose(key))
			} else {
				p.Begin()
			}
			for m := p.First(2, intKey(v%4)); m != nil; m = p.Next() {
				p.Take()
			}
			for m := p.First(1, NoKey()); m != nil; m = p.Next() {
				*m = 100**m + v
				p.Take()
			}
			p.End()
		}
	}
}

func (h *harness) emit(v *int64) { h.yield("%d at %d", *v, h.clock.Now()) }

var machines = allMachines()

func allMachines() map[string]machine {
	all := map[string]machine{
		"tuple": func(h *harness) (State, func(Key, int64)) {
			w := NewTupleWindow(h.clock, 9, 2, h.totals())
			return closing(w, w.CloseIfFull)
		},
		"time": func(h *harness) (State, func(Key, int64)) {
			return closing(NewTimeWindow(h.clock, 20, 3, h.totals()), func() {})
		},
		"range": func(h *harness) (State, func(Key, int64)) {
			return closing(NewRangeWindow(h.clock, 20, 3, h.totals()), func() {})
		},
		"session": func(h *harness) (State, func(Key, int64)) {
			return closing(NewSessionWindow(h.clock, 7, h.totals()), func() {})
		},
		"batch": func(h *harness) (State, func(Key, int64)) {
			w := NewBatchWindow(h.clock, h.totals())
			return w.State((*totals).fields), func(key Key, v int64) {
				if s := w.Add(key, v < 6); s != nil {
					if s.add(v); v > 10 {
						w.Close()
					}
				}
				h.yield("%d", w.Unfilled())
			}
		},
		"combine": func(h *harness) (State, func(Key, int64)) {
			c := NewCombine[int64](h.clock, 3)
			return c.State(listNumber), func(key Key, v int64) { c.Add(int(v%3), key, v, func(rows []int64) { h.yield("%v", rows) }) }
		},
		"broadcast": func(h *harness) (State, func(Key, int64)) {
			b := new(Broadcast)
			return b.State(), func(_ Key, v int64) {
				b.Add(intKey(v))
				h.yield("%v", b.Keys())
			}
		},
		"top": func(h *harness) (State, func(Key, int64)) {
			top := NewTop(h.clock, 2, h.emit)
			return top.State(listNumber), func(_ Key, v int64) {
				for i := range int64(5) {
					if top.Admits(intKey((v + i) % 3)) {
						top.Keep(v + i)
					}
				}
			}
		},
		"distinct": func(h *harness) (State, func(Key, int64)) {
			d := NewDistinctOn(h.clock, 9)
			return d.State(), func(key Key, _ int64) { h.yield("%t", d.Passes(key)) }
		},
		"without": func(h *harness) (State, func(Key, int64)) {
			w := NewWithout(h.clock, 12, h.emit)
			return w.State(listNumber), func(key Key, v int64) {
				w.Cancel(key, func(row *int64) bool { return *row > v+3 })
				w.Wait(key, v)
			}
		},
		"rolling rows": rolling(Keep{Kind: SlidingRows, Size: 12}), "rolling time": rolling(Keep{Kind: SlidingTime, Size: 20}),
		"join by count": joined(Retention{Events: 5}), "join by time": joined(Retention{Milliseconds: 12}),
		"pattern":          matching(Automaton[int64]{Lifetime: 9}, Step[int64]{}, false),
		"keyed pattern":    matching(Automaton[int64]{}, Step[int64]{}, true),
		"sequence":         matching(Automaton[int64]{Sequence: SequenceAlways}, Step[int64]{}, true),
		"stopping pattern": matching(Automaton[int64]{}, Step[int64]{Absence: Restarts, For: 4}, true),
	}
	for name, keep := range map[string]Keep{
		"unbounded": {Kind: Unbounded, Lookback: 2}, "rows": {Kind: SlidingRows, Size: 4}, "time": {Kind: SlidingTime, Size: 9},
		"attribute": {Kind: SlidingAttribute, Size: 9}, "today": {Kind: SameDay},
		"rows batch": {Kind: RowsBatch, Size: 4}, "time batch": {Kind: TimeBatch, Size: 7}, "attribute batch": {Kind: AttributeBatch, Size: 7},
		"sorted rows": {Kind: SortedRows, Size: 4, NewestLeaves: true, Drains: true}, "sorted time": {Kind: SortedTime, Size: 3},
		"first unique": {Kind: FirstUnique}, "unique": {Kind: LastUnique},
		"frequent": {Kind: Frequent, Size: 3}, "lossy frequent": {Kind: LossyFrequent, Size: 5, Share: 0.1},
	} {
		all["window "+name], all["window join "+name] = general(keep), windowJoined(keep)
	}
	return all
}
