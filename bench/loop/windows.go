package main

import "slices"

// The variants of billing are here only to check cqlgen's rows, so they are written to be
// plainly right: they keep every call, and find each window in a caller's history.

// A history is a caller's calls: their times, and the sum of the costs up to each.
type history struct{ times, costs []int64 }

func histories(calls *reader) map[string]*history {
	callers := map[string]*history{}
	for calls.nextCall() {
		h := stateOf(callers, calls.caller)
		h.costs = append(h.costs, h.costBefore(len(h.costs))+cost(calls.number))
		h.times = append(h.times, calls.time)
	}
	return callers
}

func (h *history) costBefore(call int) int64 {
	if call == 0 {
		return 0
	}
	return h.costs[call-1]
}

func (h *history) callsBefore(time int64) int {
	n, _ := slices.BinarySearch(h.times, time)
	return n
}

func (h *history) bill(out *writer, caller string, start, end int64) {
	if from, to := h.callsBefore(start), h.callsBefore(end); from < to {
		out.row([]byte(caller), h.costBefore(to)-h.costBefore(from), h.times[to-1])
	}
}

// ranges is [RANGE size SLIDE slide].
func ranges(calls *reader, out *writer, size, slide int64) {
	for caller, h := range histories(calls) {
		last := h.times[len(h.times)-1]
		for start := (h.times[0] - size) / slide * slide; start <= last; start += slide {
			h.bill(out, caller, start, start+size)
		}
	}
}

// timeWindows is TIMEWINDOW (size, advance).
func timeWindows(calls *reader, out *writer, size, advance int64) {
	for caller, h := range histories(calls) {
		for oldest := 0; oldest < len(h.times); oldest = h.callsBefore(h.times[oldest] + advance) {
			h.bill(out, caller, h.times[oldest], h.times[oldest]+size)
		}
	}
}
