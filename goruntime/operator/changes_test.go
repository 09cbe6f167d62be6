package operator_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/cqlgen/cqlgen/goruntime/operator"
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
	// ballast is state beside the machine's that never changes. The more there is, the fewer checkpoints are whole.
	ballast operator.Distinct
}

func (s *saving) cut() {
	w := s.saver.BeginCut()
	s.Save(w)
	s.body, s.cuts, s.written = w.Buffer, s.cuts+1, 0
	s.ballast.State().Save(w)
	list := &s.lists[s.cuts%2]
	if s.saver.EndCut() {
		*list = nil
	}
	var turn sync.Mutex
	s.saver.Workers, s.saver.Out = 2, func(chunk []byte) []byte {
		turn.Lock()
		defer turn.Unlock()
		*list, s.written = append(*list, chunk...), s.written+len(chunk)
		return chunk
	}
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

// tides makes events of a few keys, and now and then two floods of keys. Time stands still for a while after the first
// has expired, so that the second outlasts the shrinking of tables.
type tides struct {
	*rand.Rand
	time int64
}

func (e *tides) next(m *running, n int) {
	key := e.Int64N(12)
	switch phase := n % 2600; {
	case phase == 1600, phase == 1900:
		e.time += 10
	case phase >= 300 && phase < 1700:
		key = 12 + e.Int64N(20_000)
	case (phase < 300 || phase > 2300) && e.IntN(3) == 0:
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
			for key := range int64(10_000) {
				s.ballast.Passes(state.KeyOfInt(key))
			}
			for n := 0; n < 3500; {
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

func TestChunksStayWithinAMultipleOfTheState(t *testing.T) {
	for _, name := range []string{"time", "rolling time", "join by time", "distinct for ever", "keep"} {
		s, events := &saving{running: start(t, name)}, tides{Rand: rand.New(rand.NewPCG(22, 0))}
		wholes := 0
		for n := range 3000 {
			if events.next(s.running, n); n%20 > 0 {
				continue
			}
			s.checkpoint()
			fresh := &saving{running: restored(t, name, s.Clock.Reached(), s.body, s.chunks())}
			if fresh.checkpoint(); len(s.chunks()) > 3*fresh.written {
				t.Fatalf("%s has %d bytes of chunks after %d events, and %d would do", name, len(s.chunks()), n, fresh.written)
			}
			if s.written == len(s.chunks()) {
				wholes++
			}
		}
		if wholes <= 2 || wholes > s.cuts*2/3 {
			t.Errorf("%d of the %d checkpoints of %s are whole", wholes, s.cuts, name)
		}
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
