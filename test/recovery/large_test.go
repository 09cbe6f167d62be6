//go:build unix

package recovery

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/cqlgen/cqlgen/internal/launch"
)

// manyCallers makes state that is too large for a checkpoint's own file, and of which little changes at a time.
func manyCallers(calls, callers int) (e events) {
	random := rand.New(rand.NewPCG(*seed, 2))
	for i := range calls {
		now := 1_767_225_600_000 + 100*i
		e.calls = append(e.calls, fmt.Sprintf("%d,c%d,d,%d,1.5", now, random.IntN(callers), random.IntN(600)))
		if i%3 == 0 {
			e.places = append(e.places, fmt.Sprintf(`{"ts":%d,"caller":"c%d","cell":%d}`, now, random.IntN(callers), random.IntN(50)))
		}
	}
	return e
}

func TestLargeState(t *testing.T) {
	skipIfShort(t)
	load := func(t *testing.T) *job {
		return newJob(t, launch.Go).load("large.cql", manyCallers(120_000, 30_000), plain)
	}
	unbroken := load(t).unbroken()
	t.Run("kills", func(t *testing.T) {
		k := newKiller(launch.Go, 8, 200)
		k.untilSatisfied(t, func(t *testing.T, _ int) {
			j := load(t)
			if k.torment(j, unbroken).equals(unbroken); len(j.entries()) > 3 {
				t.Errorf("the state folder holds %v", j.list("state/*"))
			}
		})
	})
	t.Run("any one file is damaged", func(t *testing.T) {
		crashed := load(t).crashWithEntries(unbroken.size(gauge) / 2)
		passedOver := 0
		for _, name := range slices.Concat(crashed.checkpoints(), crashed.entries()) {
			if crashed.size(name) == 0 {
				continue // The kill came just as it was made.
			}
			j := newJob(t, launch.Go).become(crashed)
			j.edit(name, flipByte)
			r := j.run().equals(unbroken).resumed(unbroken)
			passedOver += strings.Count(r.messages, "notice: "+name+" is damaged, ")
		}
		if passedOver != 2 {
			t.Errorf("%d files were found damaged, want the newest checkpoint and its entries", passedOver)
		}
		for _, name := range crashed.entries() {
			must(t, os.Remove(crashed.path(name)))
		}
		crashed.refuses("every checkpoint in state is damaged; restore the folder from a copy, or remove it to start from the beginning")
	})
	t.Run("a file grows", func(t *testing.T) {
		j := load(t)
		j.run().ends(0)
		j.wantPrivateCheckpoints(0o700)
		spoilt := newJob(t, launch.Go).become(j)
		const call = "1767237600000,c1,d,5,1.5\n"
		if r := j.grow("in/calls", call).lacks(startsOver); r.eventsRead() > 1 {
			r.failf("want only the new event read")
		}
		// The end has closed all windows, so only the checkpoint from before it has much state.
		before := spoilt.entries()[0]
		spoilt.edit(before, flipByte)
		spoilt.grow("in/calls", call).says("notice: "+before+" is damaged, so ", " cannot go back to before the end of its inputs\n", startsOver)
	})
}

// crashWithEntries kills a job once its gauge has some length, and both checkpoints have files of entries.
// A rehearsal has taken those by then, however slow the disk is.
func (j *job) crashWithEntries(length int64) *job {
	j.t.Helper()
	for range 20 {
		p := j.start("--rehearse-recovery")
		p.until(func() bool { return j.size(gauge) >= length })
		if p.kill().status == killed && len(j.checkpoints()) == 2 && len(j.entries()) >= 2 {
			return j
		}
		must(j.t, os.RemoveAll(j.path("state")))
		must(j.t, os.Remove(j.path(gauge)))
	}
	j.t.Fatal("no run was killed in time")
	return nil
}

// largeStateGrows goes on, with other tasks, from what the tasks of a run had added to their files of entries.
func largeStateGrows(j *job) {
	j.load("large.cql", manyCallers(60_000, 30_000), plain)
	j.run("--parallelism", "2", "--workers", "2", "--checkpoint-every", "10ms").ends(0)
	if j.wantPrivateCheckpoints(0o700); len(j.entries()) == 0 {
		j.t.Fatal("there is no file of entries")
	}
	j.extend("in/calls", "1767231600000,c1,d,5,1.5\n")
	if r := j.run("--parallelism", "3").equals(j.unbroken()).lacks(startsOver, "damaged"); r.eventsRead() > 100 {
		r.failf("want only the new event read, and those that waited within their lateness")
	}
}

func TestKillsWithLargeStateOnStorm(t *testing.T) {
	if !*long {
		t.Skip("runs only with -long")
	}
	k := newKiller(launch.Storm, 0, 3)
	k.untilSatisfied(t, func(t *testing.T, _ int) {
		j := newJob(t, launch.Storm).load("large.cql", manyCallers(2*manyCalls, 60_000), plain)
		unbroken := j.unbroken()
		k.torment(j, unbroken).equals(unbroken)
	})
}
