package reference

import (
	"cmp"
	"math"
	"slices"

	"github.com/cqlgen/cqlgen/graph"
)

const endOfTime = math.MaxInt64

// group is the window of one key. It exists only while it has events.
type group struct {
	key    []Value
	events []event
	// start is where the next time window to close begins.
	start int64
}

func (in *interpreter) aggregate(n *graph.Node, op *graph.Aggregate, e event) {
	if in.groups[n] == nil {
		in.groups[n] = map[string]*group{}
	}
	s := scope{rows: [2][]Value{e.values}}
	key, window := s.evalAll(op.Keys), op.Window
	g := in.groups[n][identity(key...)]
	if g == nil {
		if window.Kind == graph.BatchWindow && !s.holds(window.Open) {
			return
		}
		g = &group{key: key, start: firstStart(window, e.time)}
		in.groups[n][identity(key...)] = g
	}
	g.events = append(g.events, e)
	switch {
	case window.Kind == graph.TupleWindow && int64(len(g.events)) == window.Size:
		in.closeWindow(n, g, e.time, int(window.Advance))
	case window.Kind == graph.BatchWindow && s.holds(window.Close):
		in.closeWindow(n, g, e.time, len(g.events))
	}
}

// firstStart returns where the first window that holds a time begins.
func firstStart(window graph.ClosingWindow, time int64) int64 {
	if window.Kind != graph.RangeWindow {
		return time
	}
	return (floorDivide(time-window.Size, window.Advance) + 1) * window.Advance
}

func floorDivide(a, b int64) int64 {
	if a%b < 0 {
		return a/b - 1
	}
	return a / b
}

// closeWindow emits the row of a group's window, and drops its oldest events.
func (in *interpreter) closeWindow(n *graph.Node, g *group, time int64, drop int) {
	op := n.Op.(*graph.Aggregate)
	s := scope{window: &closing{op: op, key: g.key, events: g.events, start: g.start}}
	in.step(len(g.events) * len(op.Calls))
	if g.events = g.events[drop:]; len(g.events) == 0 {
		delete(in.groups[n], identity(g.key...))
	}
	in.produce(n, graph.Pairing{Items: op.Items}, s, event{time: time})
}

// fireTimers closes the time windows that end by a time, the earliest first.
func (in *interpreter) fireTimers(until int64) {
	in.cause = nil
	for in.err == nil {
		n, g, due := in.nextTimer()
		if n == nil || due > until {
			return
		}
		window := n.Op.(*graph.Aggregate).Window
		stays := slices.IndexFunc(g.events, func(e event) bool { return e.time >= g.start+window.Advance })
		if stays < 0 {
			stays = len(g.events)
		}
		in.closeWindow(n, g, due-1, stays)
		if len(g.events) > 0 {
			g.start = max(g.start+window.Advance, firstStart(window, g.events[0].time))
		}
	}
}

// nextTimer breaks ties by rank, and then by key.
func (in *interpreter) nextTimer() (next *graph.Node, first *group, due int64) {
	for _, n := range in.graph.Nodes {
		op, aggregates := n.Op.(*graph.Aggregate)
		if !aggregates || !n.UsesTime() {
			continue
		}
		in.step(len(in.groups[n]) / 8)
		for _, g := range in.groups[n] {
			end := g.start + op.Window.Size
			if next == nil || end < due || end == due && n == next && slices.CompareFunc(g.key, first.key, compareKeys) < 0 {
				next, first, due = n, g, end
			}
		}
	}
	return next, first, due
}

// compareKeys puts NULL first.
func compareKeys(a, b Value) int {
	if a == nil || b == nil {
		return cmp.Compare(number(a != nil), number(b != nil))
	}
	return compare(a, b)
}
