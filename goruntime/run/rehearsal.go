package run

import (
	"errors"
	"io"
	"os"
	"slices"

	"github.com/cqlgen/cqlgen/goruntime/flags"
	"github.com/cqlgen/cqlgen/goruntime/internal/core"
)

// eagerRehearsals is how many events are each followed by a rehearsal.
const eagerRehearsals = 40

// errRehearse ends a runner that has taken a checkpoint, so that a new one starts from it.
var errRehearse = errors.New("the run rehearses its recovery")

// rehearsal is the progress of --rehearse-recovery, and what it cannot open a second time.
type rehearsal struct {
	// allowance counts down the events until the next rehearsal, by when there will have been events.
	allowance, events int64
	count             int
	// begun is set from the first rehearsal on, and last from the one after the end.
	begun, last bool
	// pipes are filed by their stream, and devices by their path.
	pipes   map[string]*feed
	devices map[string]*os.File
	noticed map[string]bool
}

func (r *runner) rehearsalIsDue() bool {
	return r.given.Has(flags.RehearseRecovery) && r.interrupted.Err() == nil && r.program.Err == nil &&
		(r.rehearsal.allowance == 0 || r.finished() && !r.rehearsal.last)
}

func (r *runner) rehearse() error {
	h := &r.rehearsal
	h.begun, h.last, h.count = true, r.finished(), h.count+1
	if h.allowance == 0 {
		if h.events, h.allowance = max(h.events, 1), 1; h.events >= eagerRehearsals {
			h.allowance = h.events / 8
		}
		h.events += h.allowance
	}
	return errRehearse
}

// inheritPipe goes on with the feed of the runner before, from where that had got to.
func (r *runner) inheritPipe(in *core.Input, f *feed) {
	old := &f.partition
	if b := old.Unfinished(); b != nil {
		f.early = slices.Insert(f.early, 0, delivery{batch: b})
	} else if old.Ended() {
		f.early = []delivery{{err: io.EOF}}
	}
	f.inherited = true
	r.addFeed(f, core.Partition{Input: in, Name: old.Name, Live: true})
}
