package operator

import (
	"fmt"
	"slices"
	"testing"

	"github.com/cqlgen/cqlgen/goruntime/value"
)

// burst is enough keys for tables to be compacted once most of them have gone.
const burst = 5000

// Each test feeds a burst at time 0, and then a few more keys, which must outlive the compaction.
func burstKey(i int) Key {
	return TextKey(value.Some(fmt.Sprintf("a key that is too long to pack %05d", i)))
}

func TestSessionsOutliveABurstWhoseMemoryIsFreed(t *testing.T) {
	clock := NewClock()
	var closed []string
	w := NewSessionWindow(clock, 10, Aggregate[int]{Close: func(w *Closed, n *int) {
		closed = append(closed, fmt.Sprint(w.Start, w.End, *n))
	}})
	add := func(time int64, key int) {
		clock.Begin(time)
		*w.Add(burstKey(key))++
	}
	for i := range burst {
		add(0, i)
	}
	add(5, 4000)
	add(6, 3000)
	add(12, 4000)
	if len(closed) != burst-2 || len(w.sessions) != 2 || len(w.table.entries) != 2 {
		t.Fatalf("%d sessions have closed, and there is room for %d", len(closed), len(w.sessions))
	}
	clock.End()
	if got, want := closed[burst-2:], []string{"0 16 2", "0 22 3"}; !slices.Equal(got, want) || clock.OldestHeld() != Never {
		t.Errorf("got %q, want %q and nothing held", got, want)
	}
}

func TestDistinctOnForgetsWithoutFurtherEvents(t *testing.T) {
	clock := NewClock()
	d := NewDistinctOn(clock, 10)
	for i := range burst + 1 {
		clock.Begin(int64(i / burst * 5))
		d.Passes(burstKey(i))
	}
	clock.Advance(14)
	if len(d.keys.entries) != 1 || d.Passes(burstKey(burst)) || clock.OldestHeld() != burst+1 {
		t.Errorf("there is room for %d keys, and the last should be the only one held", len(d.keys.entries))
	}
	if clock.Advance(15); d.keys.len() != 0 || !d.Passes(burstKey(burst)) {
		t.Error("the last key is still remembered")
	}
}

func TestWithoutCancelsWithinAChainAfterABurst(t *testing.T) {
	clock := NewClock()
	var rows []int
	w := NewWithout(clock, 10, func(row *int) { rows = append(rows, *row) })
	for i := range burst + 4 {
		clock.Begin(int64(i / burst * 5))
		w.Wait(burstKey(min(i, burst)), i)
	}
	clock.Begin(12)
	w.Cancel(burstKey(burst), func(row *int) bool { return *row%2 == 1 })
	w.Wait(burstKey(burst), -1)
	if len(w.chains.entries) != 1 || clock.OldestHeld() != burst+1 {
		t.Errorf("there is room for %d keys, and event %d is held", len(w.chains.entries), clock.OldestHeld())
	}
	clock.Begin(15)
	w.Cancel(burstKey(burst), nil)
	clock.End()
	if got, want := rows[burst:], []int{burst, burst + 2}; !slices.Equal(got, want) || w.waiting.len()+w.chains.len() != 0 {
		t.Errorf("got %v, want %v and nothing kept", got, want)
	}
}

func TestTopKeepsLittleMoreThanItsLimit(t *testing.T) {
	clock := NewClock()
	var rows []int32
	var keys Keys
	top := NewTop(clock, 3, func(row *int32) { rows = append(rows, *row) })
	for i := range int32(burst) {
		if clock.Begin(0); top.Admits(keys.Sortable("d", IntKey(value.Some(i/2)))) {
			top.Keep(i)
		}
		if len(top.rows) > 6 {
			t.Fatalf("%d rows are kept", len(top.rows))
		}
	}
	if clock.Advance(1); !slices.Equal(rows, []int32{burst - 2, burst - 1, burst - 4}) || clock.OldestHeld() != Never {
		t.Errorf("got %v", rows)
	}
}
