package golang

import (
	"maps"
	"reflect"
	"slices"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
)

// A part is split by key if one value of each input event is, or becomes, a key of every operator with state that
// the event reaches. An event and all that follows from it then stay on one core.

// strand is such a value: for each source that has it, an expression that reads that source's rows.
type strand map[*graph.Node]expr.Expr

func (s strand) agreesWith(other strand) bool {
	for source, value := range other {
		if own, has := s[source]; has && !reflect.DeepEqual(own, value) {
			return false
		}
	}
	return true
}

// route returns the strands that the operators of a part share, and whether the part can be split by them. There
// are none if any core may have any event.
func route(nodes []*graph.Node) (strands []strand, canSplit bool) {
	if slices.ContainsFunc(nodes, closesByTimer) && slices.ContainsFunc(nodes, settles) {
		return nil, false // They would settle after the groups of all cores.
	}
	var keyed [][]strand
	t := tracer{steps: mostSteps}
	for _, n := range nodes {
		if needsKey(n) {
			keyed = append(keyed, t.keysOf(n))
		}
	}
	if len(keyed) == 0 {
		return nil, true
	}
	for _, first := range keyed[0] {
		if s := extend(first, keyed); s != nil {
			strands = append(strands, s)
		}
	}
	return strands, len(strands) > 0
}

// extend joins to a strand a key of each operator. It returns nil if one has none that agrees.
func extend(first strand, keyed [][]strand) strand {
	if first == nil {
		return nil
	}
	s := maps.Clone(first)
	for _, keys := range keyed {
		i := s.among(keys)
		if i < 0 {
			return nil
		}
		maps.Copy(s, keys[i])
	}
	return s
}

// among returns the index of an operator's first key that agrees with the strand, or -1.
func (s strand) among(keys []strand) int {
	return slices.IndexFunc(keys, func(key strand) bool { return key != nil && s.agreesWith(key) })
}

func closesByTimer(n *graph.Node) bool {
	op, isAggregate := n.Op.(*graph.Aggregate)
	return isAggregate && op.Window.UsesTime()
}

func settles(n *graph.Node) bool {
	switch n.Op.(type) {
	case *graph.Totals, *graph.Rank, *graph.Net:
		return true
	}
	return false
}

func needsKey(n *graph.Node) bool {
	_, isSource := n.Op.(*graph.Source)
	return !isSource && n.Op.HasState()
}

// splitKeys returns the keys by which cores can share the rows of one of an operator's inputs. There are none if its
// timers yield rows in an order that only one core could know.
func splitKeys(n *graph.Node, input int) []expr.Expr {
	if !n.Splittable() {
		return nil
	}
	switch op := n.Op.(type) {
	case *graph.Aggregate:
		return op.Keys
	case *graph.Distinct:
		return op.Keys
	case *graph.Totals:
		return op.Keys
	case *graph.Rank:
		return op.Keys
	case *graph.Keep:
		return op.Keys
	case *graph.Join:
		return op.Sides[input].Keys
	case *graph.LookupJoin:
		return op.Keys[input]
	case *graph.UpdatingJoin:
		return op.Keys[input]
	case *graph.Combine:
		return op.Keys[input : input+1]
	case *graph.TimedJoin:
		return keysIf(op.Alone == [2]*graph.Pairing{}, op.Keys[input])
	case *graph.Pattern:
		return keysIf(!slices.ContainsFunc(op.Steps(), func(s graph.Step) bool { return s.For > 0 }), op.SplitKeys(input))
	case *graph.Window:
		keys, _ := op.SplitKeys()
		return keysIf(isQuiet(&op.Retention, &op.Selector), keys)
	case *graph.WindowJoin:
		yieldsByTimer := func(side graph.WindowSide) bool { return side.Waits || !isQuiet(&side.Retention, &op.Selector) }
		return keysIf(!slices.ContainsFunc(op.Sides[:], yieldsByTimer), op.SplitKeys(expr.Side(input)))
	}
	return nil
}

func keysIf(condition bool, keys []expr.Expr) []expr.Expr {
	if condition {
		return keys
	}
	return nil
}

// isQuiet reports whether the timers of a window have no results.
func isQuiet(r *graph.Retention, s *graph.Selector) bool {
	return !r.HasTimers() || r.Kind == graph.SlidingTime && !s.Leaving
}

const (
	// mostSteps bounds a search through unions that meet again and again.
	mostSteps = 200_000
	// mostTerms keeps a strand cheap, since it is computed twice.
	mostTerms = 6
)

// tracer follows values back to the sources.
type tracer struct{ steps int }

// keysOf returns a strand for each of an operator's keys, or nil for one that cannot be followed.
func (t *tracer) keysOf(n *graph.Node) []strand {
	keys := make([]strand, len(splitKeys(n, 0)))
	for i := range keys {
		keys[i] = strand{}
		for input, from := range n.Inputs {
			if own := splitKeys(n, input); i >= len(own) || !t.trace(from, own[i], keys[i]) {
				keys[i] = nil
				break
			}
		}
	}
	return keys
}

// trace adds to a strand what a value of a node's results comes from, and reports whether it could.
func (t *tracer) trace(n *graph.Node, value expr.Expr, s strand) bool {
	if t.steps--; t.steps < 0 || !canRouteBy(value) {
		return false
	}
	switch op := n.Op.(type) {
	case *graph.Source:
		own := strand{n: withColumns(value, exprs.Columns(n.Schema.Columns))}
		agrees := s.agreesWith(own)
		maps.Copy(s, own)
		return agrees
	case *graph.Map:
		return t.trace(n.Inputs[0], withColumns(value, op.Items), s)
	case *graph.Filter, *graph.OnTime, *graph.Union, *graph.Distinct:
		return !slices.ContainsFunc(n.Inputs, func(input *graph.Node) bool { return !t.trace(input, value, s) })
	}
	column, isColumn := value.(*expr.Column)
	if !isColumn {
		return false
	}
	input, copied := copiedFrom(n, column)
	return copied != nil && t.trace(n.Inputs[input], copied, s)
}

// copiedFrom returns the value of one of an operator's inputs that a column of its results repeats, or nil.
func copiedFrom(n *graph.Node, column *expr.Column) (input int, value expr.Expr) {
	var item expr.Expr
	var keys []expr.Expr
	switch op := n.Op.(type) {
	case *graph.Aggregate:
		item, keys = op.Items[column.Index], op.Keys
	case *graph.Totals:
		item, keys = op.Items(n.Schema)[column.Index], op.Keys
	case *graph.Window:
		item, keys = op.Items[column.Index], op.Keys
	case *graph.Join:
		item = op.Items[column.Index]
	case *graph.Unnest:
		item = op.Items[column.Index]
	}
	switch item := item.(type) {
	case *expr.GroupKey:
		if item.Index < len(keys) {
			return 0, keys[item.Index]
		}
	case *expr.Column:
		if int(item.Side) < len(n.Inputs) {
			return int(item.Side), item
		}
	}
	return 0, nil
}

func canRouteBy(value expr.Expr) bool {
	terms, readsColumn, readsTime := 0, false, false
	expr.Walk(value, func(e expr.Expr) {
		_, isColumn := e.(*expr.Column)
		call, isCall := e.(*expr.Call)
		terms, readsColumn, readsTime = terms+1, readsColumn || isColumn, readsTime || isCall && call.Func == expr.EventTime
	})
	return terms <= mostTerms && readsColumn && !readsTime && !expr.CanOverflow(value)
}

// withColumns puts an item in the place of each column.
func withColumns(value expr.Expr, items []expr.Expr) expr.Expr {
	return exprs.Rewrite(value, func(e expr.Expr) expr.Expr {
		if column, isColumn := e.(*expr.Column); isColumn {
			return items[column.Index]
		}
		return nil
	})
}
