package state

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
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
		var numbers [MostExpected]int
		for i := range numbers {
			numbers[i] = random.IntN(4 * recordsPerPage)
			ahead.Expect(i, keyOf(numbers[i]))
		}
		if table.IsLarge() {
			ahead.Fetch(&table.Numbering, len(numbers))
		}
		isFilling := round < 4000
		for _, n := range numbers[round%50/49:] { // Now and then an expected key does not come.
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
