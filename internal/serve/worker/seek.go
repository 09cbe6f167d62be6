package worker

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/goruntime/host"
	"github.com/cqlgen/cqlgen/internal/serve/rule"
)

const latest = "latest"

// seekFromNow starts each topic at its end, or where the version that is being replaced has stopped.
func (w *Worker) seekFromNow(before *Worker) {
	for _, in := range w.rule.Inputs {
		seek := &host.Seek{Start: latest}
		if before != nil && context.Cause(before.ctx) == Replaced &&
			slices.ContainsFunc(before.rule.Inputs, func(old rule.Input) bool { return old.From == in.From }) {
			seek = before.seeks[in.From.Name]
		}
		w.seeks[in.From.Name] = seek
	}
}

// seekAsSaved leaves the topics to the checkpoint or the group, and to the time if there is neither.
func (w *Worker) seekAsSaved() {
	if w.hasCheckpoint() {
		return
	}
	for _, in := range w.rule.Inputs {
		w.seeks[in.From.Name] = &host.Seek{Start: w.beginning(), Keep: true}
	}
}

// seekByTime is for when the client has had its answer: a topic's end may have moved since.
func (w *Worker) seekByTime() {
	for name, seek := range w.seeks {
		if seek != nil && seek.Start == latest {
			w.seeks[name] = &host.Seek{Start: w.beginning()}
		}
	}
}

func (w *Worker) beginning() string { return w.began.UTC().Format("2006-01-02T15:04:05.000Z") }

func (w *Worker) hasCheckpoint() bool {
	entries, _ := os.ReadDir(w.stateDir) // There is no folder before the first run.
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool { return strings.HasPrefix(e.Name(), "checkpoint-") })
}
