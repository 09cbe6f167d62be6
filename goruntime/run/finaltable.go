package run

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/goruntime/flags"
	"github.com/cqlgen/cqlgen/goruntime/internal/core"
)

// A stream that updates is written as its changes, or as its final table. That table is state: a checkpoint holds
// it as an operator without an ID, and knows nothing of its file, which each run that ends writes anew.

// The values of --emit.
const (
	emitFinal   = "final"
	emitChanges = "changes"
)

// planEmit gives each route that has the choice its own --emit, or else the last that is for all.
func (r *runner) planEmit() error {
	var usual string
	var pairs []string
	for _, value := range r.given[flags.Emit] {
		if strings.Contains(value, "=") {
			pairs = append(pairs, value)
		} else {
			usual = value
		}
	}
	own, err := assign(flags.Emit, pairs, "stream", streamNames(r.program))
	if err != nil {
		return err
	}
	for i := range r.routes {
		to := &r.routes[i]
		if to.stream == nil || to.stream.Table == nil {
			continue
		}
		switch asked := own[slices.Index(r.program.Streams, to.stream)]; {
		case to.endpoint == nil && !to.isPrinted:
			to.emit = cmp.Or(asked, usual)
		case asked == emitFinal:
			return takesOnlyChanges(to.what())
		default:
			to.emit = emitChanges
		}
	}
	return nil
}

func (r route) isFinal() bool { return r.emit == emitFinal }

// keepTables follows the opening of the inputs, which tells whether one is live.
func (r *runner) keepTables() error {
	v := &r.recovery
	for i := range r.routes {
		to := &r.routes[i]
		if to.stream == nil || to.stream.Table == nil {
			continue
		}
		if to.emit == "" && !r.live {
			to.emit = emitFinal
		}
		var table *core.Operator
		if to.isFinal() {
			table = new(to.stream.Table.Keep())
			r.program.Operators = append(r.program.Operators, *table)
			v.outputs = slices.DeleteFunc(v.outputs, func(s savedOutput) bool { return strings.EqualFold(s.stream, to.key()) })
		}
		if err := v.matchTable(to.key(), table); err != nil {
			return err
		}
	}
	for _, s := range v.tables {
		v.notices = append(v.notices, tableDropped(s.into))
	}
	v.tables = nil
	return nil
}

func (s savedOperator) isTable() bool { return s.id == "" }

// matchTable finds the saved table of a stream. It takes nil if the run writes the changes.
func (v *recovery) matchTable(stream string, table *core.Operator) error {
	var saved *savedOperator
	if at := slices.IndexFunc(v.tables, func(s savedOperator) bool { return strings.EqualFold(s.into, stream) }); at >= 0 {
		saved, v.tables = new(v.tables[at]), slices.Delete(v.tables, at, at+1)
	}
	switch {
	case v.path == "" || table == nil && saved == nil:
	case table != nil && saved != nil && saved.fingerprint == table.Fingerprint && !v.isNewReset(stream):
		v.restored = append(v.restored, restoredOperator{*table, saved})
	case hasName(v.resets, stream):
		// Operators that went on would not repeat the changes that the output now lacks.
		v.restored = slices.DeleteFunc(v.restored, func(o restoredOperator) bool { return strings.EqualFold(o.Into, stream) })
		v.empty(stream)
	case saved == nil:
		return misfit{tableLacking(stream)}
	case table == nil:
		return misfit{changesLacking(stream)}
	default:
		return misfit{tableChanged(stream)}
	}
	return nil
}

// planTableFile spares an earlier file until there is a table to replace it.
func (r *runner) planTableFile(f *outputFile) error {
	switch {
	case f.info.Size() == 0:
		return nil
	case r.recovery.path == "" && r.cannotRemake():
		return tableOverRows(f.route.where, f.route.what())
	}
	return r.beginDraft(f)
}

// connectTable writes nothing yet, not even a header.
func (r *runner) connectTable(to route, d *destination) {
	to.stream.Written = 0
	r.tables = append(r.tables, tableOutput{to, d})
}

type tableOutput struct {
	route
	to *destination
}

// writeTables follows the last event. A run that is stopped has its tables so far only if it has no end.
// It reports whether none has been held back.
func (r *runner) writeTables() bool {
	for _, w := range r.folderOutputs {
		if w.isFinal() && r.program.Err == nil && (r.finished() || r.live) {
			w.writeTable(r.finished())
		}
	}
	for _, t := range r.tables {
		if r.program.Err != nil || !r.finished() && !r.live {
			return false
		}
		if d := r.draftFor(t.where); d != nil && !d.isFirst && !r.finished() && !t.stream.Table.HasChanged() {
			d.isVoid = true
			continue
		}
		if t.write(); t.to.file != nil && r.store != nil && !isStream(t.where) {
			t.to.check(t.to.file.endMember())
			t.to.check(t.to.file.file.Sync())
		}
	}
	return true
}

func (t tableOutput) write() {
	d, encoder := t.to, t.format.NewEncoder(t.shape(), t.writeOptions())
	if !t.isMadeWhole() {
		d.Buffer = encoder.AppendHeader(d.Buffer)
	}
	for row := range t.stream.Table.Rows {
		if d.Buffer = encoder.AppendRow(d.Buffer, row); len(d.Buffer) >= d.Limit {
			if d.drain(); d.broken {
				return
			}
		}
		t.stream.Written++
	}
	d.flush(true)
}
