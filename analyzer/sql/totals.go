package sql

import (
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/analyzer/internal/bind"
	"github.com/cqlgen/cqlgen/catalog"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
)

// aggregated returns one without calls, whose only keys are the parameters of some rows.
func (b *binder) aggregated(rows *relation, at ast.Node) *aggregation {
	a := &aggregation{binder: b, at: at, what: "the sub-query", of: rows, sets: [][]int{nil}, skipsEmpty: true}
	a.addParameters()
	a.addResults()
	return a
}

// with returns the relation of its keys and some further columns.
func (a *aggregation) with(columns ...column) *relation {
	for _, key := range a.keys {
		columns = append(columns, key.result.named(key.column))
	}
	return &relation{producer: a, columns: columns}
}

func (a *aggregation) call(f graph.AggregateFunc, arg expr.Expr) column {
	syntax := &ast.Call{Span: a.at.Place(), Name: &ast.Name{Text: string(f)}}
	return column{name: string(f), value: a.binder.AddCall(&a.group, syntax, graph.AggregateCall{Func: f, Arg: arg})}
}

// addParameters groups the rows of a sub-query for each row around it.
func (a *aggregation) addParameters() {
	for _, c := range a.binder.parameters(a.of) {
		key := a.addKey(c, nil)
		for i, set := range a.sets {
			a.sets[i] = append(slices.Clip(set), key)
		}
	}
}

// isWhole reports whether a set of keys has a result even for no rows.
func (a *aggregation) isWhole(set []int) bool {
	return !a.isDistinct && !slices.ContainsFunc(set, func(key int) bool { return a.keys[key].parameter == nil })
}

// totals builds the groups that have no window.
func (a *aggregation) totals(d demand) *plan.Node {
	calls, row := readOf(a.group.Group, d.columns()), plan.NewProjection(a.binder.Plan)
	if len(calls.Calls) == 0 && slices.ContainsFunc(a.sets, a.isWhole) {
		calls.Calls, calls.Results = []graph.AggregateCall{{Func: graph.CountRows, Name: "count"}}, []*expr.Variable{a.binder.Plan.NewVariable("count", numberType)}
	}
	// All is computed ahead, so that no row is half added.
	for _, key := range a.keys {
		key.value = row.Add(key.value, "key")
	}
	for i := range calls.Calls {
		computeAhead(row, &calls.Calls[i])
	}
	rows := a.of.build(row.Project().Items...)
	if !rows.IsOneRow() || !slices.Equal(row.Project().Items, bind.Values(plan.Read(row.Project().Items...))) {
		rows = row.Over(rows, a.binder.role("values"), a.binder.place(a.at))
	}
	var life int64
	if growth := a.growth(calls, updates(rows)); len(a.keys) > 0 {
		life = a.binder.bound(rows, a.binder.lifeOf(a.of), a.at, growth)
	} else if growth != "" && grows(rows) {
		a.binder.warnOfGrowth(a.at, growth, "a time to live forgets only groups, so GROUP BY the day or use a window")
	}
	if len(calls.Calls) == 0 && len(a.sets) == 1 && life == 0 && !updates(rows) {
		return a.firstOfEach(rows, d)
	}
	return a.eachSet(rows, func(rows *plan.Node, set []int) *plan.Node {
		op := &plan.Totals{Group: readOf(calls, calls.Results), Retracted: updates(rows)}
		values := a.keyBy(&op.Group, set)
		if len(op.Keys) > 0 {
			op.Life = life
		}
		// With a time to live anywhere, a row may be taken back that was never added.
		op.Doubts = op.Retracted && (op.Life > 0 || a.binder.settings.versions[stateTTL] != nil)
		groups := a.binder.updating(op, "totals", a.what, a.at, rows)
		if len(op.Keys) > 0 && a.isWhole(set) && !a.skipsEmpty {
			groups = a.withEmptyGroups(groups, op, set, values)
		}
		return a.finish(groups, values, d)
	})
}

func computeAhead(row *plan.Projection, call *graph.AggregateCall) {
	if call.Condition != nil {
		call.Condition = check.IsTrue(call.Condition)
	}
	call.RewriteInputs(func(e expr.Expr, name string) expr.Expr {
		if _, isConstant := e.(*expr.Literal); isConstant {
			return e
		}
		return row.Add(e, name)
	})
}

func (a *aggregation) growth(calls plan.Group, isRetracted bool) string {
	if len(a.keys) > 0 {
		return map[bool]string{false: "each group is kept for ever", true: "each different row is kept for ever"}[len(calls.Calls) == 0]
	}
	for _, call := range calls.Calls {
		if entry := catalog.AggregateOf(call.Func); len(call.Distinct) > 0 || entry.KeepsValues || entry.MindsOrder || isRetracted && entry.Picks != catalog.NoPick {
			return "this aggregate keeps its values for ever"
		}
	}
	return ""
}

func (a *aggregation) firstOfEach(rows *plan.Node, d demand) *plan.Node {
	var g plan.Group
	values, row := a.keyBy(&g, a.sets[0]), plan.NewProjection(a.binder.Plan)
	for i, key := range g.Keys {
		row.Append(key, g.KeyColumns[i])
	}
	first := row.Over(rows, a.binder.role("keys"), a.binder.place(a.at)).Under(&plan.Distinct{Keys: bind.Values(g.KeyColumns)}, a.binder.role("distinct"), a.binder.place(a.at))
	return a.finish(first, values, d)
}

// withEmptyGroups gives a sub-query's aggregates a result for each row around it, even where they have no rows.
func (a *aggregation) withEmptyGroups(groups *plan.Node, op *plan.Totals, set []int, values map[int]expr.Expr) *plan.Node {
	join, asked := &plan.UpdatingJoin{Matching: plan.Matching{Outer: [2]bool{expr.Left: true}}}, map[*parameter]*expr.Variable{}
	for i, key := range slices.Sorted(slices.Values(set)) {
		own := op.KeyColumns[i]
		asked[a.keys[key].parameter], op.KeyColumns[i] = own, a.binder.Plan.NewVariable(own.Name, own.T)
		join.Keys[expr.Left], join.Keys[expr.Right] = append(join.Keys[expr.Left], asKey(own)), append(join.Keys[expr.Right], asKey(op.KeyColumns[i]))
	}
	for i, result := range op.Results {
		op.Results[i] = a.binder.Plan.NewVariable(result.Name, result.T)
		if values[result.ID] = nullable(op.Results[i]); result.T.NotNull {
			values[result.ID] = exprs.CallAs(expr.Coalesce, result.T, nullable(op.Results[i]), bigInt(0))
		}
	}
	domain := a.binder.around.domain(asked)
	join.Retracted, join.Life = [2]bool{updates(domain), true}, [2]int64{op.Life, op.Life}
	return a.binder.updating(join, "all_groups", a.what, a.at, domain, groups)
}
