package window

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/operator/join"
	"github.com/cqlgen/cqlgen/goruntime/state"
	"github.com/cqlgen/cqlgen/goruntime/value"
	"github.com/cqlgen/cqlgen/internal/testing/optest"
)

func TestTupleWindow(t *testing.T) {
	h := newHarness(t)
	w := NewTupleWindow(h.Clock, 3, 2, h.aggregate())
	step := func(time int64, key string, results ...string) {
		t.Helper()
		h.add(w.Add, time, key)
		w.CloseIfFull()
		h.Want(results...)
	}
	step(1, "a")
	step(2, "b")
	step(3, "a")
	step(4, "a", "a[1 3 4]")
	h.WantOldestHeld(2)
	step(5, "a")
	step(6, "a", "a[4 5 6]")
	h.Clock.End()
	h.Want()
	if got := w.Unfilled(); got != 2 {
		t.Errorf("%d events are left, want 2", got)
	}
}

func TestBatchWindow(t *testing.T) {
	h := newHarness(t)
	w := NewBatchWindow(h.Clock, h.aggregate())
	step := func(time int64, key string, opens, closes bool, results ...string) {
		t.Helper()
		h.Clock.Begin(time)
		if s := w.Add(state.KeyOfText(key), opens); s != nil {
			if s.values = append(s.values, time); closes {
				w.Close()
			}
		}
		h.Want(results...)
	}
	step(1, "a", false, true)
	step(2, "a", true, false)
	step(3, "b", true, true, "b[3]")
	step(4, "a", true, false)
	step(5, "a", false, true, "a[2 4 5]")
	step(6, "a", false, false)
	h.WantOldestHeld(state.Never)
	step(7, "b", true, false)
	if got := w.Unfilled(); got != 1 {
		t.Errorf("%d events are left, want 1", got)
	}
}

func TestTimeWindow(t *testing.T) {
	h := newHarness(t)
	w := NewTimeWindow(h.Clock, 10, 4, h.aggregate())
	h.add(w.Add, 0, "b")
	h.add(w.Add, 0, "a")
	h.add(w.Add, 3, "b")
	h.add(w.Add, 6, "b")
	h.Clock.Advance(9)
	h.Want()
	h.add(w.Add, 10, "b")
	h.Want("a[0] 0..10", "b[0 3 6] 0..10")
	h.WantOldestHeld(4)
	h.Clock.End()
	h.Want("b[6 10] 6..16", "b[10] 10..20")
	h.WantOldestHeld(state.Never)
}

func TestRangeWindow(t *testing.T) {
	h := newHarness(t)
	w := NewRangeWindow(h.Clock, 5, 3, h.aggregate())
	h.add(w.Add, -4, "b")
	h.Want()
	h.add(w.Add, -2, "a")
	h.Want()
	h.add(w.Add, 100, "b")
	h.Want("a[-2] -6..-1", "b[-4] -6..-1", "a[-2] -3..2")
	h.Clock.End()
	h.Want("b[100] 96..101", "b[100] 99..104")
}

func TestTimersThatAreDueTogetherFireByRank(t *testing.T) {
	h := newHarness(t)
	var second *RangeWindow[list]
	first := NewRangeWindow(h.Clock, 10, 10, Aggregate[list]{Merge: (*list).merge, Close: func(*Closed, *list) {
		s := second.Add(state.KeyOfText("cascade"))
		s.values = append(s.values, h.Clock.Now())
	}})
	second = NewRangeWindow(h.Clock, 20, 20, h.aggregate())
	h.add(first.Add, 1, "a")
	h.add(first.Add, 12, "a")
	h.WantOldestHeld(1)
	h.add(first.Add, 20, "a")
	h.Want("cascade[9 19] 0..20")
	h.WantOldestHeld(3)
}

// modelWindow keeps every event. end tells when the window of a group's oldest event, not before a
// time, closes.
func modelWindow(events []optest.Sample, size, advance int64, end func(oldest, notBefore int64) int64) (results []string) {
	groups := map[string][]int64{}
	for now := events[0].Time; len(events) > 0 || len(groups) > 0; now++ {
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
		for ; len(events) > 0 && events[0].Time == now; events = events[1:] {
			groups[events[0].Key] = append(groups[events[0].Key], now)
		}
	}
	return results
}

func describe(key string, times []int64) string {
	distinct := map[int64]bool{}
	for _, t := range times {
		distinct[t%7] = true
	}
	return fmt.Sprint(key, times, len(distinct), slices.Sorted(maps.Keys(distinct)))
}

func TestWindowsAgreeWithAModel(t *testing.T) {
	for i, shape := range [][2]int64{{1, 1}, {12, 12}, {12, 6}, {13, 5}, {20, 1}} {
		size, advance := shape[0], shape[1]
		events := optest.Samples(rand.New(rand.NewPCG(1, uint64(i))))
		h := newHarness(t)
		aggregate := Aggregate[list]{Merge: (*list).merge, Distincts: 1, Close: func(w *Closed, s *list) {
			var distinct []int64
			for key := range w.DistinctValues(0) {
				distinct = append(distinct, key.Int())
			}
			slices.Sort(distinct)
			h.Got = append(h.Got, fmt.Sprint(h.Keys.TextOf(w.Key).V, s.values, w.Distinct(0), distinct))
		}}
		run := func(gs *groups, add func(state.Key) *list, added func()) {
			for _, e := range events {
				h.add(add, e.Time, e.Key)
				gs.AddDistinct(0, operator.IntKey(value.Some(e.Time%7)))
				added()
			}
			h.Clock.End()
			h.Clock = operator.NewClock()
		}

		timed := NewTimeWindow(h.Clock, size, advance, aggregate)
		run(&timed.groups, timed.Add, func() {})
		h.Want(modelWindow(events, size, advance, func(oldest, _ int64) int64 { return oldest + size })...)

		ranged := NewRangeWindow(h.Clock, size, advance, aggregate)
		run(&ranged.groups, ranged.Add, func() {})
		h.Want(modelWindow(events, size, advance, func(_, now int64) int64 { return now + ((size-now)%advance+advance)%advance })...)

		counted := NewTupleWindow(h.Clock, size, advance, aggregate)
		run(&counted.groups, counted.Add, counted.CloseIfFull)
		var want []string
		held := map[string][]int64{}
		for _, e := range events {
			if held[e.Key] = append(held[e.Key], e.Time); int64(len(held[e.Key])) == size {
				want, held[e.Key] = append(want, describe(e.Key, held[e.Key])), held[e.Key][advance:]
			}
		}
		h.Want(want...)
	}
}

func TestMemoryFallsWhenKeysExpire(t *testing.T) {
	h := newHarness(t)
	w := NewTimeWindow(h.Clock, 10, 5, h.aggregate())
	for _, time := range []int64{0, 6} {
		for key := range 10_000 {
			h.add(w.Add, time, strconv.Itoa(key))
		}
	}
	h.add(w.Add, 12, "stays")
	h.Clock.Advance(16)
	if room := w.table.Room() + w.sealed.Len() + w.openOrigins.Len() + w.sealedOrigins.Len(); room > 20 {
		t.Errorf("there is room for %d things, with one key left", room)
	}
	h.Got = nil
	h.Clock.End()
	h.Want("stays[12] 12..22")
}

func TestDistinctValuesLeaveWithTheirLastSlice(t *testing.T) {
	var d distinct
	for v := range int64(5000) {
		d.add(operator.IntKey(value.Some(v)), 0)
	}
	d.add(operator.IntKey(value.Some(int64(7))), 1)
	d.add(operator.IntKey(value.Some(int64(9))), 2)
	for slice, want := range []int{2, 1, 0} {
		if d.dropThrough(int64(slice)); d.values.Len() != want || d.values.Room() > 2 {
			t.Fatalf("after slice %d there are %d values in %d entries, want %d", slice, d.values.Len(), d.values.Room(), want)
		}
	}
}

func TestEventsAllocateNothing(t *testing.T) {
	clock := operator.NewClock()
	var keys operator.Keys
	counts := Aggregate[value.CountRows]{Merge: (*value.CountRows).Merge, Close: func(*Closed, *value.CountRows) {}}
	timed, ranged, counted := NewTimeWindow(clock, 50, 10, counts), NewRangeWindow(clock, 50, 10, counts), NewTupleWindow(clock, 50, 10, counts)
	pairs := join.New[int, int](clock, state.Expiry{Milliseconds: 50}, state.Expiry{Rows: 5})
	time := int64(0)
	allocations := testing.AllocsPerRun(5, func() {
		for range 1000 {
			time++
			clock.Begin(time)
			key := keys.Compose(state.KeyOfText("k"), operator.IntKey(value.Some(time%5)))
			timed.Add(key).Add()
			ranged.Add(key).Add()
			counted.Add(key).Add()
			counted.CloseIfFull()
			pairs.Right.First(key)
			pairs.Left.Append(key, 1)
		}
	})
	if allocations > 0 {
		t.Errorf("a thousand events took %v allocations", allocations)
	}
}

func TestSessionsOutliveABurstWhoseMemoryIsFreed(t *testing.T) {
	clock := operator.NewClock()
	var closed []string
	w := NewSessionWindow(clock, 10, Aggregate[int]{Close: func(w *Closed, n *int) {
		closed = append(closed, fmt.Sprint(w.Start, w.End, *n))
	}})
	add := func(time int64, key int) {
		clock.Begin(time)
		*w.Add(optest.BurstKey(key))++
	}
	for i := range optest.Burst {
		add(0, i)
	}
	add(5, 4000)
	add(6, 3000)
	add(12, 4000)
	if len(closed) != optest.Burst-2 || w.table.Room() != 2 {
		t.Fatalf("%d sessions have closed, and there is room for %d", len(closed), w.table.Room())
	}
	clock.End()
	if got, want := closed[optest.Burst-2:], []string{"0 16 2", "0 22 3"}; !slices.Equal(got, want) || clock.OldestHeld() != state.Never {
		t.Errorf("got %q, want %q and nothing held", got, want)
	}
}
