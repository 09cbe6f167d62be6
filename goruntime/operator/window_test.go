package operator

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/cqlgen/cqlgen/goruntime/value"
)

func TestTupleWindow(t *testing.T) {
	h := newHarness(t)
	w := NewTupleWindow(h.clock, 3, 2, h.aggregate())
	step := func(time int64, key string, results ...string) {
		t.Helper()
		h.add(w.Add, time, key)
		w.CloseIfFull()
		h.want(results...)
	}
	step(1, "a")
	step(2, "b")
	step(3, "a")
	step(4, "a", "a[1 3 4]")
	h.wantOldestHeld(2)
	step(5, "a")
	step(6, "a", "a[4 5 6]")
	h.clock.End()
	h.want()
	if got := w.Unfilled(); got != 2 {
		t.Errorf("%d events are left, want 2", got)
	}
}

func TestBatchWindow(t *testing.T) {
	h := newHarness(t)
	w := NewBatchWindow(h.clock, h.aggregate())
	step := func(time int64, key string, opens, closes bool, results ...string) {
		t.Helper()
		h.clock.Begin(time)
		if s := w.Add(text(key), opens); s != nil {
			if s.values = append(s.values, time); closes {
				w.Close()
			}
		}
		h.want(results...)
	}
	step(1, "a", false, true)
	step(2, "a", true, false)
	step(3, "b", true, true, "b[3]")
	step(4, "a", true, false)
	step(5, "a", false, true, "a[2 4 5]")
	step(6, "a", false, false)
	h.wantOldestHeld(Never)
	step(7, "b", true, false)
	if got := w.Unfilled(); got != 1 {
		t.Errorf("%d events are left, want 1", got)
	}
}

func TestTimeWindow(t *testing.T) {
	h := newHarness(t)
	w := NewTimeWindow(h.clock, 10, 4, h.aggregate())
	h.add(w.Add, 0, "b")
	h.add(w.Add, 0, "a")
	h.add(w.Add, 3, "b")
	h.add(w.Add, 6, "b")
	h.clock.Advance(9)
	h.want()
	h.add(w.Add, 10, "b")
	h.want("a[0] 0..10", "b[0 3 6] 0..10")
	h.wantOldestHeld(4)
	h.clock.End()
	h.want("b[6 10] 6..16", "b[10] 10..20")
	h.wantOldestHeld(Never)
}

func TestRangeWindow(t *testing.T) {
	h := newHarness(t)
	w := NewRangeWindow(h.clock, 5, 3, h.aggregate())
	h.add(w.Add, -4, "b")
	h.want()
	h.add(w.Add, -2, "a")
	h.want()
	h.add(w.Add, 100, "b")
	h.want("a[-2] -6..-1", "b[-4] -6..-1", "a[-2] -3..2")
	h.clock.End()
	h.want("b[100] 96..101", "b[100] 99..104")
}

func TestTimersThatAreDueTogetherFireByRank(t *testing.T) {
	h := newHarness(t)
	var second *RangeWindow[list]
	first := NewRangeWindow(h.clock, 10, 10, Aggregate[list]{Merge: (*list).merge, Close: func(*Closed, *list) {
		s := second.Add(text("cascade"))
		s.values = append(s.values, h.clock.Now())
	}})
	second = NewRangeWindow(h.clock, 20, 20, h.aggregate())
	h.add(first.Add, 1, "a")
	h.add(first.Add, 12, "a")
	h.wantOldestHeld(1)
	h.add(first.Add, 20, "a")
	h.want("cascade[9 19] 0..20")
	h.wantOldestHeld(3)
}

// sample is an event of the tests against a model.
type sample struct {
	time int64
	key  string
}

// samples alternates between many keys and few, so that tables grow and are compacted.
func samples(random *rand.Rand) (events []sample) {
	time := int64(-50)
	for _, keys := range []int{3, 2500, 2, 2500, 5} {
		for range 3000 {
			if keys < 100 && random.IntN(4) == 0 || random.IntN(300) == 0 {
				time += random.Int64N(4)
			}
			key := strconv.Itoa(random.IntN(keys))
			if key[0] == '1' {
				key += " is too long to be inline"
			}
			events = append(events, sample{time, key})
		}
	}
	return events
}

// modelWindow keeps every event. end tells when the window of a group's oldest event, not before a
// time, closes.
func modelWindow(events []sample, size, advance int64, end func(oldest, notBefore int64) int64) (results []string) {
	groups := map[string][]int64{}
	for now := events[0].time; len(events) > 0 || len(groups) > 0; now++ {
		var closing []string
		for key, times := range groups {
			if end(times[0], now) == now {
				closing = append(closing, key)
			}
		}
		slices.Sort(closing)
		for _, key := range closing {
			results = append(results, describe(key, groups[key]))
			groups[key] = slices.DeleteFunc(groups[key], func(t int64) bool { return t < now-size+advance })
		}
		maps.DeleteFunc(groups, func(_ string, times []int64) bool { return len(times) == 0 })
		for ; len(events) > 0 && events[0].time == now; events = events[1:] {
			groups[events[0].key] = append(groups[events[0].key], now)
		}
	}
	return results
}

func describe(key string, times []int64) string {
	distinct := map[int64]bool{}
	for _, t := range times {
		distinct[t%7] = true
	}
	return fmt.Sprint(key, times, len(distinct))
}

func TestWindowsAgreeWithAModel(t *testing.T) {
	for i, shape := range [][2]int64{{1, 1}, {12, 12}, {12, 6}, {13, 5}, {20, 1}} {
		size, advance := shape[0], shape[1]
		events := samples(rand.New(rand.NewPCG(1, uint64(i))))
		h := newHarness(t)
		aggregate := Aggregate[list]{Merge: (*list).merge, Distincts: 1, Close: func(w *Closed, s *list) {
			h.got = append(h.got, fmt.Sprint(h.keys.TextOf(w.Key).V, s.values, w.Distinct(0)))
		}}
		run := func(gs *groups, add func(Key) *list, added func()) {
			for _, e := range events {
				h.add(add, e.time, e.key)
				gs.AddDistinct(0, IntKey(value.Some(e.time%7)))
				added()
			}
			h.clock.End()
			h.clock = NewClock()
		}

		timed := NewTimeWindow(h.clock, size, advance, aggregate)
		run(&timed.groups, timed.Add, func() {})
		h.want(modelWindow(events, size, advance, func(oldest, _ int64) int64 { return oldest + size })...)

		ranged := NewRangeWindow(h.clock, size, advance, aggregate)
		run(&ranged.groups, ranged.Add, func() {})
		h.want(modelWindow(events, size, advance, func(_, now int64) int64 { return now + ((size-now)%advance+advance)%advance })...)

		counted := NewTupleWindow(h.clock, size, advance, aggregate)
		run(&counted.groups, counted.Add, counted.CloseIfFull)
		var want []string
		held := map[string][]int64{}
		for _, e := range events {
			if held[e.key] = append(held[e.key], e.time); int64(len(held[e.key])) == size {
				want, held[e.key] = append(want, describe(e.key, held[e.key])), held[e.key][advance:]
			}
		}
		h.want(want...)
	}
}

func TestMemoryFallsWhenKeysExpire(t *testing.T) {
	h := newHarness(t)
	w := NewTimeWindow(h.clock, 10, 5, h.aggregate())
	for _, time := range []int64{0, 6} {
		for key := range 10_000 {
			h.add(w.Add, time, strconv.Itoa(key))
		}
	}
	h.add(w.Add, 12, "stays")
	h.clock.Advance(16)
	if room := cap(w.table.entries) + len(w.table.slots) + cap(w.states.open) + cap(w.states.sealed); room > 20 {
		t.Errorf("there is room for %d things, with one key left", room)
	}
	h.got = nil
	h.clock.End()
	h.want("stays[12] 12..22")
}

func TestDistinctValuesLeaveWithTheirLastSlice(t *testing.T) {
	var d distinct
	for v := range int64(5000) {
		d.add(IntKey(value.Some(v)), 0)
	}
	d.add(IntKey(value.Some(int64(7))), 1)
	d.add(IntKey(value.Some(int64(9))), 2)
	for slice, want := range []int{2, 1, 0} {
		if d.dropThrough(int64(slice)); d.values.len() != want || len(d.values.entries) > 2 {
			t.Fatalf("after slice %d there are %d values in %d entries, want %d", slice, d.values.len(), len(d.values.entries), want)
		}
	}
}

func TestEventsAllocateNothing(t *testing.T) {
	clock := NewClock()
	var keys Keys
	counts := Aggregate[value.CountRows]{Merge: (*value.CountRows).Merge, Close: func(*Closed, *value.CountRows) {}}
	timed, ranged, counted := NewTimeWindow(clock, 50, 10, counts), NewRangeWindow(clock, 50, 10, counts), NewTupleWindow(clock, 50, 10, counts)
	join := NewJoin[int, int](clock, Retention{Milliseconds: 50}, Retention{Events: 5})
	time := int64(0)
	allocations := testing.AllocsPerRun(5, func() {
		for range 1000 {
			time++
			clock.Begin(time)
			key := keys.Compose(text("k"), IntKey(value.Some(time%5)))
			timed.Add(key).Add()
			ranged.Add(key).Add()
			counted.Add(key).Add()
			counted.CloseIfFull()
			join.FirstRight(key)
			join.KeepLeft(1)
		}
	})
	if allocations > 0 {
		t.Errorf("a thousand events took %v allocations", allocations)
	}
}
