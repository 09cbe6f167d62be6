package state

// Moment is what a scope is handling. A copy of a program that gets only some of the events must be told
// their numbers, and what it yields is later handed on as at the moment that it was made.
type Moment struct {
	Time, Events int64
	IsFiring     bool
}

// Moment returns the present one.
func (s *Scope) Moment() Moment { return Moment{s.Time, s.events, s.firing} }

// SetMoment is for a scope that has no timer set.
func (s *Scope) SetMoment(m Moment) { s.Time, s.events, s.firing = m.Time, m.Events, m.IsFiring }

// NumberNext gives the next event its number.
func (s *Scope) NumberNext(number int64) { s.events = number - 1 }

// Pass counts events that a copy handles, of which the last has the time t.
func (s *Scope) Pass(events int, t int64) { s.Time, s.events = max(s.Time, t), s.events+int64(events) }
