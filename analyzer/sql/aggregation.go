package sql

import (
	"cmp"
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/plan"
)

// aggregation produces a row for each group and set of keys: when the group's window ends, or without a window, one that
// is kept up to date.
type aggregation struct {
	binder *binder
	at     ast.Node
	// what names it in messages.
	what  string
	of    *relation
	keys  []*groupKey
	index map[int]int
	sets  [][]int
	// group has the calls.
	group check.Group
	bits  []groupingBits
	// among is nil, or the window that all sets have among their keys. results is the same for the groups.
	among      *windowKeys
	results    *windowing
	start, end *expr.Variable
	// skipsEmpty is set in a sub-query if its result for no rows is as good as none.
	skipsEmpty bool
	isDistinct bool
}

// groupKey is a column of the single rows, and what the groups have for it. Its syntax may be nil.
type groupKey struct {
	column
	syntax ast.Expr
	result column
}

// addKey returns the index of a key, which equal ones share.
func (a *aggregation) addKey(c column, syntax ast.Expr) int {
	if known := a.keyOf(c.value); known >= 0 {
		return known
	}
	if a.index == nil {
		a.index = map[int]int{}
	}
	a.index[a.group.Identities.Of(c.value)], a.keys = len(a.keys), append(a.keys, &groupKey{column: c, syntax: syntax})
	return len(a.keys) - 1
}

// keyOf returns the index of the key with a value, or -1.
func (a *aggregation) keyOf(value expr.Expr) int {
	if i, isKey := a.index[a.group.Identities.Of(value)]; isKey {
		return i
	}
	return -1
}

func (a *aggregation) isInAllSets(key int) bool {
	return !slices.ContainsFunc(a.sets, func(set []int) bool { return !slices.Contains(set, key) })
}

// addResults finds the window, and gives each key its result.
func (a *aggregation) addResults() {
	var common []column
	for i, key := range a.keys {
		if a.isInAllSets(i) {
			common = append(common, key.column)
		}
	}
	var bounds []column
	if a.among = windowAmong(common); a.among != nil {
		a.results, a.start, a.end = a.among.anew(), a.binder.Plan.NewVariable("window_start", boundType), a.binder.Plan.NewVariable("window_end", boundType)
		bounds = a.results.bounds(a.start, a.end)
	}
	a.group.MayBeEmpty = a.among == nil && slices.ContainsFunc(a.sets, a.isWhole)
	for i, key := range a.keys {
		t := key.value.Type()
		if t.NotNull = t.NotNull && a.isInAllSets(i); a.isBound(key) && a.isInAllSets(i) {
			key.result = bounds[key.window.part]
		} else {
			key.result.value = a.binder.Plan.NewVariable(check.NameOf(key.value, "key"), t)
		}
	}
}

func (a *aggregation) isBound(key *groupKey) bool {
	return a.among != nil && key.window.of == a.among.windowing
}

// distinct returns each different row once.
func (b *binder) distinct(selected *relation, at ast.Node) *relation {
	a := &aggregation{binder: b, at: at, what: "DISTINCT", isDistinct: true, of: selected, sets: [][]int{nil}}
	for _, c := range selected.columns {
		if key := a.addKey(c, nil); key == len(a.sets[0]) {
			a.sets[0] = append(a.sets[0], key)
		}
	}
	a.addResults()
	rows := &relation{producer: a, isPartial: selected.isPartial}
	for _, c := range selected.columns {
		rows.columns = append(rows.columns, a.keys[a.keyOf(c.value)].result.named(c))
	}
	return rows
}

func (a *aggregation) build(d demand) *plan.Node {
	calls := readOf(a.group.Group, d.columns())
	var keys []expr.Expr
	for _, key := range a.keys {
		if key.result.window.of == nil {
			keys = append(keys, key.value)
		}
	}
	if a.among == nil || a.losesWindow(slices.Concat(keys, inputsOf(calls))) {
		return d.filter(a.binder, a.totals(d))
	}
	in := a.windowed(keys, slices.Concat(keys, inputsOf(calls)))
	a.results.time.lag = in.lag + in.grace
	return d.filter(a.binder, a.eachSet(in.rows, func(rows *plan.Node, set []int) *plan.Node { return a.closed(in, rows, calls, set, d) }))
}

// losesWindow makes plain keys of a window's bounds, if its rows may come or go after it has ended.
func (a *aggregation) losesWindow(read []expr.Expr) bool {
	if _, isTable := a.of.producer.(*windowTable); isTable {
		return false
	}
	var rows *plan.Node
	if a.of, rows = a.binder.prebuild(a.of, append(read, a.among.start.value, a.among.end.value)...); !isOutOfOrder(rows, a.among.time) {
		return false
	}
	for _, key := range a.keys {
		if key.result.window.of != nil && key.result.window.part == windowTime {
			key.value = a.among.end.value
		} else {
			key.result.window = windowMark{}
		}
	}
	a.binder.lose(a.results.time, a.at)
	return true
}

// eachSet unites what a function makes of the rows for each set of keys.
func (a *aggregation) eachSet(rows *plan.Node, groups func(rows *plan.Node, set []int) *plan.Node) *plan.Node {
	if len(a.sets) == 1 {
		return groups(rows, a.sets[0])
	}
	var branches []*plan.Node
	reader := a.binder.shared(rows, a.at)
	for _, set := range a.sets {
		branches = append(branches, groups(reader(), set))
	}
	return plan.United(branches, a.binder.role("sets"), a.binder.place(a.at))
}

// readOf returns a group with only the calls that are read, and no keys.
func readOf(g plan.Group, read []*expr.Variable) (calls plan.Group) {
	isRead := plan.SetOf(read)
	for i, call := range g.Calls {
		if call.Distinct = slices.Clone(call.Distinct); isRead[g.Results[i].ID] {
			calls.Calls, calls.Results = append(calls.Calls, call), append(calls.Results, g.Results[i])
		}
	}
	return calls
}

func inputsOf(g plan.Group) (inputs []expr.Expr) {
	for _, call := range g.Calls {
		inputs = append(inputs, call.Inputs()...)
	}
	return inputs
}

// windowedRows are those that an Aggregate gets, and the window that it needs for them.
type windowedRows struct {
	rows   *plan.Node
	window graph.ClosingWindow
	// The window ends lag after the rows' own does, and closes grace after that. It starts likewise if it isTheirs.
	lag, grace int64
	isTheirs   bool
}

// windowed builds the single rows, given the keys other than the window and all that is read of them.
func (a *aggregation) windowed(keys, read []expr.Expr) windowedRows {
	w := a.among
	if t, isTable := a.of.producer.(*windowTable); isTable && t.windowing == w.windowing && a.canSkip(t, keys, read) {
		rows, lag := a.binder.inOrder(t.of.meeting(a.of.terms, a.of.where), &t.by, t.at, read...)
		return windowedRows{rows: rows, window: t.closing(lag), lag: lag, grace: t.grace(), isTheirs: true}
	}
	read = append(read, w.start.value, w.end.value)
	rows := a.binder.rows(a.of, read...)
	a.binder.useTime(rows, w.time, a.at)
	switch {
	case !w.time.isLoose:
	case w.grid != nil && w.function == tumble:
		return windowedRows{rows: rows, window: *w.grid, lag: w.time.lag, isTheirs: true}
	default:
		rows = a.binder.gathering(plan.Read(read...), w.untilEnd(keys)).over(rows, "windows", a.at)
	}
	// The rows of a window now come in its last millisecond.
	return windowedRows{rows: rows, window: graph.ClosingWindow{Kind: graph.RangeWindow, Size: 1, Advance: 1}, lag: w.time.lag}
}

// canSkip reports whether an Aggregate's own windows can stand in for those of a table function.
func (a *aggregation) canSkip(t *windowTable, keys, read []expr.Expr) bool {
	if t.step > t.size || slices.ContainsFunc(slices.Concat(read, a.of.terms), t.own().Touches) {
		return false
	}
	partition := map[int]bool{}
	for _, key := range t.partition {
		partition[a.group.Identities.Of(key)] = true
	}
	isOther := func(key expr.Expr) bool { return !partition[a.group.Identities.Of(key)] }
	return t.function != session || len(a.sets) == 1 && len(partition) == len(keys) && !slices.ContainsFunc(keys, isOther)
}

// closed aggregates the rows by one set of keys.
func (a *aggregation) closed(in windowedRows, rows *plan.Node, calls plan.Group, set []int, d demand) *plan.Node {
	op := &plan.Aggregate{Window: in.window, Group: readOf(calls, calls.Results)}
	values := a.keyBy(&op.Group, set)
	values[a.start.ID], values[a.end.ID] = a.boundsIn(in, op)
	return a.finish(rows.Under(op, a.binder.role("window"), a.binder.place(a.at)), values, d)
}

// keyBy gives a group one set of keys. It returns what the results of all keys and of GROUPING then are, by ID.
func (a *aggregation) keyBy(g *plan.Group, set []int) map[int]expr.Expr {
	values := map[int]expr.Expr{}
	for i, key := range a.keys {
		if key.result.window.of != nil {
			continue
		}
		result := key.result.value.(*expr.Variable)
		if values[result.ID] = (&expr.Literal{Typed: result.Typed, Null: true}); slices.Contains(set, i) {
			own := &expr.Variable{Typed: expr.Typed{T: key.value.Type()}, ID: result.ID, Name: result.Name}
			g.Keys, g.KeyColumns, values[result.ID] = append(g.Keys, key.value), append(g.KeyColumns, own), own
		}
	}
	for _, bits := range a.bits {
		values[bits.as.ID] = bits.in(set)
	}
	return values
}

// finish computes those of the columns that are asked for which the groups of one set lack.
func (a *aggregation) finish(groups *plan.Node, values map[int]expr.Expr, d demand) *plan.Node {
	row, computes := plan.NewProjection(a.binder.Plan), len(a.sets) > 1
	for _, v := range d.columns() {
		value := cmp.Or(values[v.ID], expr.Expr(v))
		own, isPlain := value.(*expr.Variable)
		row.Append(value, v)
		computes = computes || !isPlain || own.ID != v.ID
	}
	if !computes {
		return groups
	}
	return row.Over(groups, a.binder.role("groups"), a.binder.place(a.at))
}

// boundsIn has an Aggregate yield what window_start and window_end are computed from, and returns those.
func (a *aggregation) boundsIn(in windowedRows, op *plan.Aggregate) (start, end expr.Expr) {
	bound := func(as *expr.Variable) expr.Expr {
		own := as
		if in.lag != 0 || a.among.isLocal() {
			own = a.binder.Plan.NewVariable(as.Name, boundType)
		}
		op.Bounds = append(op.Bounds, plan.Bound{Of: &expr.WindowBound{Typed: as.Typed, End: as == a.end}, As: own})
		return plus(own, -in.lag)
	}
	switch end = a.among.endAt(bound(a.end)); {
	case a.among.function != session && (a.among.isLocal() || !in.isTheirs):
		return a.among.startOf(end), end
	case in.isTheirs:
		return a.among.reading(bound(a.start)), end
	default:
		op.Keys, op.KeyColumns = append(op.Keys, a.among.start.value), append(op.KeyColumns, a.start)
		return a.start, end
	}
}
