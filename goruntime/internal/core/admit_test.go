package core

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

const malformed = -998

// sendMixed is send, with malformed records among the events.
func (s *source) sendMixed(records []int64) {
	var times []int64
	var rejects []format.Malformed
	for _, time := range records {
		if time == malformed {
			rejects = append(rejects, format.Malformed{Before: len(times)})
		} else {
			times = append(times, time)
		}
	}
	s.send(times...)
	b := s.pending[len(s.pending)-1]
	b.Malformed, b.NextOffset = rejects, 0
}

func TestOrderDoesNotDependOnBatches(t *testing.T) {
	run := func(seed uint64, batchSize int) string {
		random := rand.New(rand.NewPCG(seed, 0))
		r := newRig(t)
		r.program.OnReject = func(reject Reject) { r.log = append(r.log, fmt.Sprint(reject.Kind, ":", reject.Stream, reject.Line)) }
		for _, name := range []string{"a", "b", "c"}[:1+random.IntN(3)] {
			s := r.source(name, 1000*random.Int64N(4), false)
			s.atEnd = true
			records := make([]int64, 30)
			for i := range records {
				if records[i] = 1000 * (int64(i)/2 + random.Int64N(4)); random.IntN(5) == 0 {
					records[i] = malformed
				}
			}
			for batch := range slices.Chunk(records, batchSize) {
				s.sendMixed(batch)
			}
		}
		r.part.RestoreTime([]int64{0})
		r.window()
		for r.part.Step(r.now) {
		}
		if r.unreleased != 0 {
			t.Fatalf("seed %d: %d batches were not released", seed, r.unreleased)
		}
		return strings.Join(r.log, " ")
	}
	for seed := range uint64(100) {
		want := run(seed, 1)
		for _, batchSize := range []int{2, 7, 30} {
			if got := run(seed, batchSize); got != want {
				t.Fatalf("seed %d, in batches of %d:\n%s\none by one:\n%s", seed, batchSize, got, want)
			}
		}
	}
}
