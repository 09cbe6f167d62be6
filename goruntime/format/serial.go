package format

import (
	"sync/atomic"
	"time"
)

// Serial adds up the nanoseconds that tell how much of a run's work is serial. A nil one counts nothing.
type Serial struct {
	// Waited is for how long the run's loop has waited, and Cutting for how long readers have cut their inputs into blocks.
	Waited, Cutting atomic.Int64
}

// NoteWait ends a wait of the loop.
func (l *Serial) NoteWait(began time.Time) {
	if l != nil {
		l.Waited.Add(int64(time.Since(began)))
	}
}

// NoteCutting ends a stretch of cutting.
func (l *Serial) NoteCutting(began time.Time) {
	if l != nil {
		l.Cutting.Add(int64(time.Since(began)))
	}
}
