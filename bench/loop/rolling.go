package main

func rolling(calls *reader, out *writer) {
	type totals struct{ calls, duration int64 }
	type call struct {
		event
		caller *totals
	}
	callers := map[string]*totals{}
	var lastHour []call
	for calls.nextCall() {
		for ; len(lastHour) > 0 && calls.time-lastHour[0].time >= 60*minute; lastHour = lastHour[1:] {
			old := &lastHour[0]
			old.caller.calls--
			old.caller.duration -= old.number
		}
		t := stateOf(callers, calls.caller)
		t.calls++
		t.duration += calls.number
		lastHour = append(lastHour, call{event{calls.number, calls.time}, t})
		if t.calls >= 15 {
			out.row(calls.caller, t.calls, t.duration, calls.time)
		}
	}
}
