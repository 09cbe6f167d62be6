package run

import (
	"cmp"
	"errors"
	"slices"

	"github.com/cqlgen/cqlgen/goruntime/internal/core"
	"github.com/cqlgen/cqlgen/goruntime/internal/store"
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// A run that has reached the end of its inputs has relied on it: it has taken a last line for whole, and
// closed its windows. If an input then grows, the next run goes back to before that.

// retreat is how far a process has gone back from its newest checkpoint.
type retreat int

const (
	toNewest retreat = iota
	toBeforeEnd
	toStart
)

// errRetreat ends a runner that has opened no output, so that a new one starts from further back.
var errRetreat = errors.New("the run goes further back")

// growth is what recovery needs to know of inputs that grow.
type growth struct {
	// These two go into checkpoints.
	isRepeatable bool
	// beforeEnd is nil, or a checkpoint from just before the run relied on its inputs' end.
	beforeEnd *store.Checkpoint
	// outgrown names the files and folders that now have records which should have come before the checkpoint.
	outgrown []string
}

func (r *runner) loadCheckpoint() error {
	v := &r.recovery
	if v.isRepeatable = true; r.retreat == toStart {
		return nil
	}
	notice := r.notice
	if r.retreat != toNewest {
		notice = func(string) {} // It has been said.
	}
	checkpoint, chunks, err := r.store.Load(notice)
	if v.path = checkpoint.Path; err != nil || v.path == "" {
		return err
	}
	if err = v.read(&checkpoint, chunks); err != nil {
		return err
	}
	// Whether a pipe has more cannot be seen without taking it.
	readPipe := !r.rehearsal.begun && slices.ContainsFunc(v.from.inputs, func(in savedInput) bool { return in.source == pipeSource })
	if v.beforeEnd == nil || r.retreat != toBeforeEnd && !readPipe {
		return nil
	}
	if chunks, err = r.store.Chunks(v.beforeEnd); errors.As(err, &store.Damaged{}) {
		r.notice(cannotGoBack(err, v.path))
		v.beforeEnd = nil
		return nil
	} else if err != nil {
		return err
	}
	return v.read(v.beforeEnd, chunks)
}

func (v *recovery) read(c *store.Checkpoint, chunks []byte) (err error) {
	reader := state.NewReader(c.Body)
	reader.Format, v.from = c.Format, saved{}
	v.from.transfer(state.Codec{R: reader})
	if v.entries, err = state.ReadEntries(chunks); cmp.Or(err, reader.End()) != nil {
		return unreadableCheckpoint(v.path)
	}
	if v.isRepeatable, v.beforeEnd = v.from.isRepeatable, c.Earlier; len(v.from.beforeEnd) > 0 {
		v.beforeEnd = &store.Checkpoint{Format: c.Format, Body: v.from.beforeEnd}
	}
	return nil
}

// checkGrowth returns errRetreat if the checkpoint does not hold for the inputs as they are now.
func (r *runner) checkGrowth() error {
	v := &r.recovery
	if r.store == nil {
		return nil
	}
	if r.program.OnEnding = r.keepBeforeEnd; r.rehearsal.begun {
		return nil
	}
	r.checkUnreadFiles()
	if v.beforeEnd != nil && (len(v.outgrown) > 0 || slices.ContainsFunc(r.feeds, (*feed).topicHasMore)) {
		r.retreat = toBeforeEnd
		return errRetreat
	}
	if len(v.outgrown) > 0 && v.isRepeatable && r.writesOnlyFiles() {
		r.notice(startingOver(v.outgrown[0]))
		r.retreat = toStart
		return errRetreat
	}
	for _, file := range v.outgrown {
		v.notices = append(v.notices, cannotStartOver(file))
	}
	r.retreat = toNewest
	return nil
}

func (g *growth) noteOutgrown(f *inputFile) {
	if name := cmp.Or(f.folder, f.name); !slices.Contains(g.outgrown, name) {
		g.outgrown = append(g.outgrown, name)
	}
}

// checkUnreadFiles finds the files that should have been begun by the time of the checkpoint, and were not.
func (r *runner) checkUnreadFiles() {
	files := map[*core.Partition]*inputFile{}
	for _, f := range r.feeds {
		files[&f.partition] = f.file
	}
	for _, part := range r.program.Parts {
		// Whether a partition that loses ties to the present one has been read.
		winsTies := false
		for _, partition := range slices.Backward(part.Partitions()) {
			if f := files[partition]; f != nil && r.recovery.resumed[f.input] && f.belongsBefore(part.Clock.Now(), winsTies) {
				r.recovery.noteOutgrown(f)
			}
			winsTies = winsTies || partition.Place != core.Place{}
		}
	}
}

func (f *inputFile) belongsBefore(now int64, winsTies bool) bool {
	if !f.isNew {
		first := f.firstTime()
		return first > operator.MinTime && first < now
	}
	isBefore := func(t int64) bool { return t < now || t == now && winsTies }
	if f.input.Time == core.ByArrival {
		return isBefore(f.input.TimeOfFiles())
	}
	return f.findsTime(false, func(times []int64) bool { return slices.ContainsFunc(times, isBefore) })
}

// topicHasMore waits for the first records of a partition that has an end.
func (f *feed) topicHasMore() bool {
	if f.partition.IsFile || f.partition.Live {
		return false
	}
	if len(f.early) == 0 {
		f.early = append(f.early, f.await(f.reading))
	}
	return f.early[0].batch != nil
}

// writesOnlyFiles counts a final table as one, since it is written whole wherever it goes.
func (r *runner) writesOnlyFiles() bool {
	return len(r.program.Statements) == 0 && !slices.ContainsFunc(r.routes, func(to route) bool {
		return !to.isFinal() && (!to.isFile() || isStream(to.where))
	})
}

// keepBeforeEnd takes a checkpoint for later ones to carry. A live input cannot be read again from
// there, so then only the very end will do.
func (r *runner) keepBeforeEnd(isLast bool) {
	v := &r.recovery
	if v.beforeEnd != nil || len(r.program.Parts) > 1 || r.live && !isLast {
		return
	}
	for _, w := range r.folderOutputs {
		w.files.Pin()
	}
	v.beforeEnd = r.beginCheckpoint(!isLast, func() {})
}
