package operator_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/cqlgen/cqlgen/goruntime/state"
)

// saving takes a machine's checkpoints, and keeps their two lists of chunks as a state folder does.
type saving struct {
	*running
	saver state.Saver
	lists [2][]byte
	cuts  int
	// body is that of the last cut, which has written so many bytes of chunks.
	body    []byte
	written int
}

func (s *saving) cut() (isWhole bool) {
	w := s.saver.BeginCut()
	s.Save(w)
	s.body, s.cuts, s.written = w.Buffer, s.cuts+1, 0
	list := &s.lists[s.cuts%2]
	if isWhole = s.saver.EndCut(); isWhole {
		*list = nil
	}
	var turn sync.Mutex
	s.saver.Workers, s.saver.Out = 2, func(chunk []byte) []byte {
		turn.Lock()
		defer turn.Unlock()
		*list, s.written = append(*list, chunk...), s.written+len(chunk)
		return chunk
	}
	return isWhole
}

func (s *saving) checkpoint() {
	s.cut()
	s.saver.Sweep(math.MaxInt, always)
}

func always() bool { return true }

func never() bool { return false }

func (s *saving) chunks() []byte { return s.lists[s.cuts%2] }

// restored makes a machine of a checkpoint that was taken at some time.
func restored(t *testing.T, name string, time int64, body, chunks []byte) *running {
	t.Helper()
	entries, err := state.ReadEntries(chunks)
	if err != nil {
		t.Fatal(err)
	}
	m, r := start(t, name), entries.Reader(body)
	m.Clock.Advance(time)
	if m.Restore(r); r.End() != nil {
		t.Fatal(r.Err())
	}
	return m
}

// tides makes events of a few keys, and now and then a flood of keys in an instant, so that state grows and shrinks.
type tides struct {
	*rand.Rand
	time, flood int64
}

func (e *tides) next(m *running, n int) {
	key := e.Int64N(12)
	if n%2500 == 300 {
		e.flood = 1400
	}
	if e.flood > 0 {
		e.flood, key = e.flood-1, 12+e.Int64N(20_000)
	} else if e.IntN(3) == 0 {
		e.time += e.Int64N(3) * e.Int64N(3)
	}
	m.Clock.Begin(e.time)
	m.event(state.KeyOfText(fmt.Sprintf("%0*d", 1+key%4*6, key)), e.Int64N(13))
	m.Clock.Settle()
	m.Got = m.Got[:0]
}

func TestChangesRestoreAsWhole(t *testing.T) {
	for name := range machines {
		t.Run(name, func(t *testing.T) {
			s, events := &saving{running: start(t, name)}, tides{Rand: rand.New(rand.NewPCG(22, uint64(len(name))))}
			for n := 0; n < 5000; {
				for end := n + events.IntN(4)*events.IntN(40); n < end; n++ {
					events.next(s.running, n)
				}
				whole, time := s.snapshot(), s.Clock.Reached()
				s.cut()
				// The sweep is held back for a while, so that events meet entries which are still owed.
				for end := n + events.IntN(3)*events.IntN(60); n < end || !s.saver.Sweep(1+events.IntN(2000), never); n++ {
					events.next(s.running, n)
				}
				if !bytes.Equal(restored(t, name, time, s.body, s.chunks()).snapshot(), restored(t, name, time, whole, nil).snapshot()) {
					t.Fatalf("checkpoint %d, which was through after %d events, differs from a whole save", s.cuts, n)
				}
			}
		})
	}
}

// Each of these keeps all keys of an instant, in entries that are saved apart.
var savedApart = []string{
	"tuple", "time", "range", "session", "batch", "gather", "rolling time", "join by time", "timed join", "without", "delay", "combine", "lookup",
	"distinct", "distinct for ever", "recognize", "totals", "keep", "rank", "updating join",
}

func TestFewChangesWriteFewBytes(t *testing.T) {
	for _, name := range savedApart {
		t.Run(name, func(t *testing.T) {
			const keys = 3000
			s := &saving{running: start(t, name)}
			add := func(key int64) {
				s.Clock.Begin(0)
				s.event(state.KeyOfText(fmt.Sprint(key)), 4)
				s.Clock.Settle()
			}
			for key := range int64(keys) {
				add(key)
			}
			s.checkpoint()
			s.checkpoint()
			whole := s.written
			for key := range int64(10) {
				add(key * 700)
				if s.checkpoint(); whole < keys || s.written+len(s.body) > 300 {
					t.Fatalf("%d bytes were written for one event, and %d for all", s.written+len(s.body), whole)
				}
			}
		})
	}
}
