package memory

import "testing"

func TestGarbageFollowsWhatHoldsPointers(t *testing.T) {
	for _, c := range []struct {
		live, scanned uint64
		want          int
	}{{0, 0, 100}, {3 << 20, 0, 100}, {1 << 30, 1 << 29, 100}, {1 << 30, 1 << 28, 56}, {1 << 34, 1 << 20, 5}} {
		if got := garbagePercent(c.live, c.scanned); got != c.want {
			t.Errorf("%d live bytes of which %d are scanned allow %d%%, want %d%%", c.live, c.scanned, got, c.want)
		}
	}
}

func TestAllowedGarbageIsTheSameInAnyHeap(t *testing.T) {
	for live, want := range map[uint64]int{0: 800, 16 << 20: 200, 320 << 20: 10} {
		if got := percentFor(32<<20, live); got != want {
			t.Errorf("%d live bytes allow %d%%, want %d%%", live, got, want)
		}
	}
}
