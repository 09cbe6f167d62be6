package run

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/internal/core"
)

const (
	// flushEvery bounds how long a busy run holds back the results of a live input.
	flushEvery = 20 * time.Millisecond
	// longestSleep is how often a quiet run looks around.
	longestSleep = 500 * time.Millisecond
	commitEvery  = 2 * time.Second
	// commitTimeout keeps a broker that is away from holding up the run.
	commitTimeout = 3 * time.Second
)

// run handles events until the inputs end, the run fails or it is interrupted.
func (r *runner) run() error {
	defer r.program.StartCores()()
	defer r.writeLoad(time.Now())
	if r.listen(time.Now()); r.live && r.pulse == nil {
		r.pulse = startPulse(r.lasting)
	}
	if r.store != nil {
		r.beginCheckpoints()
	}
	r.committed = time.Now()
	for !r.finished() && r.goesOn() {
		r.growTopics()
		r.turnWatched()
		now := time.Now()
		if r.live && r.pulse.wasFrozen(now) {
			r.listen(now)
		}
		if r.live && len(r.folderOutputs) > 0 {
			r.program.Drain() // Stream time must not pass the rows of a folder's partition.
		}
		r.tickFolders(now)
		progressed := r.step(now)
		if r.keepUp(now); r.hosting != nil {
			r.hosting.afterStep(now)
		}
		if r.store == nil && len(r.topics) > 0 && len(r.tables)+len(r.wholeFiles) == 0 && now.Sub(r.committed) >= commitEvery {
			r.commit()
			r.committed = time.Now()
		}
		isQuiet := !progressed && !r.program.Cursor.Halted.Load()
		if isQuiet {
			r.flush(false)
		}
		r.releaseEarly(now)
		if sweeps := r.sweep(); isQuiet && !sweeps {
			r.sleep(now)
		}
	}
	return r.finish()
}

func (r *runner) listen(now time.Time) {
	for _, part := range r.program.Parts {
		part.Listen(now)
	}
}

// step gives a turn to each live part, and to the first of the others that has not finished. So their
// rejects come in one order, wherever batches are cut.
func (r *runner) step(now time.Time) (progressed bool) {
	busy := false
	for _, part := range r.program.Parts {
		if live := part.Live(); live || !busy {
			progressed = part.Step(now) || progressed
			busy = busy || !live && !part.Finished()
		}
	}
	return progressed
}

func (r *runner) finished() bool {
	return !slices.ContainsFunc(r.program.Parts, func(part *core.Part) bool { return !part.Finished() })
}

// keepUp does what must not wait for a busy run to fall quiet.
func (r *runner) keepUp(now time.Time) {
	if r.live && now.Sub(r.flushed) >= flushEvery {
		r.flush(false)
		r.flushed = now
	}
	r.rejectLog.renew(now)
	r.progress.update(r.started, r.eventsHere, now)
}

func (r *runner) flush(confirm bool) {
	r.program.Drain()
	for _, d := range r.destinations {
		if d.flush(confirm); d.messages != nil {
			r.rejectRefused()
		}
	}
}

func (r *runner) sleep(now time.Time) {
	patience := r.patienceOfHeld(now, longestSleep)
	for _, part := range r.program.Parts {
		patience = part.Patience(now, patience)
	}
	defer r.serial.NoteWait(time.Now())
	select {
	case <-r.wake:
	case <-r.reading.Done():
	case <-time.After(patience):
	}
}

// commit records the offsets of the events whose results have been written, and that nothing holds.
func (r *runner) commit() {
	oldestHeld := map[*core.Part]int64{}
	for _, t := range r.topics {
		part := t.input.Part
		if _, known := oldestHeld[part]; !known && slices.ContainsFunc(t.ledgers, func(l *core.Ledger) bool { return !l.IsEmpty() }) {
			oldestHeld[part] = part.OldestHeld()
		}
		next := make([]int64, len(t.ledgers))
		for i, ledger := range t.ledgers {
			next[i] = ledger.Settle(oldestHeld[part])
		}
		if next = r.shownOffsets(t, next); slices.Equal(next, t.committed) {
			continue
		}
		if r.flush(true); r.program.Err != nil {
			return
		}
		r.commitTopic(t, next)
	}
}

func (r *runner) commitTopic(t *topic, next []int64) {
	if slices.Equal(next, t.committed) {
		return
	}
	ctx, cancel := context.WithTimeout(r.program.Context, commitTimeout)
	defer cancel()
	err := t.Commit(ctx, next)
	if err == nil {
		t.committed = next
	} else if !t.warned {
		r.warn(cannotCommit(t.input.Name, err))
	}
	t.warned = err != nil
}

func (r *runner) finish() error {
	p := r.program
	p.Drain()
	again := r.rehearsalIsDue()
	if p.Err == nil && !again && !r.finished() {
		r.drainPipes()
	}
	r.flush(true)
	if r.endFolders(again); r.store != nil {
		r.lastCheckpoint()
	}
	areWritten := !again && r.writeTables()
	if !again {
		r.writeWholeFiles(areWritten)
	}
	if r.store == nil && areWritten && (r.live || r.finished() || len(r.wholeFiles) == 0) {
		r.commit()
	}
	for _, d := range r.destinations {
		if again && d.file != nil && isStream(d.name) {
			r.rehearsal.devices[d.name] = d.file.file
		} else {
			d.check(d.writer.close())
		}
	}
	if again && p.Err == nil {
		return r.rehearse()
	}
	if errors.Is(p.Err, errClosedPipe) {
		r.progress.clear()
		return p.Err
	}
	if r.hosting == nil {
		r.progress.print(r.summary(time.Since(p.Start)))
	}
	if p.Err == nil && !r.finished() && !r.live {
		return errInterrupted
	}
	return p.Err
}
