package run

import (
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/goruntime/flags"
	"github.com/cqlgen/cqlgen/goruntime/internal/core"
	"github.com/cqlgen/cqlgen/goruntime/internal/store"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// recovery fits the last checkpoint to today's program and flags.
type recovery struct {
	// path is that of the checkpoint. If there is none, it is empty and so is from.
	path string
	from saved
	// entries are those that from has holes for.
	entries *state.Entries
	// resets are the streams of --reset-state, and emptied those of them that have lost their state.
	resets, emptied []string
	// restored are the operators that keep their state.
	restored []restoredOperator
	// tables are the checkpoint's final tables that no stream has claimed yet.
	tables []savedOperator
	// resumed are the inputs that keep theirs, and sources has the kind of every input.
	resumed map[*core.Input]bool
	sources map[*core.Input]string
	// outputs are the files of the checkpoint, brought up to date. One that today's flags leave out is
	// remembered, so that a later run goes on with it.
	outputs []savedOutput
	// deliveries are those of the checkpoint that no writer has taken over, and are remembered likewise.
	deliveries []savedDelivery
	growth
	// notices wait until nothing can be refused any more.
	notices []string
}

type restoredOperator struct {
	core.Operator
	saved *savedOperator
}

func find[T any](list []T, name string, nameOf func(*T) string) *T {
	for i := range list {
		if strings.EqualFold(nameOf(&list[i]), name) {
			return &list[i]
		}
	}
	return nil
}

func hasName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

// planRecovery matches --reset-state with the program.
func (r *runner) planRecovery() error {
	names := streamNames(r.program)
	for _, o := range r.program.Operators {
		if !hasName(names, o.Into) {
			names = append(names, o.Into)
		}
	}
	r.recovery = recovery{resumed: map[*core.Input]bool{}, sources: map[*core.Input]string{}}
	for _, name := range r.given[flags.ResetState] {
		if !hasName(names, name) {
			return unknownStream(flags.ResetState, name, "stream", names)
		}
		r.recovery.resets = append(r.recovery.resets, name)
	}
	return nil
}

// load locks the state folder, and reads its last checkpoint if there is one.
func (r *runner) load() (err error) {
	if !r.given.Has(flags.StateDir) {
		return nil
	}
	if r.store == nil {
		if r.store, err = store.Open(r.given.Text(flags.StateDir)); err != nil {
			return err
		}
		r.atExit.add(r.store.Close)
	}
	r.program.EndsWhole = true
	v := &r.recovery
	if err = r.loadCheckpoint(); err != nil || v.path == "" {
		return err
	}
	v.outputs, v.deliveries = v.from.outputs, v.from.deliveries
	v.tables = slices.DeleteFunc(slices.Clone(v.from.operators), func(s savedOperator) bool { return !s.isTable() })
	v.from.operators = slices.DeleteFunc(v.from.operators, savedOperator.isTable)
	if !r.rehearsal.begun {
		v.notices = append(v.notices, goingOn(v.path))
	}
	for _, name := range streamNames(r.program) {
		if v.isNewReset(name) {
			v.empty(name)
		}
	}
	return v.matchOperators(r.program.Operators)
}

// isNewReset is false for a flag that the checkpoint's own run had too, so that a run may crash and be
// started again with the same flags.
func (v *recovery) isNewReset(stream string) bool {
	return hasName(v.resets, stream) && !hasName(v.from.resets, stream)
}

func (v *recovery) empty(stream string) {
	if v.isRepeatable, v.beforeEnd = false, nil; !hasName(v.emptied, stream) {
		v.emptied, v.notices = append(v.emptied, stream), append(v.notices, startsEmpty(stream))
	}
}

// matchOperators finds each operator's saved state. An edit may change an operator's ID and nothing else,
// as when it adds HAVING to its query.
func (v *recovery) matchOperators(operators []core.Operator) error {
	matches, unclaimed := make([]*savedOperator, len(operators)), slices.Clone(v.from.operators)
	for _, fits := range []func(*core.Operator, *savedOperator) bool{
		func(o *core.Operator, s *savedOperator) bool { return o.Fingerprint == s.fingerprint && o.ID == s.id },
		func(o *core.Operator, s *savedOperator) bool {
			return o.Fingerprint == s.fingerprint && strings.EqualFold(o.Into, s.into)
		},
		func(o *core.Operator, s *savedOperator) bool { return o.ID == s.id },
		func(o *core.Operator, s *savedOperator) bool { return strings.EqualFold(o.Into, s.into) },
	} {
		for i := range operators {
			if matches[i] != nil {
				continue
			}
			if at := slices.IndexFunc(unclaimed, func(s savedOperator) bool { return fits(&operators[i], &s) }); at >= 0 {
				matches[i], unclaimed = new(unclaimed[at]), slices.Delete(unclaimed, at, at+1)
			}
		}
	}
	for _, s := range unclaimed {
		v.notices = append(v.notices, operatorDropped(s.into, s.id))
	}
	return v.judge(operators, matches)
}

func (v *recovery) judge(operators []core.Operator, matches []*savedOperator) error {
	var streams, ids []string
	for i, o := range operators {
		switch s := matches[i]; {
		case s == nil:
		case s.fingerprint == o.Fingerprint && !v.isNewReset(o.Into):
			v.restored = append(v.restored, restoredOperator{o, s})
		case hasName(v.resets, o.Into):
			v.empty(o.Into)
		default:
			if ids = append(ids, o.ID); !hasName(streams, o.Into) {
				streams = append(streams, o.Into)
			}
		}
	}
	if len(streams) > 0 {
		return misfit{queriesChanged(streams, ids)}
	}
	return nil
}

// restore sets the clocks, the operators and the counts, once the inputs are open.
func (r *runner) restore() error {
	p, v := r.program, &r.recovery
	for _, part := range p.Parts {
		if times := r.savedTimes(part); len(times) > 0 {
			part.RestoreTime(times)
		}
	}
	for _, o := range v.restored {
		var shares []*state.Reader
		for _, share := range o.saved.shares {
			shares = append(shares, v.entries.Reader(share))
		}
		if p.Restore(&o.Operator, shares, o.saved.layout) != nil {
			return unreadableCheckpoint(v.path)
		}
	}
	for _, s := range v.from.inputs {
		if !hasName(inputNames(p), s.name) {
			v.notices, v.isRepeatable = append(v.notices, inputDropped(s.name, s.waiting())), false
		}
	}
	r.restoreCounts()
	return nil
}

// savedTimes returns the time that each input of a part had. A part that keeps nothing starts afresh.
func (r *runner) savedTimes(part *core.Part) (times []int64) {
	v := &r.recovery
	keeps := slices.ContainsFunc(v.restored, func(o restoredOperator) bool { return o.Clock == part.Clock })
	for _, in := range r.program.Inputs {
		if s := v.from.input(in.Name); s != nil && in.Part == part {
			times, keeps = append(times, s.time), keeps || v.resumed[in]
		}
	}
	if !keeps {
		return nil
	}
	return times
}

func (s *saved) input(name string) *savedInput {
	return find(s.inputs, name, func(in *savedInput) string { return in.name })
}

func (r *runner) restoreCounts() {
	p, from := r.program, &r.recovery.from
	r.tally = from.tally
	for _, in := range p.Inputs {
		if s := from.input(in.Name); s != nil {
			in.Read, in.Late = s.read, s.late
		}
	}
	for _, stream := range p.Streams {
		s := find(from.streams, stream.Name, func(s *savedStream) string { return s.name })
		if s == nil {
			continue
		}
		stream.Written, stream.Rejected, stream.Skipped = s.written, s.rejected, s.skipped
		if i := slices.IndexFunc(p.Statements, func(statement *core.Statement) bool { return statement.Into == stream.Name }); i >= 0 {
			p.Statements[i].EmptyReplies = s.emptyReplies
		}
	}
	if !r.rehearsal.begun {
		r.readBefore = eventsRead(p)
	}
}

// beginCheckpoints takes the checkpoint that comes before any event.
func (r *runner) beginCheckpoints() {
	for _, text := range r.recovery.notices {
		r.notice(text)
	}
	r.recovery.from, r.recovery.entries, r.recovery.restored = saved{}, nil, nil
	if r.releaseRestored(); !r.rehearsal.begun {
		r.checkpoint()
	}
	r.remindAfter(wallDuration(r.given.Millis(flags.CheckpointEvery)))
}
