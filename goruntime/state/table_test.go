package state

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

// The table grows past several pages, changes while its buckets move, and shrinks again.
func TestTableAgreesWithAMap(t *testing.T) {
	var table Table[int]
	var ahead Lookahead
	model, random := map[int]bool{}, rand.New(rand.NewPCG(1, 1))
	keyOf := func(n int) Key {
		if n%50 == 0 {
			return longKey(n)
		}
		return KeyOfInt(int64(n))
	}
	whileGrowing, mostRoom := 0, 0
	for round := range 16_000 {
		var numbers [64]int
		for i := range numbers {
			numbers[i] = random.IntN(4 * recordsPerPage)
		}
		if ahead.Start(&table.Numbering) != nil {
			for _, n := range numbers {
				ahead.Expect(keyOf(n))
			}
			ahead.Fetch()
		}
		isFilling := round < 4000
		for _, n := range numbers[round%50/40*(round%20):] { // Now and then some expected keys do not come.
			id := ahead.Find(&table.Numbering, keyOf(n))
			if (id != None) != model[n] || id != None && (*table.At(id) != n || table.Key(id) != keyOf(n)) {
				t.Fatalf("in round %d, key %d has the number %d", round, n, id)
			}
			if id == None && isFilling {
				table.Insert(keyOf(n), n)
				model[n] = true
			} else if id != None && (!isFilling || random.IntN(3) == 0) {
				if table.growth != nil {
					whileGrowing++
				}
				table.Remove(id)
				table.Shrink()
				delete(model, n)
			}
		}
		mostRoom = max(mostRoom, table.Room())
	}
	if table.Len() != len(model) || table.Room() > 1024 || mostRoom < 2*recordsPerPage || whileGrowing == 0 {
		t.Errorf("%d keys for %d, room for %d after %d, and %d removed while growing", table.Len(), len(model), table.Room(), mostRoom, whileGrowing)
	}
}

func TestTableGoesOnWhileItsBucketsAreMade(t *testing.T) {
	var table Table[struct{}]
	const keys = 3 * madeAtOnce / 2
	for n := range int64(keys) {
		if table.Insert(KeyOfInt(n), struct{}{}); table.Find(KeyOfInt(n/2)) != int32(n/2) {
			t.Fatalf("key %d is lost among %d", n/2, n)
		}
	}
	if !table.buckets.hold(keys) {
		t.Errorf("%d keys have only %d buckets", keys, len(table.buckets))
	}
}

func TestSortOrdersKeysAsTheyCompare(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, prefix := range []int{0, 5, 12, 40} {
		var table Table[struct{}]
		table.Insert(Key{}, struct{}{})
		for range 5000 {
			text := []byte(strings.Repeat("p", prefix*random.IntN(2)))
			for range random.IntN(20) {
				text = append(text, "\x00\x00\x00\x01a\xff"[random.IntN(6)])
			}
			if key := KeyOfBytes(text); table.Find(key) == None {
				table.Insert(key, struct{}{})
			}
		}
		ids, want := slices.Collect(table.Numbers), slices.SortedFunc(table.Numbers, table.Compare)
		if table.Sort(ids); !slices.Equal(ids, want) {
			t.Errorf("with a prefix of %d, the keys are out of order", prefix)
		}
		for i := range want[1:] {
			if !table.Precedes(want[i], want[i+1]) || table.Precedes(want[i+1], want[i]) {
				t.Fatalf("%v must precede %v", table.Key(want[i]), table.Key(want[i+1]))
			}
		}
	}
}

// A filter drops some of the expected events. The guesses must still be those of the keys that come.
func TestLookaheadCatchesUp(t *testing.T) {
	var table Table[int]
	var ahead Lookahead
	for n := range 2 * cachedKeys {
		table.Insert(KeyOfInt(int64(n)), n)
	}
	for _, stride := range []int{1, 2, 5, 30} {
		ahead.Start(&table.Numbering)
		for n := range MostExpected {
			ahead.Expect(KeyOfInt(int64(n + 100*stride)))
		}
		ahead.Fetch()
		for n := 0; n < MostExpected; n += stride {
			if id := ahead.Find(&table.Numbering, KeyOfInt(int64(n+100*stride))); int(id) != n+100*stride || int(ahead.next) != n+1 {
				t.Fatalf("with a stride of %d, key %d has the number %d, and %d is next", stride, n, id, ahead.next)
			}
		}
	}
}

// BenchmarkPauses reports the longest call while a table grows to three million keys, and while it empties.
func BenchmarkPauses(b *testing.B) {
	const keys = 3_000_000
	var growing, shrinking time.Duration
	for b.Loop() {
		var table Table[[6]int64]
		for n := range int64(keys) {
			start := time.Now()
			table.Insert(KeyOfInt(n), [6]int64{})
			growing = max(growing, time.Since(start))
		}
		for n := range int64(keys) {
			start := time.Now()
			table.Delete(KeyOfInt(n * 1_000_003 % keys))
			shrinking = max(shrinking, time.Since(start))
		}
	}
	b.ReportMetric(growing.Seconds()*1000, "ms-growing")
	b.ReportMetric(shrinking.Seconds()*1000, "ms-shrinking")
}
