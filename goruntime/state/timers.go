package state

// Timers are the deadlines of one operator: a [Timer] for each of any number of keys, or a single call
// for an operator whose deadlines come in order.
type Timers struct {
	scope *Scope
	// next is the earliest deadline.
	next  int64
	wake  func(deadline int64)
	keyed Heap[*Timer]
	// firing is nil, or has left the heap for its owner's Expire. A checkpoint that saves the owner then has it still set.
	firing *Timer
}

// Timer is the deadline of one key, which is its Number. It lies in its owner. Those that are due together
// fire by Key.
type Timer struct {
	Standing
	Owner interface{ Expire(deadline int64) }
}

// NewTimers returns timers of which none is set. At one deadline they fire after those made before. wake
// is nil unless Wake is used.
func NewTimers(scope *Scope, wake func(deadline int64)) *Timers {
	t := &Timers{scope: scope, next: Never, wake: wake}
	scope.timers = append(scope.timers, t)
	return t
}

// Wake asks for a call no later than the deadline. That call must ask for the next.
func (t *Timers) Wake(deadline int64) {
	t.next, t.scope.due = min(t.next, deadline), min(t.scope.due, deadline)
}

// IsSet reports whether there is a deadline.
func (t *Timers) IsSet() bool { return t.next != Never }

// Set sets or moves a timer, unless the deadline is Never.
func (t *Timers) Set(timer *Timer, deadline int64) {
	if deadline != Never && (timer.position == 0 || timer.Number != deadline) {
		timer.Number = deadline
		t.keyed.Put(timer)
		t.Wake(deadline)
	}
}

// Cancel unsets a timer, if it is set.
func (t *Timers) Cancel(timer *Timer) { t.keyed.Remove(timer) }

func (t *Timers) fire(deadline int64) {
	t.next = Never
	for t.keyed.Len() > 0 && t.keyed.First().Number == deadline {
		t.firing = t.keyed.First()
		t.keyed.Remove(t.firing)
		t.firing.Owner.Expire(deadline)
	}
	if t.firing = nil; t.keyed.Len() > 0 {
		t.Wake(t.keyed.First().Number)
	}
	if t.wake != nil {
		t.wake(deadline)
	}
}

// Transfer takes the deadline that Wake has asked for.
func (t *Timers) Transfer(c Codec) {
	c.version(timers)
	deadline := t.next
	c.Int(&deadline)
	t.Wake(deadline)
}

// TransferTimer takes one timer, where its owner is saved.
func (t *Timers) TransferTimer(c Codec, timer *Timer) {
	c.version(timers)
	if isSet, deadline := timer.position > 0 || timer == t.firing, timer.Number; c.Bool(&isSet) {
		if c.Int(&deadline); c.Restores() {
			t.Set(timer, deadline)
		}
	}
}
