package sql

import (
	"math"
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/analyzer/internal/bind"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
	"github.com/cqlgen/cqlgen/types"
)

// ordered applies the ORDER BY and LIMIT of a query to its selected rows, given the keys of the former.
func (b *binder) ordered(selected *relation, keys []sortColumn, q *ast.SQLRows) *relation {
	switch {
	case q.Range != nil:
		return b.limited(selected, keys, q)
	case keys == nil:
		return selected
	case !isByTime(keys):
		sorted := *selected
		sorted.order = keys
		return &sorted
	}
	rows := &relation{producer: &sorting{binder: b, at: q.Order, of: selected, keys: keys}}
	for _, c := range selected.columns {
		rows.columns = append(rows.columns, keys[0].keepingTime(c))
	}
	return rows
}

func isByTime(keys []sortColumn) bool { return keys[0].time != nil && !keys[0].syntax.Descending }

// orderOf checks the keys of an ORDER BY in a scope. It returns nil after an error, and where they do not matter.
func (b *binder) orderOf(q *ast.SQLRows, selected, scope *relation, c check.Checker) (keys []sortColumn) {
	if q.Order != nil && len(q.Order.Keys) > check.MaxWidth {
		b.Errorf(q.Order.Span, "ORDER BY has too many keys: the limit is %d", check.MaxWidth)
		return nil
	}
	// The order of a sub-query shows nowhere, unless that has a LIMIT.
	if q.Order == nil || q.Range == nil && !b.isOutermost(q) {
		return nil
	}
	for _, syntax := range q.Order.Keys {
		key := sortColumn{syntax: syntax}
		if position := wholeNumber(syntax.Value); math.IsNaN(position) {
			key.column = b.column(c, scope, syntax.Value)
		} else if visible := selected.visible(); position >= 1 && position <= float64(len(visible)) {
			key.column = visible[int(position)-1]
		} else {
			b.Errorf(syntax.Value.Place(), "the query has no column number %s", b.Quote(syntax.Value))
			return nil
		}
		if keys = append(keys, key); !b.canSort(key) || selected.isPartial {
			return nil
		}
	}
	return keys
}

func (b *binder) isOutermost(q *ast.SQLRows) bool {
	switch s := b.statement.(type) {
	case *ast.Insert:
		return s.Query == q
	case *ast.CreateTable:
		return s.As == q
	default:
		return b.statement == ast.Node(q)
	}
}

// canSort reports a key that has no order.
func (b *binder) canSort(key sortColumn) bool {
	if t := key.value.Type(); check.IsKnown(t) && !b.Dialect.Ordered.Has(t.Kind) {
		b.Errorf(key.syntax.Value.Place(), "ORDER BY cannot sort by %s, which is %s", b.Quote(key.syntax.Value), Expressions.SpellType(t))
		return false
	}
	return check.IsValid(key.value)
}

// sortKeys puts a test of NULL ahead of each key for which that is not the smallest value.
func sortKeys(columns []sortColumn) (keys []graph.SortKey) {
	for _, c := range columns {
		descending := c.syntax.Descending
		if c.syntax.Nulls == map[bool]string{false: "LAST", true: "FIRST"}[descending] && !c.value.Type().NotNull {
			keys = append(keys, graph.SortKey{Value: exprs.Call(expr.IsNull, types.Boolean, c.value), Descending: descending})
		}
		keys = append(keys, graph.SortKey{Value: c.value, Descending: descending})
	}
	return keys
}

// sorting produces rows in the order of a time attribute, and those of one time in that of further keys.
type sorting struct {
	binder *binder
	at     ast.Node
	of     *relation
	keys   []sortColumn
}

func (s *sorting) build(d demand) *plan.Node {
	order, read := sortKeys(s.keys[1:]), bind.Values(d.columns())
	for _, key := range order {
		read = append(read, key.Value)
	}
	if order == nil {
		return d.filter(s.binder, s.binder.onTime(s.of, s.keys[0].column, s.at, read...))
	}
	rows, _ := s.binder.inOrder(s.of, &s.keys[0].column, s.at, read...)
	return d.filter(s.binder, rows.Under(&plan.TopN{Order: order}, s.binder.role("order"), s.binder.place(s.at)))
}

// limit produces rows with their numbers, in some order or in that in which they come.
type limit struct{ ranking }

func (b *binder) limited(selected *relation, keys []sortColumn, q *ast.SQLRows) *relation {
	syntax := q.Range
	l := &limit{ranking{
		binder: b, at: syntax, what: "LIMIT", of: selected, partition: valuesOf(b.parameters(selected)), order: keys, number: b.Plan.NewVariable("number", numberType),
	}}
	columns := slices.Clone(selected.columns)
	for i, c := range columns {
		if keys != nil && isByTime(keys) {
			columns[i] = keys[0].keepingTime(c)
		} else if keys != nil {
			columns[i] = c.untimed()
		}
	}
	skipped := b.rowCount(syntax.Offset)
	var terms []expr.Expr
	if skipped > 0 {
		terms = append(terms, exprs.Call(expr.Greater, types.Boolean, l.number, bigInt(skipped)))
	}
	if syntax.Count != nil {
		terms = append(terms, exprs.Call(expr.LessOrEqual, types.Boolean, l.number, bigInt(skipped+b.rowCount(syntax.Count))))
	}
	return &relation{producer: l, terms: terms, where: b.place(syntax), columns: columns, order: keys, isPartial: selected.isPartial}
}

// rowCount returns 0 for nil.
func (b *binder) rowCount(number *ast.Number) int64 {
	if number == nil {
		return 0
	}
	count := wholeNumber(number)
	if !(count <= math.MaxInt32) {
		b.Errorf(number.Span, "a count of rows must be a whole number from 0 to %d, not %s", math.MaxInt32, b.Quote(number))
		return 0
	}
	return int64(count)
}

func (l *limit) build(d demand) *plan.Node {
	count := plan.Group{Calls: []graph.AggregateCall{{Func: graph.CountRows, Name: "number"}}, Results: []*expr.Variable{l.number}}
	carried := d.without(plan.SetOf(count.Results))
	read := l.reads(carried)
	if l.order != nil {
		read = append(read, valuesOfOrder(l.order[1:])...)
	}
	var rows *plan.Node
	if l.of, rows = l.binder.prebuild(l.of, read...); updates(rows) || l.partition != nil || l.order != nil && (!isByTime(l.order) || l.order[0].time.isLost) {
		return l.ranking.build(d)
	}
	if l.order != nil {
		rows = l.binder.rows(&relation{producer: &sorting{binder: l.binder, at: l.at, of: l.of, keys: l.order}}, bind.Values(carried)...)
	}
	return d.filter(l.binder, l.binder.framed(rows, &plan.Retain{Retention: graph.Retention{Kind: graph.Unbounded}}, count, nil, l.at))
}

func valuesOfOrder(keys []sortColumn) (values []expr.Expr) {
	for _, key := range keys {
		values = append(values, key.value)
	}
	return values
}
