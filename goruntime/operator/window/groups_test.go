package window

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// With so many groups they are fetched ahead, sorted by their bytes, and merged in batches.
func TestManyGroupsCloseInOrder(t *testing.T) {
	const size, advance = 30_000, 10_000
	type result struct{ end, key, sum int64 }
	var got, want []result
	clock := operator.NewClock()
	clock.IgnoreOrigins()
	w := NewRangeWindow(clock, size, advance, Aggregate[int64]{
		Merge: func(s, later *int64) { *s += *later },
		Close: func(w *Closed, s *int64) { got = append(got, result{w.End, w.Key.Int(), *s}) },
	})
	sums, random := map[result]int64{}, rand.New(rand.NewPCG(1, 1))
	for time := int64(0); time < 10*advance; {
		var keys [operator.Lookahead]int64
		for i := range keys {
			keys[i] = random.Int64N([]int64{20_000, 100}[time/(6*advance)])
		}
		if ahead := w.Lookahead(); ahead != nil {
			for _, key := range keys {
				ahead.Expect(state.KeyOfInt(key))
			}
			ahead.Fetch()
		}
		for _, key := range keys {
			time++
			clock.Begin(time)
			*w.Add(state.KeyOfInt(key)) += time
			for end := (time/advance + 1) * advance; end <= time+size; end += advance {
				sums[result{end: end, key: key}] += time
			}
		}
	}
	if room := w.table.Room() + w.sealed.Len(); room > 2048 || w.openOrigins.Len()+w.sealedOrigins.Len() > 0 {
		t.Errorf("a hundred groups have room for %d, and %d origins", room, w.openOrigins.Len())
	}
	clock.End()
	for window := range maps.Keys(sums) {
		want = append(want, result{window.end, window.key, sums[window]})
	}
	slices.SortFunc(want, func(a, b result) int { return cmp.Or(cmp.Compare(a.end, b.end), cmp.Compare(a.key, b.key)) })
	if !slices.Equal(got, want) {
		t.Errorf("the %d results differ from the %d that are wanted", len(got), len(want))
	}
}
