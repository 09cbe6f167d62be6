package state

import (
	"iter"
	"math"
)

// Never is the deadline of a timer that is not set, and the origin of what needs no input event.
const Never = math.MaxInt64

// Scope is what the primitives of one connected part of a program share.
type Scope struct {
	// Time is that of the event that is being handled. It never goes back.
	Time int64
	// Origin is the number of the oldest input event that went into that event. Whatever is restored has
	// the origin Never, since the checkpoint has it.
	Origin int64
	// TakesBack is set while the row that is being handed on takes back an earlier one.
	TakesBack bool
	// events counts the input events, and so numbers them from 1.
	events int64
	// ignored is Never if origins are ignored, and otherwise 0.
	ignored int64
	// due is the earliest of the timers' deadlines.
	due     int64
	firing  bool
	timers  []*Timers
	holders []func() int64
	// settlers are in the order of their operators' rank.
	settlers    []func()
	isUnsettled bool
}

// NewScope returns a scope with no primitives.
func NewScope(time int64) Scope { return Scope{Time: time, due: Never} }

// Begin fires the timers that are due by t, and then starts an input event at that time.
func (s *Scope) Begin(t int64) {
	if t >= s.due {
		s.FireUntil(t)
	}
	s.events++
	s.Time, s.Origin = t, s.events|s.ignored
}

// IgnoreOrigins says that nobody will call OldestHeld. Every event then has the origin Never, which windows need not keep.
func (s *Scope) IgnoreOrigins() { s.ignored = Never }

// IgnoresOrigins reports whether IgnoreOrigins has been called.
func (s *Scope) IgnoresOrigins() bool { return s.ignored != 0 }

// Events returns the number of the latest input event.
func (s *Scope) Events() int64 { return s.events }

// Due returns the next deadline, or Never.
func (s *Scope) Due() int64 { return s.due }

// Firing reports whether a timer set off the present work, and not an input event.
func (s *Scope) Firing() bool { return s.firing }

// FireUntil fires the timers that are due by t. What they yield has the time just before their deadline.
func (s *Scope) FireUntil(t int64) {
	s.firing = true
	for s.due <= t {
		deadline := s.due
		s.Time, s.due = deadline-1, Never
		// What a timer yields only reaches later ranks, so one pass finds all that is due.
		next := int64(Never)
		for _, timers := range s.timers {
			if timers.next == deadline {
				timers.fire(deadline)
			}
			next = min(next, timers.next)
		}
		s.due = next
		s.Settle()
	}
	s.firing = false
}

// OnSettle has a function called after each event, or the timers of each deadline, that led to a call of Unsettle.
func (s *Scope) OnSettle(settle func()) { s.settlers = append(s.settlers, settle) }

// Unsettle says that an operator has results to make once the present event or timers have been handled.
func (s *Scope) Unsettle() { s.isUnsettled = true }

// Settle ends an event.
func (s *Scope) Settle() {
	if s.isUnsettled {
		s.settleAll()
	}
}

// SettleAtEnd is for what has waited for a first event in vain.
func (s *Scope) SettleAtEnd() {
	s.firing = true
	s.Settle()
	s.firing = false
}

func (s *Scope) settleAll() {
	for _, settle := range s.settlers {
		settle()
		s.TakesBack = false
	}
	s.isUnsettled = false
}

// Hold adds something that needs input events. oldest returns the least of their numbers, or Never.
func (s *Scope) Hold(oldest func() int64) { s.holders = append(s.holders, oldest) }

// OldestHeld returns the number of the oldest input event that is still needed, or Never. It looks at
// everything that is kept.
func (s *Scope) OldestHeld() int64 {
	oldest := int64(Never)
	for _, held := range s.holders {
		oldest = min(oldest, held())
	}
	return oldest
}

// Oldest returns the least origin of some things, or Never.
func Oldest[T any](all iter.Seq[T], origin func(T) int64) int64 {
	oldest := int64(Never)
	for thing := range all {
		oldest = min(oldest, origin(thing))
	}
	return oldest
}
