package translator

import (
	"slices"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
)

// without applies WHERE first, so that only the events it keeps have to wait. It opens the right
// side first, so that an event that comes on both does not cancel itself.
func (q *query) without() feed {
	own, terms := partition(conjuncts(q.Without.Condition), func(term expr.Expr) bool { return exprs.ReadsOnly(term, int(expr.Right)) })
	right := q.from(1)
	right = q.filter(right, renamed(exprs.Logic(expr.And, own...), right.node.Schema.Columns), "right", q.Origins.From)
	left := q.filter(q.from(0), q.Where, "where", q.Origins.Where)
	keys, rest := exprs.JoinKeys(terms)
	op := &graph.Without{Keys: keys, Condition: exprs.Logic(expr.And, rest...), Within: q.Without.Within}
	return q.node(op, left.node.Schema, "without", q.Origins.From, left, right)
}

// distinctPairs computes p from the pairs that DISTINCT ON lets pass.
func (q *query) distinctPairs(p projection, role string, origin graph.Origin) feed {
	h := newHoister()
	var keys []expr.Expr
	for _, key := range q.Distinct.Keys {
		keys = append(keys, h.column(key, nameOfKey(key)))
	}
	p.items = exprs.RewriteAll(p.items, h.attribute)
	return q.project(q.distinctOn(q.pairs(h.projection), keys), p, role, origin)
}

func nameOfKey(key expr.Expr) string {
	if column, ok := key.(*expr.Column); ok {
		return column.Name
	}
	return "key"
}

// distinct drops the repeats among events. Keys that can overflow are first computed into the row.
func (q *query) distinct(events feed) feed {
	if q.Distinct == nil {
		return events
	}
	if !slices.ContainsFunc(q.Distinct.Keys, expr.CanOverflow) {
		return q.distinctOn(events, q.Distinct.Keys)
	}
	columns := events.node.Schema.Columns
	h := newHoister()
	plain := projection{columns: columns}
	for i, column := range exprs.Columns(columns) {
		plain.items = append(plain.items, h.column(column, columns[i].Name))
	}
	var keys []expr.Expr
	for _, key := range q.Distinct.Keys {
		keys = append(keys, h.column(key, "key"))
	}
	keyed := q.project(events, h.projection, "keys", q.Origins.Select)
	return q.project(q.distinctOn(keyed, keys), plain, "unkeyed", q.Origins.Select)
}

func (q *query) distinctOn(input feed, keys []expr.Expr) feed {
	return q.node(&graph.Distinct{Keys: keys, Within: q.Distinct.Within}, input.node.Schema, "distinct", q.Origins.Select, input)
}

// top applies ORDER BY and LIMIT to the results of a window that closes.
func (q *query) top(rows feed) feed {
	if q.Top == nil {
		return rows
	}
	op := &graph.Top{Limit: q.Top.Limit}
	for _, key := range q.Top.Order {
		op.Order = append(op.Order, graph.SortKey{Value: renamed(key.Value, rows.node.Schema.Columns), Descending: key.Descending})
	}
	return q.node(op, rows.node.Schema, "top", q.Top.Origin, rows)
}
