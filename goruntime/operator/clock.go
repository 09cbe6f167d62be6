package operator

import "github.com/cqlgen/cqlgen/goruntime/state"

const (
	// MinTime is where time starts. Events lie strictly between it and MaxTime.
	MinTime = -1 << 62
	// MaxTime is beyond every event.
	MaxTime = 1 << 62
	// Never is beyond every deadline.
	Never = state.Never
)

// Lookahead is how many events a window may be told to expect at a time.
const Lookahead = state.MostExpected

// Clock is the stream time of one connected part of a program, with what it knows of that part's inputs.
type Clock struct {
	state.Scope
	// lateTime is the time of the latest late event's record, or MinTime if that was of no use.
	lateTime int64
	// hasEnded is set once no input event can follow, which was at the time endedAt.
	hasEnded bool
	endedAt  int64
}

// NewClock returns a clock at MinTime. Its operators must be made in the order of their rank.
func NewClock() *Clock { return &Clock{Scope: state.NewScope(MinTime)} }

// NoteLate gives the time of the present event's record, if it is late. MinTime stands for none.
func (c *Clock) NoteLate(t int64) { c.lateTime = t }

// LateTime returns what NoteLate was given last.
func (c *Clock) LateTime() int64 { return c.lateTime }

// Advance moves time to t, if that is forward, and fires the timers that are due by then. Restored
// ones may be overdue, if an edit has joined their part to one that had got further.
func (c *Clock) Advance(t int64) {
	t = max(t, c.Time)
	c.FireUntil(t)
	c.Time = t
}

// End fires timers for as long as there are any.
func (c *Clock) End() {
	c.EndInputs()
	c.Advance(Never - 1)
}

// EndInputs says that no input event follows, so that the timers which would repeat for ever stop.
func (c *Clock) EndInputs() {
	c.endedAt, c.hasEnded = c.Reached(), true
	c.SettleAtEnd()
}

// HasEnded reports whether EndInputs has been called.
func (c *Clock) HasEnded() bool { return c.hasEnded }

// Reached returns the stream time that a checkpoint keeps. It stands still once the inputs have ended.
func (c *Clock) Reached() int64 {
	if c.hasEnded {
		return c.endedAt
	}
	return c.Time
}

// Now returns the stream time.
func (c *Clock) Now() int64 { return c.Time }
