package operator_test

import (
	"fmt"
	"maps"
	"testing"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/operator/join"
	"github.com/cqlgen/cqlgen/goruntime/operator/pattern"
	"github.com/cqlgen/cqlgen/goruntime/operator/recognize"
	"github.com/cqlgen/cqlgen/goruntime/operator/window"
	"github.com/cqlgen/cqlgen/goruntime/state"
	"github.com/cqlgen/cqlgen/goruntime/value"
	"github.com/cqlgen/cqlgen/internal/testing/optest"
)

// machine makes an operator, and returns its state and what it does with an event.
type machine func(h *harness) (operator.State, func(key state.Key, v int64))

type harness struct{ *optest.Harness }

func newHarness(t *testing.T) *harness { return &harness{optest.New(t)} }

func listNumber(v *int64, c state.Codec) { operator.Transfer(c, v) }

// totals shows the number of a window's events, and their order.
type totals struct {
	count value.CountRows
	first value.First[int64]
	last  value.Last[int64]
}

func (s *totals) transfer(c state.Codec) { operator.Transfer(c, &s.count, &s.first, &s.last) }

func (s *totals) add(v int64) {
	s.count.Add()
	s.first.Add(value.Some(v))
	s.last.Add(value.Some(v))
}

func (h *harness) totals() window.Aggregate[totals] {
	return window.Aggregate[totals]{
		Merge: func(s, later *totals) {
			s.count.Merge(&later.count)
			s.first.Merge(&later.first)
			s.last.Merge(&later.last)
		},
		Close:     func(w *window.Closed, s *totals) { h.Yield("%v %v %d %d %d", w.Key, *s, w.Start, w.End, w.Distinct(0)) },
		Distincts: 1,
	}
}

type closingWindow interface {
	Add(state.Key) *totals
	AddDistinct(int, state.Key)
	State(func(*totals, state.Codec)) operator.State
}

func closing(w closingWindow, then func()) (operator.State, func(state.Key, int64)) {
	return w.State((*totals).transfer), func(key state.Key, v int64) {
		w.Add(key).add(v)
		w.AddDistinct(0, state.KeyOfInt(v%5))
		then()
	}
}

// extremes has each of the accumulators that let values leave.
type extremes struct {
	queue   window.QueueMin[int64]
	least   window.HeapMin[int64]
	most    window.HeapMax[int64]
	repeats window.Repeats
}

func (s *extremes) transfer(c state.Codec) {
	operator.Transfer(c, &s.queue, &s.least, &s.most, &s.repeats)
}

func rolling(keep *window.Sliding) machine {
	return func(h *harness) (operator.State, func(state.Key, int64)) {
		w := window.NewRolling[int64, extremes](h.Clock, keep)
		return w.State(listNumber, (*extremes).transfer), func(key state.Key, v int64) {
			for s, old := w.Slide(0); old != nil; s, old = w.Next() {
				s.queue.Remove(state.KeyOfInt(*old))
				s.least.Remove(state.KeyOfInt(*old))
				s.most.Remove(state.KeyOfInt(*old))
				s.repeats.Remove(state.KeyOfInt(*old % 3))
			}
			s := w.Enter(key, &v)
			s.queue.Add(state.KeyOfInt(v), value.Some(v))
			s.least.Add(state.KeyOfInt(v), value.Some(v))
			s.most.Add(state.KeyOfInt(v), value.Some(v))
			h.Yield("%v %v %v %t", s.queue.Result(), s.least.Result(), s.most.Result(), s.repeats.Add(state.KeyOfInt(v%3)))
		}
	}
}

func (h *harness) arrival(keep window.Retention, partition bool, v int64) window.Arrival {
	a := window.Arrival{Partition: operator.BoolKey(value.Some(partition)), At: h.Clock.Now() - v%4, Key: state.KeyOfInt(v % 4)}
	if sorted, isSorted := keep.(*window.Sorted); isSorted && sorted.By == window.ByRows {
		a.At = 0
	}
	return a
}

// sums yields each row that enters or leaves, with its group and that group's sum.
func (h *harness) sums() window.Select[int64, int64, string] {
	s := window.Select[int64, int64, string]{Output: window.Output{Entering: true, Leaving: true}}
	s.Add, s.Remove = func(sum, v *int64) { *sum += *v }, func(sum, v *int64) { *sum -= *v }
	s.Result = func(result *string, group state.Key, sum, v *int64) (state.Key, bool) {
		*result = fmt.Sprint(group, *v, *sum)
		return state.Key{}, true
	}
	s.Emit = func(result *string) { h.Yield("%s", *result) }
	return s
}

func general(keep window.Retention, lookback int64) machine {
	return func(h *harness) (operator.State, func(state.Key, int64)) {
		w := window.New(h.Clock, keep, h.sums())
		return window.State(w, listNumber, listNumber), func(key state.Key, v int64) {
			*w.Arrive(h.arrival(keep, v > 8, v)) = v
			if h.Yield("after %d", *w.Earlier(lookback)); v != 3 {
				w.Admit(key)
			}
			w.Deliver()
		}
	}
}

// lookingBackByKey has partitions by the size of the value, and keys by its remainder.
func lookingBackByKey(keep window.Retention) machine {
	return func(h *harness) (operator.State, func(state.Key, int64)) {
		w := window.New(h.Clock, keep, h.sums()).LookingBackByKey()
		return window.State(w, listNumber, listNumber), func(key state.Key, v int64) {
			*w.Arrive(h.arrival(keep, v > 8, v)) = v
			if before := *w.Earlier(1); before != 0 && (before%4 != v%4 || before > 8 != (v > 8)) {
				h.T.Errorf("%d looks back at %d", v, before)
			}
			if h.Yield("after %d", *w.Earlier(1)); v != 3 {
				w.Admit(key)
			}
			w.Deliver()
		}
	}
}

func windowJoined(keep window.Retention, waits bool) machine {
	return func(h *harness) (operator.State, func(state.Key, int64)) {
		j := window.NewJoin(h.Clock, window.Pairs[int64, int64, int64]{
			Left:  window.Side{Retention: keep, Triggers: true, Outer: true, Waits: waits},
			Right: window.Side{Retention: &window.Sliding{By: window.ByRows, Size: 3}, Triggers: true},
			Admit: func(pair, left, right *int64, _ bool) (state.Key, bool) {
				*pair = 100**left + *right
				return state.KeyOfText(fmt.Sprint(*left % 2)), true
			},
		}, h.sums())
		return window.JoinState(j, listNumber, listNumber, listNumber), func(key state.Key, v int64) {
			if v%3 == 0 {
				j.Right(window.Arrival{}, key, &v)
			} else {
				j.Left(h.arrival(keep, true, v), key, &v)
			}
		}
	}
}

func joined(keep state.Expiry) machine {
	return func(h *harness) (operator.State, func(state.Key, int64)) {
		j := join.New[int64, int64](h.Clock, keep, keep)
		return j.State(listNumber, listNumber), func(key state.Key, v int64) {
			own, other := j.Right, j.Left
			if v%2 == 0 {
				own, other = other, own
			}
			for partner := other.First(key); partner != nil; partner = other.Next() {
				h.Yield("%d %d", v, *partner)
			}
			own.Append(key, v)
		}
	}
}

// matching has two steps, of which the second wants the first's value modulo 3.
func matching(a pattern.Automaton[int64], second pattern.Step[int64], isKeyed bool) machine {
	return func(h *harness) (operator.State, func(state.Key, int64)) {
		second.Key = func(m *int64) state.Key { return state.KeyOfInt(*m % 3) }
		a.Stages = []pattern.Stage[int64]{{Steps: []pattern.Step[int64]{{}}, Min: 2, Max: 2, Rearm: 1}, {Steps: []pattern.Step[int64]{second}, Min: 1, Max: 1, StopsAtEnd: true}}
		a.Emit = func(m *int64, instance state.Key) { h.Yield("%v %d at %d", instance, *m, h.Clock.Now()) }
		p := pattern.New(h.Clock, a)
		return p.State(listNumber), func(key state.Key, v int64) {
			if isKeyed {
				p.BeginFor(h.Keys.Compose(key))
			} else {
				p.Begin()
			}
			for m := p.First(2, state.KeyOfInt(v%4)); m != nil; m = p.Next() {
				p.Take()
			}
			for m := p.First(1, state.NoKey()); m != nil; m = p.Next() {
				*m = 100**m + v
				p.Take()
			}
			p.End()
		}
	}
}

func (h *harness) emit(v *int64) { h.Yield("%d at %d", *v, h.Clock.Now()) }

var machines = allMachines()

func gathering(how window.Gathering) machine {
	return func(h *harness) (operator.State, func(state.Key, int64)) {
		g := window.NewGather(h.Clock, how, func(r *window.Gathered[int64]) {
			h.Yield("%d %d %d %d %d", *r.Row, *r.Last, r.Position, r.Start, r.End)
		})
		return g.State(listNumber), func(key state.Key, v int64) {
			if g.Admits(key, value.Some(h.Clock.Time-v%4), state.KeyOfInt(v%3)) {
				g.Keep(v)
			}
		}
	}
}

func allMachines() map[string]machine {
	all := map[string]machine{
		"tuple": func(h *harness) (operator.State, func(state.Key, int64)) {
			w := window.NewTupleWindow(h.Clock, 9, 2, h.totals())
			return closing(w, w.CloseIfFull)
		},
		"time": func(h *harness) (operator.State, func(state.Key, int64)) {
			return closing(window.NewTimeWindow(h.Clock, 20, 3, h.totals()), func() {})
		},
		"range": func(h *harness) (operator.State, func(state.Key, int64)) {
			return closing(window.NewRangeWindow(h.Clock, 20, 3, h.totals()), func() {})
		},
		"cumulating": func(h *harness) (operator.State, func(state.Key, int64)) {
			return closing(window.NewGridWindow(h.Clock, operator.Grid{Size: 20, Advance: 4, Offset: 7, Lag: 2, Cumulates: true}, h.totals()), func() {})
		},
		"merging": func(h *harness) (operator.State, func(state.Key, int64)) {
			return closing(window.NewMergingWindow(h.Clock, 7, h.totals()), func() {})
		},
		"gather":          gathering(window.Gathering{After: 6, Limit: 2, NewestFirst: true}),
		"gather sessions": gathering(window.Gathering{After: 5, IsSession: true}),
		"session": func(h *harness) (operator.State, func(state.Key, int64)) {
			return closing(window.NewSessionWindow(h.Clock, 7, h.totals()), func() {})
		},
		"batch": func(h *harness) (operator.State, func(state.Key, int64)) {
			w := window.NewBatchWindow(h.Clock, h.totals())
			return w.State((*totals).transfer), func(key state.Key, v int64) {
				if s := w.Add(key, v < 6); s != nil {
					if s.add(v); v > 10 {
						w.Close()
					}
				}
				h.Yield("%d", w.Unfilled())
			}
		},
		"combine": func(h *harness) (operator.State, func(state.Key, int64)) {
			c := join.NewCombine[int64](h.Clock, 3)
			return c.State(listNumber), func(key state.Key, v int64) { c.Add(int(v%3), key, v, func(rows []int64) { h.Yield("%v", rows) }) }
		},
		"broadcast": func(h *harness) (operator.State, func(state.Key, int64)) {
			b := new(join.Broadcast)
			return b.State(), func(_ state.Key, v int64) {
				b.Add(state.KeyOfInt(v))
				h.Yield("%v", b.Keys())
			}
		},
		"top": func(h *harness) (operator.State, func(state.Key, int64)) {
			top := operator.NewTop(h.Clock, 2, h.emit)
			return top.State(listNumber), func(_ state.Key, v int64) {
				for i := range int64(5) {
					if top.Admits(state.KeyOfInt((v + i) % 3)) {
						top.Keep(v + i)
					}
				}
			}
		},
		"distinct": func(h *harness) (operator.State, func(state.Key, int64)) {
			d := operator.NewDistinctOn(h.Clock, 9)
			return d.State(), func(key state.Key, _ int64) { h.Yield("%t", d.Passes(key)) }
		},
		"distinct for ever": func(h *harness) (operator.State, func(state.Key, int64)) {
			d := new(operator.Distinct)
			return d.State(), func(key state.Key, _ int64) { h.Yield("%t", d.Passes(key)) }
		},
		"previous by key":            lookingBackByKey(&window.Sliding{By: window.ByTime, Size: 20}),
		"previous by key in a batch": lookingBackByKey(&window.Batch{By: window.ByRows, Size: 7}),
		"delay": func(h *harness) (operator.State, func(state.Key, int64)) {
			d := operator.NewDelay(h.Clock, 3, h.emit)
			return d.State(listNumber), func(_ state.Key, v int64) { d.Hold(value.Some(h.Clock.Time+v%17-5), v) }
		},
		"timed join": func(h *harness) (operator.State, func(state.Key, int64)) {
			j := join.NewTimed(h.Clock, join.Stay[int64]{After: 4, Alone: h.emit}, join.Stay[int64]{After: 9})
			return j.State(listNumber, listNumber), func(key state.Key, v int64) {
				own, other, hasMet := &j.Left, &j.Right, false
				if v%3 == 0 {
					own, other = other, own
				}
				for kept := other.First(key); kept != nil; kept = other.Next() {
					kept.HasMet, hasMet = true, true
					h.Yield("%d %d", v, kept.Row)
				}
				own.Keep(key, value.Some(h.Clock.Time+v%11), v, hasMet)
			}
		},
		"lookup": func(h *harness) (operator.State, func(state.Key, int64)) {
			l := join.NewLookup[int64](h.Clock)
			return l.State(listNumber), func(key state.Key, v int64) {
				h.Yield("%v", l.Find(key))
				if l.Done(); v%4 == 0 {
					l.Replace(key, v)
				} else {
					l.Add(key, v)
				}
			}
		},
		"recognize": func(h *harness) (operator.State, func(state.Key, int64)) {
			type match = recognize.Match[int64]
			rises := func(v *int64, m *match, _ *struct{}) (holds, ok bool) { return *v > *m.First(0, 0)+4, true }
			r := recognize.New(h.Clock, recognize.Pattern[int64, struct{}]{
				Variables: []recognize.Variable[int64, struct{}]{{Min: 1, Max: -1}, {Min: 0, Max: 1}, {Min: 1, Max: 1, Test: rises}},
				Within:    12, Skip: recognize.ToNext,
				Emit: func(m *match, _ *struct{}) {
					h.Yield("%d %d %d at %d", *m.First(0, 0), *m.Last(1, 0), *m.Last(2, 0), h.Clock.Time)
				},
			})
			return r.State(listNumber), r.Add
		},
		"without": func(h *harness) (operator.State, func(state.Key, int64)) {
			w := join.NewWithout(h.Clock, 12, h.emit)
			return w.State(listNumber), func(key state.Key, v int64) {
				w.Cancel(key, func(row *int64) bool { return *row > v+3 })
				w.Wait(key, v)
			}
		},
		"rolling rows": rolling(&window.Sliding{By: window.ByRows, Size: 12}), "rolling time": rolling(&window.Sliding{By: window.ByTime, Size: 20}),
		"join by count": joined(state.Expiry{Rows: 5}), "join by time": joined(state.Expiry{Milliseconds: 12}),
		"pattern":          matching(pattern.Automaton[int64]{Lifetime: 9}, pattern.Step[int64]{}, false),
		"keyed pattern":    matching(pattern.Automaton[int64]{}, pattern.Step[int64]{}, true),
		"sequence":         matching(pattern.Automaton[int64]{Sequence: pattern.SequenceAlways}, pattern.Step[int64]{}, true),
		"stopping pattern": matching(pattern.Automaton[int64]{}, pattern.Step[int64]{Absence: pattern.Restarts, For: 4}, true),
	}
	maps.Copy(all, updating)
	for name, keep := range map[string]window.Retention{
		"unbounded":       &window.Sliding{By: window.Unbounded},
		"rows":            &window.Sliding{By: window.ByRows, Size: 4},
		"time":            &window.Sliding{By: window.ByTime, Size: 9},
		"attribute":       &window.Sliding{By: window.ByAttribute, Size: 9},
		"today":           &window.Sliding{By: window.ByDay, Zone: time.UTC},
		"rows batch":      &window.Batch{By: window.ByRows, Size: 4},
		"time batch":      &window.Batch{By: window.ByTime, Size: 7},
		"attribute batch": &window.Batch{By: window.ByAttribute, Size: 7},
		"sorted rows":     &window.Sorted{By: window.ByRows, Size: 4, NewestLeaves: true, Drains: true},
		"sorted time":     &window.Sorted{By: window.ByTime, Size: 3},
		"first unique":    &window.Keyed{Keeps: window.FirstUnique},
		"unique":          &window.Keyed{Keeps: window.LastUnique},
		"frequent":        &window.Keyed{Keeps: window.Frequent, Size: 3},
		"lossy frequent":  &window.Keyed{Keeps: window.LossyFrequent, Size: 5, Share: 0.1},
	} {
		all["window "+name], all["window join "+name] = general(keep, 0), windowJoined(keep, false)
		all["waiting join "+name] = windowJoined(keep, true)
	}
	all["window unbounded"] = general(&window.Sliding{By: window.Unbounded, Lookback: 2}, 2)
	return all
}
