package operator

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cqlgen/cqlgen/goruntime/value"
)

// list is an aggregate that shows exactly which events went into a window, and in what order.
type list struct{ values []int64 }

func (l *list) merge(later *list) { l.values = slices.Concat(l.values, later.values) }

// harness gathers what operators yield, so that a test can check it after each step.
type harness struct {
	t     *testing.T
	clock *Clock
	keys  Keys
	got   []string
}

func newHarness(t *testing.T) *harness { return &harness{t: t, clock: NewClock()} }

func text(s string) Key { return TextKey(value.Some(s)) }

func (h *harness) yield(format string, args ...any) {
	h.got = append(h.got, fmt.Sprintf(format, args...))
}

// aggregate yields a window as "key[values]", with its bounds if it has any.
func (h *harness) aggregate() Aggregate[list] {
	return Aggregate[list]{Merge: (*list).merge, Close: func(w *Closed, s *list) {
		bounds := ""
		if w.Start != w.End {
			bounds = fmt.Sprintf(" %d..%d", w.Start, w.End)
		}
		h.yield("%s%v%s", h.keys.TextOf(w.Key).V, s.values, bounds)
	}}
}

// add adds an event whose value is its time.
func (h *harness) add(add func(Key) *list, time int64, key string) {
	h.clock.Begin(time)
	s := add(text(key))
	s.values = append(s.values, time)
}

func (h *harness) want(results ...string) {
	h.t.Helper()
	if !slices.Equal(h.got, results) {
		h.t.Fatalf("got\n  %s\nwant\n  %s", strings.Join(h.got, "\n  "), strings.Join(results, "\n  "))
	}
	h.got = nil
}

func (h *harness) wantOldestHeld(event int64) {
	h.t.Helper()
	if got := h.clock.OldestHeld(); got != event {
		h.t.Fatalf("the oldest event held is %d, want %d", got, event)
	}
}
