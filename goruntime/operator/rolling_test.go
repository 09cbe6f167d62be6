package operator

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/value"
)

// sums selects each entering or leaving value with its group's sum, as "key:value=sum".
func (h *harness) sums(output Output) Select[int64, int64, string] {
	return Select[int64, int64, string]{
		Output: output,
		Add:    func(sum, v *int64) { *sum += *v },
		Remove: func(sum, v *int64) { *sum -= *v },
		Result: func(result *string, group Key, sum, v *int64) (Key, bool) {
			*result = fmt.Sprintf("%s:%d=%d", h.keys.TextOf(group).V, *v, *sum)
			return Key{}, true
		},
		Emit: func(result *string) { h.yield("%s", *result) },
	}
}

func (h *harness) send(w *Window[int64], time int64, a Arrival, group string, v int64) {
	h.clock.Begin(time)
	*w.Arrive(a) = v
	w.Admit(text(group))
	w.Deliver()
}

func TestRowsThatLeaveTogetherAreOneDelivery(t *testing.T) {
	h := newHarness(t)
	w := NewWindow(h.clock, Keep{Kind: SlidingTime, Size: 10}, h.sums(Output{Entering: true, Leaving: true, Rows: EachGroup, Reads: AfterDelivery}))
	h.send(w, 0, Arrival{}, "y", 1)
	h.send(w, 0, Arrival{}, "x", 2)
	h.send(w, 0, Arrival{}, "y", 4)
	h.send(w, 9, Arrival{}, "y", 8)
	h.want("y:1=1", "x:2=2", "y:4=5", "y:8=13")
	h.wantOldestHeld(1)
	h.clock.Advance(10)
	h.want("x:2=0", "y:4=8")
	h.wantOldestHeld(4)
	h.clock.End()
	h.want("y:8=0")
	h.wantOldestHeld(Never)
}

func TestABatchCountsTheRowsThatWait(t *testing.T) {
	h := newHarness(t)
	w := NewWindow(h.clock, Keep{Kind: RowsBatch, Size: 3}, h.sums(Output{Entering: true, Rows: LastOfGroup}))
	for i, group := range []string{"y", "x", "y", "x"} {
		h.send(w, 0, Arrival{}, group, 1<<i)
	}
	h.clock.End()
	h.want("y:4=5", "x:2=2")
	if got := w.Unfilled(); got != 1 {
		t.Errorf("%d rows wait, want 1", got)
	}
}

func TestWindowsForgetKeysThatHoldNothing(t *testing.T) {
	for _, keep := range []Keep{
		{Kind: SlidingRows}, {Kind: SlidingTime, Size: 5}, {Kind: TimeBatch, Size: 5, Restarts: true},
		{Kind: SortedRows, Size: 2, Drains: true}, {Kind: SortedTime, Size: 5},
	} {
		h := newHarness(t)
		w := NewWindow(h.clock, keep, h.sums(Output{Entering: true}))
		for i := range int64(3000) {
			h.send(w, i/2000, Arrival{Partition: intKey(i)}, fmt.Sprint(i), 1)
		}
		h.clock.End()
		partitions, groups := &w.keeper.partitions.table, &w.selector.groups.table
		if len(h.got) != 3000 || partitions.len()+groups.len() > 0 || len(partitions.entries)+len(groups.entries) > 2048 {
			t.Errorf("%+v: %d results, and %d partitions and %d groups are left", keep, len(h.got), partitions.len(), groups.len())
		}
	}
}

func TestJoinAggregatesCoverTheLivePairs(t *testing.T) {
	h := newHarness(t)
	lastTen := Keep{Kind: SlidingTime, Size: 10}
	j := NewWindowJoin(h.clock, Pairs[int64, int64, int64]{
		Left: Side{Keep: lastTen, Triggers: true, Outer: true}, Right: Side{Keep: lastTen},
		Admit: func(pair, left, right *int64, _ bool) (Key, bool) {
			*pair = *left + *right
			return text("all"), true
		},
	}, h.sums(Output{Entering: true}))
	arrive := func(side func(Arrival, Key, *int64), time, v int64) {
		h.clock.Begin(time)
		side(Arrival{}, text("k"), &v)
	}
	arrive(j.Left, 0, 1)
	arrive(j.Right, 1, 100)
	arrive(j.Left, 2, 2)
	h.want("all:1=1", "all:102=103")
	arrive(j.Left, 10, 4)
	h.want("all:104=206")
	arrive(j.Left, 11, 8)
	h.want("all:8=8")
	if h.clock.End(); j.buckets.table.len()+j.selector.groups.table.len() > 0 {
		t.Error("keys or groups are left at the end")
	}
}

func TestRollingKeepsItsGroupsApartWhileItShrinks(t *testing.T) {
	clock := NewClock()
	w := NewRolling[int64, int64](clock, Keep{Kind: SlidingTime, Size: 10})
	add := func(time, group, v int64) int64 {
		clock.Begin(time)
		for sum, old := w.Slide(0); old != nil; sum, old = w.Next() {
			*sum -= *old
		}
		sum := w.Enter(intKey(group), &v)
		*sum += v
		return *sum
	}
	for group := range int64(5000) {
		add(0, group, 1)
	}
	if got := []int64{add(5, 4000, 2), add(10, 4000, 4), add(15, 4000, 8), add(15, 7, 16)}; !slices.Equal(got, []int64{3, 6, 12, 16}) {
		t.Errorf("the sums are %v", got)
	}
	if room := len(w.rows.ring) + len(w.groups.entries); room > 2048 {
		t.Errorf("there is still room for %d rows and groups", room)
	}
	if allocations := testing.AllocsPerRun(100, func() { add(clock.Now()+1, 7, 1) }); allocations > 0 {
		t.Errorf("an event makes %v allocations", allocations)
	}
}

func TestExtremesFollowValuesThatLeave(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var queueMin QueueMin[int64]
	var heapMax HeapMax[int64]
	var queued, heaped []int64
	for range 3000 {
		v := random.Int64N(40)
		queued, heaped = append(queued, v), append(heaped, v)
		queueMin.Add(intKey(v), value.Some(v))
		heapMax.Add(intKey(v), value.Some(v))
		for len(queued) > 1+random.IntN(60) {
			i := random.IntN(len(heaped))
			queueMin.Remove(intKey(queued[0]))
			heapMax.Remove(intKey(heaped[i]))
			queued, heaped = queued[1:], slices.Delete(heaped, i, i+1)
		}
		if queueMin.Result().V != slices.Min(queued) || heapMax.Result().V != slices.Max(heaped) {
			t.Fatalf("the least of %v is %v, and the greatest of %v is %v", queued, queueMin.Result(), heaped, heapMax.Result())
		}
	}
}

func TestScheduleFindsItsNextBoundary(t *testing.T) {
	const all = 1<<64 - 1
	for want, change := range map[string]func(*Schedule){
		"2027-05-01 06:30:15": func(s *Schedule) { s.Days = all },
		"2027-05-03 06:30:15": func(s *Schedule) { s.Days, s.NearestWeekday = 1<<1, true },
		"2027-10-29 06:30:15": func(s *Schedule) { s.DaysFromEnd, s.NearestWeekday, s.Months = 1, true, 1<<10 },
		"2027-05-11 06:30:15": func(s *Schedule) { s.Days, s.Weekdays, s.Week = all, 1<<time.Tuesday, 2 },
		"2027-05-25 06:30:15": func(s *Schedule) { s.Days, s.Weekdays, s.Week = all, 1<<time.Tuesday, -1 },
		"2032-02-29 06:30:15": func(s *Schedule) { s.Days, s.Months, s.Years = 1<<29, 1<<2, []int{2030, 2032} },
		"never":               func(s *Schedule) { s.Days, s.Months = 1<<30, 1<<2 },
	} {
		s := &Schedule{Seconds: 1 << 15, Minutes: 1 << 30, Hours: 1 << 6, Months: all, Weekdays: all}
		change(s)
		got := "never"
		if next := s.after(time.Date(2027, 4, 30, 6, 30, 15, 0, time.UTC).UnixMilli()); next != Never {
			got = time.UnixMilli(next).UTC().Format(time.DateTime)
		}
		if got != want {
			t.Errorf("%+v: got %s, want %s", s, got, want)
		}
	}
}
