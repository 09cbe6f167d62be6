package worker

import (
	"context"
	"errors"
	"time"
)

const (
	firstBackOff   = 100 * time.Millisecond
	longestBackOff = 10 * time.Second
	// brokerBackOff is shorter, since trying a broker costs little and does no harm.
	brokerBackOff = 2 * time.Second
	// steadyAfter is how long a process must last for its failure to count as a first one.
	steadyAfter = 30 * time.Second
)

// failure is the end of a process that was not asked to stop.
type failure struct {
	cause string
	// spoilsState is set if the saved state would only make the next process fail too.
	spoilsState bool
	noBroker    bool
}

func (f *failure) Error() string { return f.cause }

// supervise runs the rule again and again, until it is stopped.
func (w *Worker) supervise() {
	defer w.finish()
	// A rule that is stopped at once still owes the events that it was given.
	for wait := firstBackOff; w.ctx.Err() == nil || w.Status().Restarts == 0 && w.built != nil && w.queue.events() > 0; {
		started := time.Now()
		err := w.attempt()
		if w.ctx.Err() != nil {
			if _, failed := errors.AsType[*failure](err); failed {
				w.logf("warning", "it did not stop cleanly: %v", err)
			}
			return
		}
		if time.Since(started) > steadyAfter {
			wait = firstBackOff
		}
		if f, _ := errors.AsType[*failure](err); f != nil && f.noBroker {
			wait = min(wait, brokerBackOff)
		}
		w.mend(err)
		select {
		case <-time.After(wait):
		case <-w.ctx.Done():
		}
		wait = min(2*wait, longestBackOff)
	}
}

func (w *Worker) attempt() (err error) {
	if w.built == nil {
		if w.built, err = w.env.Launcher.Build(w.ctx, w.rule.Graph); err != nil {
			return err
		}
	}
	p, err := w.startProcess()
	if err != nil {
		// The cache may have been emptied.
		w.built.Close()
		w.built = nil
		return err
	}
	return p.wait()
}

// mend readies the next attempt. It repeats no message while a rule keeps failing to start.
func (w *Worker) mend(err error) {
	before := w.Status()
	w.update(func(s *Status) {
		s.Phase, s.Error, s.Restarts, s.PID, s.Memory = Restarting, err.Error(), s.Restarts+1, 0, 0
	})
	w.seekByTime()
	w.settle()
	if before.Phase == Running || before.Error != err.Error() {
		w.logf("warning", "%v; starting it again", err)
	}
	if f, _ := errors.AsType[*failure](err); f != nil && f.spoilsState {
		w.logf("warning", "its saved state is dropped, so its windows and patterns start empty")
		w.env.remove(w.stateDir)
	} else if before.Phase == Running && w.readsPostedEvents() {
		w.logf("warning", "the events that were posted to it since its last checkpoint are lost")
	}
}

func (w *Worker) readsPostedEvents() bool {
	for _, in := range w.rule.Inputs {
		if in.From.Brokers == "" {
			return true
		}
	}
	return false
}

func (w *Worker) finish() {
	if events := w.queue.events(); events > 0 {
		w.logf("warning", "it was stopped before it could take %d posted events", events)
	}
	if context.Cause(w.ctx) != Suspended {
		w.env.remove(w.stateDir)
	}
	w.built.Close()
	w.seekByTime()
	w.settle()
	close(w.done)
}
