package cql

import (
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/internal/bind"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/plan"
)

// places locates a query's clauses.
type places struct{ from, where, join, sql, grouping, having, top plan.Place }

func (q *query) role(name string) string { return q.into.Name + "_" + name }

// build makes the tree of a query that has no errors, once the stream that it writes is complete.
func (q *query) build() *plan.Query {
	rows := q.rows()
	if q.distinct != nil {
		rows = rows.Under(q.distinct, q.role("distinct"), q.Place)
	}
	switch {
	case q.rolling != nil:
		q.Root = q.withoutRepeats(q.rolling.build(rows), len(q.into.Columns))
		return &q.Query
	case q.grouping != nil:
		g := q.grouping
		rows = rows.Under(&plan.Aggregate{Window: g.closing, Group: g.group.Group, Bounds: g.bounds}, q.role("window"), q.places.grouping)
	}
	if q.having == nil {
		q.Root = q.withoutRepeats(q.selectList(rows, q.Plan.NewVariables(q.into.Columns)), len(q.items))
	} else {
		q.Root = q.having.build(rows)
	}
	return &q.Query
}

func (q *query) project(rows *plan.Node, items []expr.Expr, columns []*expr.Variable, name string) *plan.Node {
	return rows.Under(&plan.Project{Items: items, Columns: columns}, q.role(name), q.Place)
}

func (q *query) selectList(rows *plan.Node, columns []*expr.Variable) *plan.Node {
	if q.distinctWindow != nil {
		return q.distinctWindow.build(rows, columns)
	}
	return q.project(rows, q.items, columns, "select")
}

// build names the selected columns as the stream's if HAVING leaves nothing to convert or drop, which saves
// a step that would only rename.
func (h *having) build(rows *plan.Node) *plan.Node {
	columns := slices.Clone(h.columns)
	if slices.EqualFunc(columns, h.query.into.Columns, func(a *expr.Variable, b graph.Column) bool { return a.T == b.Type }) {
		for i, column := range columns {
			columns[i] = &expr.Variable{Typed: column.Typed, ID: column.ID, Name: h.query.into.Columns[i].Name}
		}
	}
	rows = h.query.selectList(rows, columns).Filtered(h.condition, h.query.role("having"), h.query.places.having)
	rows = h.query.withoutRepeats(rows, len(h.results))
	if h.top != nil {
		rows = rows.Under(h.top, h.query.role("top"), h.query.places.top)
	}
	return h.query.project(rows, h.results, h.query.Plan.NewVariables(h.query.into.Columns), "output")
}

func (r *rolling) build(rows *plan.Node) *plan.Node {
	name, place := r.query.role("window"), r.query.places.grouping
	if !r.ofJoin {
		rows = rows.Under(&r.retain, name, place).Filtered(r.heldWhere, name, place)
	}
	r.mode.Group = r.group.Group
	rows = rows.Under(&r.mode, name, place).Filtered(r.condition, name, place)
	return bind.Select(r.query.Plan, rows, r.query.items, r.query.into.Columns, r.order, r.limit, name, place)
}

// rows returns what FROM yields and WHERE keeps.
func (q *query) rows() *plan.Node {
	switch {
	case q.join != nil:
		return q.joined()
	case q.anti != nil:
		return q.unmatched()
	case q.lookup != nil:
		// The terms of WHERE that need no reply decide whether the statement runs.
		after, before := plan.Split(q.where, plan.SetOf(q.lookup.Reply).Touches)
		return q.kept(q.kept(q.from(0), before).Under(q.lookup, q.role("sql"), q.places.sql), after)
	case q.combine != nil:
		return q.kept(&plan.Node{Op: &plan.Combine{Keys: q.combine}, Inputs: q.allFrom(), Name: q.role("combine"), Place: q.places.from}, q.where)
	case q.scope.isUnion:
		inputs := q.allFrom()
		for i, input := range inputs {
			same := &plan.Project{Items: bind.Values(input.Columns()), Columns: q.scope.bindings[0].Columns()}
			inputs[i] = input.Under(same, q.role("from_"+q.streamSources[i].stream.Name), q.places.from)
		}
		return q.kept(plan.United(inputs, q.role("union"), q.places.from), q.where)
	default:
		return q.kept(q.unnested(q.from(0)), q.where)
	}
}

func (q *query) kept(rows *plan.Node, condition expr.Expr) *plan.Node {
	return rows.Filtered(condition, q.role("where"), q.places.where)
}

func (s *source) columns() []*expr.Variable { return plan.Variables(s.first, s.stream.Columns) }

func (q *query) scan(index int, stream *plan.Stream, turn int) *plan.Node {
	return &plan.Node{Op: &plan.Scan{Stream: stream, Columns: q.streamSources[index].columns(), Turn: turn}, Place: q.places.from}
}

// fromInTurn returns the events of one of the query's streams that pass its prefilter.
func (q *query) fromInTurn(index, turn int) *plan.Node {
	prefilter := q.prefilters[index]
	return q.scan(index, &q.streamSources[index].stream.Stream, turn).Filtered(prefilter.condition, q.role("prefilter"), prefilter.place)
}

func (q *query) from(index int) *plan.Node { return q.fromInTurn(index, 0) }

func (q *query) allFrom() (inputs []*plan.Node) {
	for i := range q.streamSources {
		inputs = append(inputs, q.from(i))
	}
	return inputs
}

// unmatched applies WHERE first, so that only the events it keeps have to wait. The right side has an event
// first, so that one that comes on both does not cancel itself.
func (q *query) unmatched() *plan.Node {
	var own expr.Expr
	own, q.anti.Condition = plan.Split(pushNot(q.anti.Condition, false), plan.SetOf(q.streamSources[expr.Right].columns()).Owns)
	inputs := []*plan.Node{q.kept(q.fromInTurn(0, 1), q.where), q.from(1).Filtered(own, q.role("right"), q.places.from)}
	return &plan.Node{Op: q.anti, Inputs: inputs, Name: q.role("without"), Place: q.places.from}
}
