package main

func cost(duration int64) int64 { return duration*10 + 10 }

// stateOf finds or adds a caller's state. Only adding allocates.
func stateOf[T any](states map[string]*T, caller []byte) *T {
	state := states[string(caller)]
	if state == nil {
		state = new(T)
		states[string(caller)] = state
	}
	return state
}

func filter(calls *reader, out *writer) {
	for calls.nextCall() {
		if calls.number >= 540 {
			out.row(calls.caller, cost(calls.number), calls.time)
		}
	}
}

func billing(calls *reader, out *writer) {
	const half = day / 2
	type account struct{ earlier, current, latest int64 } // costs in two half days
	accounts := map[string]*account{}
	closeWindow := func() {
		for caller, a := range accounts {
			if bill := a.earlier + a.current; bill > 0 {
				out.row([]byte(caller), bill, a.latest)
			}
			a.earlier, a.current = a.current, 0
		}
	}
	var end int64
	for calls.nextCall() {
		if calls.time >= end {
			closeWindow() // Calls are dense, so no half day is skipped.
			end = (calls.time/half + 1) * half
		}
		a := stateOf(accounts, calls.caller)
		a.current += cost(calls.number)
		a.latest = calls.time
	}
	closeWindow()
	closeWindow()
}

func count(calls *reader, out *writer) {
	type batch struct{ calls, total, longest int64 }
	batches := map[string]*batch{}
	for calls.nextCall() {
		b := stateOf(batches, calls.caller)
		b.calls++
		b.total += calls.number
		b.longest = max(b.longest, calls.number)
		if b.calls == 100 {
			out.row(calls.caller, b.total, b.longest)
			*b = batch{}
		}
	}
}

type event struct{ number, time int64 }

func join(calls, places *reader, out *writer) {
	type sides struct{ calls, places []event }
	callers := map[string]*sides{}
	calls.nextCall()
	places.nextPlace()
	for calls.time != ended || places.time != ended {
		if calls.time < places.time {
			s := stateOf(callers, calls.caller)
			s.places = lastMinute(s.places, calls.time)
			for _, place := range s.places {
				out.row(calls.caller, calls.number, place.number, calls.time)
			}
			s.calls = append(lastMinute(s.calls, calls.time), event{calls.number, calls.time})
			calls.nextCall()
		} else {
			s := stateOf(callers, places.caller)
			s.calls = lastMinute(s.calls, places.time)
			for _, call := range s.calls {
				out.row(places.caller, call.number, places.number, call.time)
			}
			s.places = append(lastMinute(s.places, places.time), event{places.number, places.time})
			places.nextPlace()
		}
	}
}

// lastMinute drops old events in place, so that the slice's room is used again.
func lastMinute(events []event, now int64) []event {
	old := 0
	for old < len(events) && now-events[old].time >= minute {
		old++
	}
	return events[:copy(events, events[old:])]
}
