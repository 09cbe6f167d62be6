package operator_test

import (
	"encoding/hex"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/operator/window"
	"github.com/cqlgen/cqlgen/goruntime/state"
	"github.com/cqlgen/cqlgen/goruntime/value"
	"github.com/cqlgen/cqlgen/internal/testing/golden"
)

const savedEvents, restartEvents = 30, 120

// step hands a machine its n'th event. Keys are NULL, empty, short and long.
func (m *running) step(n int64) {
	m.Clock.Begin(n*3/2 + n/40*30 - 50)
	keys := [...]state.Key{state.KeyOfText("a"), {}, state.KeyOfText("a"), state.KeyOfText("a key too long to be packed"), state.KeyOfText("")}
	m.event(keys[n*n%11%5], n*7%13)
}

type running struct {
	*harness
	operator.State
	event func(key state.Key, v int64)
}

func start(t *testing.T, name string) *running {
	m := &running{harness: newHarness(t)}
	m.State, m.event = machines[name](m.harness)
	return m
}

func (m *running) snapshot() []byte {
	var w state.Writer
	m.Save(&w)
	return w.Buffer
}

func (m *running) restart(name string) *running {
	m.T.Helper()
	s := saving{running: m}
	s.checkpoint()
	return m.restartFrom(name, s.body, s.chunks())
}

func (m *running) restartFrom(name string, saved, chunks []byte) *running {
	m.T.Helper()
	fresh := restored(m.T, name, m.Clock.Reached(), saved, chunks)
	fresh.Got = m.Got
	clear(saved)
	clear(chunks)
	return fresh
}

func TestRestartsChangeNoResult(t *testing.T) {
	for name := range machines {
		t.Run(name, func(t *testing.T) {
			whole, broken := start(t, name), start(t, name)
			for n := range int64(restartEvents) {
				whole.step(n)
				broken.step(n)
				broken = broken.restart(name)
			}
			whole.Clock.End()
			broken.Clock.End()
			ended := broken.restart(name)
			if ended.Clock.End(); len(whole.Got) < 3 {
				t.Errorf("only %d results", len(whole.Got))
			}
			ended.Want(whole.Got...)
		})
	}
}

// The files have what the releases of formats 1 and 2 saved after so many events. They never change.
func TestEarlierFormatsAreRestored(t *testing.T) {
	for _, path := range []string{"testdata/state.txt", "testdata/format2.txt"} {
		restoreAll(t, path)
	}
}

func restoreAll(t *testing.T, path string) {
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(file)) {
		name, digits, _ := strings.Cut(strings.TrimSpace(line), ": ")
		t.Run(name, func(t *testing.T) {
			saved, err := hex.DecodeString(digits)
			if err != nil {
				t.Fatal(err)
			}
			whole := start(t, name)
			for n := range int64(savedEvents) {
				whole.step(n)
			}
			whole.Got = nil
			restored := whole.restartFrom(name, saved, nil)
			for n := int64(savedEvents); n < restartEvents; n++ {
				whole.step(n)
				restored.step(n)
			}
			whole.Clock.End()
			restored.Clock.End()
			restored.Want(whole.Got...)
		})
	}
}

// Checkpoints outlive releases. If these bytes change, the old ones must still be read.
func TestSavedBytesStayForEver(t *testing.T) {
	var got strings.Builder
	for _, name := range slices.Sorted(maps.Keys(machines)) {
		s := &saving{running: start(t, name)}
		for n := range int64(savedEvents) {
			// The last checkpoint adds its changes to the first.
			if s.step(n); n >= savedEvents-3 {
				s.checkpoint()
			}
		}
		fmt.Fprintf(&got, "%s: %x %x\n", name, s.body, s.chunks())
		entries, err := state.ReadEntries(s.chunks())
		if err != nil {
			t.Fatal(err)
		}
		for _, saved := range [][]byte{s.body, s.snapshot()} {
			for size := range saved {
				r := entries.Reader(saved[:size])
				if start(t, name).Restore(r); r.End() == nil {
					t.Errorf("%s is restored from %d of its %d bytes", name, size, len(saved))
				}
			}
		}
	}
	golden.Check(t, "testdata/format3.txt", got.String())
}

func TestOnlyTimeWindowsStartAnewAfterTheEnd(t *testing.T) {
	for name, goesOn := range map[string]bool{
		"tuple": true, "batch": true, "rolling rows": true, "join by count": true, "combine": true, "broadcast": true, "stopping pattern": true,
		"time": false, "range": false, "session": false, "rolling time": false, "join by time": false, "distinct": false, "without": false,
	} {
		t.Run(name, func(t *testing.T) {
			ended, peer := start(t, name), start(t, name)
			for n := range int64(60) {
				if ended.step(n); goesOn {
					peer.step(n)
				}
			}
			ended.Clock.End()
			grown := ended.restart(name)
			grown.Got, peer.Got = nil, nil
			for n := int64(60); n < restartEvents; n++ {
				grown.step(n)
				peer.step(n)
			}
			grown.Want(peer.Got...)
		})
	}
}

func TestOverdueTimersFireWhenTimeNextMoves(t *testing.T) {
	before, after := newHarness(t), newHarness(t)
	var saved state.Writer
	old := window.NewTimeWindow(before.Clock, 10, 10, before.totals())
	before.Clock.Begin(0)
	old.Add(state.KeyOfText("a")).count.Add()
	old.State((*totals).transfer).Save(&saved)

	after.Clock.Advance(50)
	window.NewTimeWindow(after.Clock, 10, 10, after.totals()).State((*totals).transfer).Restore(state.NewReader(saved.Buffer))
	if after.Clock.Advance(after.Clock.Due()); len(after.Got) != 1 || after.Clock.Now() != 50 {
		t.Errorf("at the time %d, the results are %q", after.Clock.Now(), after.Got)
	}
}

// BenchmarkSnapshot saves the window of the billing workload, when each key has two slices.
func BenchmarkSnapshot(b *testing.B) {
	type bill struct {
		sum    value.SumInt
		latest value.Max[int64]
	}
	const halfDay, now = 43_200_000, 1_800_000_000_000
	for _, keys := range []int64{10_000, 1_000_000} {
		b.Run(fmt.Sprint(keys), func(b *testing.B) {
			clock := operator.NewClock()
			w := window.NewRangeWindow(clock, 2*halfDay, halfDay, window.Aggregate[bill]{Merge: func(_, _ *bill) {}, Close: func(*window.Closed, *bill) {}})
			for i := range 2 * keys {
				clock.Begin(now + i/keys*halfDay)
				s := w.Add(state.KeyOfText(fmt.Sprint(600_000_000 + i*(1+i/keys*61_803_398)%keys)))
				s.sum.Add(value.Some(i))
				s.latest.Add(value.Some(clock.Now()))
			}
			var written int
			save := w.State(func(s *bill, c state.Codec) { operator.Transfer(c, &s.sum, &s.latest) }).Save
			for b.Loop() {
				saver := state.Saver{Out: func(chunk []byte) []byte {
					written += len(chunk)
					return chunk
				}}
				save(saver.BeginCut())
				saver.EndCut()
				saver.Sweep(math.MaxInt, always)
			}
			b.ReportMetric(float64(written/b.N)/float64(keys), "B/key")
		})
	}
}
