package run

import (
	"runtime"
	"sync/atomic"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/flags"
	"github.com/cqlgen/cqlgen/goruntime/internal/store"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

const (
	// A slice of the sweep lasts as long as the events before it did, within these bounds.
	shortestSlice, longestSlice = time.Millisecond, 10 * time.Millisecond
	// sweepStep is how many bytes it writes between two looks at the clock.
	sweepStep = 16 << 10
)

// checkpointer takes a runner's checkpoints. Each is a cut between two events, which copies all to memory but the
// entries of tables and logs. Those follow in slices between batches, and other goroutines wait for the disk.
type checkpointer struct {
	saver state.Saver
	// draft is nil unless the last cut still lacks entries. sliced is when the last slice ended.
	draft  *store.Draft
	sliced time.Time
	cost   *checkpointCost
	// outcome is nil unless a commit has been begun and not yet been waited for.
	outcome chan error
	due     atomic.Bool
	// saved tells the last checkpoint from a later state.
	saved activity
	// holdsRows is set if the last checkpoint has held rows, and size is what it wrote besides.
	holdsRows bool
	size      atomic.Int64
	// rested is when the next may be taken for held rows, in nanoseconds.
	rested atomic.Int64
}

func (c *checkpointer) isIdle() bool { return c.outcome == nil || len(c.outcome) > 0 }

// activity changes with every record, event, timer and rolled file, but not with time alone.
type activity struct{ read, handled, deadlines, rolled int64 }

func (r *runner) activity() activity {
	a := activity{read: eventsRead(r.program), rolled: r.folderChanges()}
	for _, part := range r.program.Parts {
		a.handled += part.Clock.Events()
		a.deadlines += part.Due()
	}
	return a
}

// goesOn takes the checkpoint for which the program was halted, if that is why it was.
func (r *runner) goesOn() bool {
	halted := &r.program.Cursor.Halted
	if !halted.Load() {
		return true
	}
	if r.store == nil || r.given.Has(flags.RehearseRecovery) && r.rehearsal.allowance == 0 {
		return false
	}
	// This comes first, so that an interrupt or a failure cannot be missed.
	halted.Store(false)
	if r.checkpoints.due.Swap(false) {
		r.checkpointInBackground()
	}
	return r.interrupted.Err() == nil && r.program.Err == nil
}

// remindAfter has the run stop between two events, and look at its checkpoints.
func (r *runner) remindAfter(wait time.Duration) {
	time.AfterFunc(wait, func() {
		r.checkpoints.due.Store(true)
		r.program.Cursor.Halted.Store(true)
		r.nudge()
	})
}

func (r *runner) checkpointInBackground() {
	c, every := &r.checkpoints, wallDuration(r.given.Millis(flags.CheckpointEvery))
	if !c.isIdle() {
		r.remindAfter(min(every, flushEvery)) // One that was taken out of turn is still being written.
		return
	}
	if r.awaitCommit(); r.activity() == c.saved && !c.holdsRows {
		r.remindAfter(every)
		return
	}
	next := time.Now().Add(every)
	r.beginCheckpoint(true, func() { r.remindAfter(time.Until(next)) })
}

// beginCheckpoint makes a cut, and has another goroutine commit it and call then. The result is complete from then on. It is
// nil if the run has failed, since an event may be half handled, or its results unwritten.
func (r *runner) beginCheckpoint(eventsWait bool, then func()) *store.Checkpoint {
	c, began := &r.checkpoints, time.Now()
	if r.awaitCommit(); r.program.Err != nil {
		return nil
	}
	checkpoint, commit := r.cut()
	if commit == nil {
		return nil
	}
	outcome := make(chan error, 1)
	c.outcome, c.sliced, c.cost.eventsWait = outcome, began, eventsWait
	go func() {
		err := commit()
		if outcome <- err; err != nil {
			r.remindAfter(0)
		} else {
			then()
			r.nudge() // Held rows may be waiting for the next.
		}
	}()
	c.slice(began, shortestSlice)
	return checkpoint
}

// sweep is called after each turn of the run's loop. It reports whether it has more to do.
func (r *runner) sweep() (hasMore bool) {
	c := &r.checkpoints
	if c.draft != nil {
		r.program.Drain()
		now := time.Now()
		c.slice(now, min(max(now.Sub(c.sliced), shortestSlice), longestSlice))
	}
	return c.draft != nil
}

// slice goes on with the sweep for a while. Events have stood still since some time.
func (c *checkpointer) slice(since time.Time, length time.Duration) {
	start := time.Now()
	isThrough := c.saver.Sweep(sweepStep, func() bool { return time.Since(start) < length })
	now := time.Now()
	c.cost.note(now.Sub(since), now.Sub(c.sliced))
	if c.sliced = now; isThrough {
		c.endDraft()
	}
}

func (c *checkpointer) endDraft() {
	c.draft.End()
	c.draft = nil
}

// lastCheckpoint leaves no held rows, which a run long after might not find in their place any more.
func (r *runner) lastCheckpoint() {
	for r.checkpoint(); r.checkpoints.holdsRows && r.program.Err == nil; {
		r.checkpoint()
	}
}

// checkpoint returns once a checkpoint is safe, or the run has failed.
func (r *runner) checkpoint() {
	r.beginCheckpoint(false, func() {})
	r.awaitCommit()
}

func (r *runner) awaitCommit() {
	c := &r.checkpoints
	if c.draft != nil {
		r.program.Drain()
		c.saver.Sweep(sweepStep, func() bool { return true })
		c.endDraft()
	}
	if c.outcome != nil {
		r.failWith(<-c.outcome)
		c.outcome = nil
	}
}

// cut returns what commits the present state once the sweep is through, which any goroutine may call.
func (r *runner) cut() (checkpoint *store.Checkpoint, commit func() error) {
	began, held := time.Now(), r.heldBytes()
	r.flush(true)
	deliveries, releases := r.cutDeliveries()
	syncs, publications := r.cutFolders()
	if syncs = append(syncs, r.cutOutputs()...); r.program.Err != nil {
		return nil, nil
	}
	c := &r.checkpoints
	c.saved, c.holdsRows = r.activity(), len(releases) > 0
	c.saver.Least, c.saver.Workers = store.LeastEntries, min(r.parallelism, runtime.GOMAXPROCS(0))
	present, body := r.capture(), c.saver.BeginCut()
	present.deliveries = deliveries
	present.transfer(state.Codec{W: body})
	cost := &checkpointCost{IsWhole: c.saver.EndCut()}
	draft, offsets := r.store.Begin(cost.IsWhole), r.offsets()
	c.draft, c.cost, c.saver.Out, cost.Number = draft, cost, draft.Add, draft.Number
	checkpoint = &store.Checkpoint{Body: body.Buffer, Earlier: r.recovery.beforeEnd}
	return checkpoint, func() (err error) {
		if err := inTurn(syncs); err != nil {
			draft.Abandon()
			return err
		}
		if cost.Bytes, err = draft.Commit(checkpoint); err != nil {
			return err
		}
		took := time.Since(began)
		c.size.Store(cost.Bytes - int64(held))
		c.rested.Store(time.Now().Add(max(heldPause, heldShare*took)).UnixNano())
		if err := inTurn(append(releases, publications...)); err != nil {
			return err
		}
		for i, t := range r.topics {
			r.commitTopic(t, offsets[i])
		}
		if err := cost.log(took); err != nil {
			r.warn(err.Error())
		}
		return nil
	}
}

func inTurn(steps []func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// offsets returns where each partition of each topic is to go on.
func (r *runner) offsets() [][]int64 {
	offsets := make([][]int64, len(r.topics))
	for i, t := range r.topics {
		for _, f := range r.feedsOf(t.input) {
			offsets[i] = append(offsets[i], f.partition.Place.Offset)
		}
	}
	return offsets
}
