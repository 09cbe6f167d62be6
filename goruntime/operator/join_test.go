package operator

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// arrive takes an event, whose row is its name, through one side of a join.
func (h *harness) arrive(j *Join[string, string], side int, time int64, key Key, name string) {
	h.clock.Begin(time)
	if side == leftSide {
		for right := j.FirstRight(key); right != nil; right = j.NextRight() {
			h.yield("%s+%s", name, *right)
		}
		j.KeepLeft(name)
		return
	}
	for left := j.FirstLeft(key); left != nil; left = j.NextLeft() {
		h.yield("%s+%s", *left, name)
	}
	j.KeepRight(name)
}

func TestJoinByTime(t *testing.T) {
	h := newHarness(t)
	j := NewJoin[string, string](h.clock, Retention{Milliseconds: 10}, Retention{Milliseconds: 10})
	h.arrive(j, leftSide, 0, text("k"), "a")
	h.arrive(j, leftSide, 1, text("other"), "b")
	h.arrive(j, leftSide, 2, text("k"), "c")
	h.want()
	h.arrive(j, rightSide, 9, text("k"), "x")
	h.want("a+x", "c+x")
	h.arrive(j, rightSide, 10, text("k"), "y")
	h.want("c+y")
	h.wantOldestHeld(2)
	h.arrive(j, leftSide, 19, text("k"), "d")
	h.want("d+y")
	h.clock.End()
	h.wantOldestHeld(Never)
}

func TestNullKeyMatchesNothingButTakesAPlace(t *testing.T) {
	h := newHarness(t)
	j := NewJoin[string, string](h.clock, Retention{Events: 2}, Retention{Events: 2})
	h.arrive(j, leftSide, 0, text("k"), "a")
	h.arrive(j, leftSide, 0, text("k"), "b")
	h.arrive(j, leftSide, 0, Key{}, "c")
	h.arrive(j, rightSide, 0, Key{}, "x")
	h.want()
	h.arrive(j, rightSide, 0, text("k"), "y")
	h.want("b+y")
}

func TestJoinAgreesWithAModel(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	events := samples(random)
	for _, kept := range [][2]Retention{{{Milliseconds: 9}, {Milliseconds: 4}}, {{Events: 7}, {Milliseconds: 9}}} {
		h := newHarness(t)
		j := NewJoin[string, string](h.clock, kept[leftSide], kept[rightSide])
		var sides [2][]int
		for i, e := range events {
			side := random.IntN(2)
			h.arrive(j, side, e.time, text(e.key), fmt.Sprint(i))
			other, r := &sides[1-side], kept[1-side]
			for len(*other) > 0 && (r.Events > 0 && int64(len(*other)) > r.Events || r.Events == 0 && e.time-events[(*other)[0]].time >= r.Milliseconds) {
				*other = (*other)[1:]
			}
			var want []string
			for _, partner := range *other {
				if events[partner].key == e.key {
					var pair [2]int
					pair[side], pair[1-side] = i, partner
					want = append(want, fmt.Sprintf("%d+%d", pair[leftSide], pair[rightSide]))
				}
			}
			h.want(want...)
			sides[side] = append(sides[side], i)
		}
		if room := max(len(j.sides[leftSide].longs.ring), len(j.left.ring), len(j.sides[rightSide].events.ring)); room > 1024 {
			t.Errorf("there is still room for %d, with five keys left", room)
		}
	}
}
