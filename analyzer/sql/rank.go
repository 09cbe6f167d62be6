package sql

import (
	"cmp"
	"math"
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/internal/bind"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/plan"
)

// windowRank produces the rows of each window and key when that ends, with their numbers in some order.
type windowRank struct {
	*over
	among   *windowKeys
	results *windowing
}

func (r *windowRank) build(d demand) *plan.Node {
	number, carried := r.group.Results[0], d.without(r.own())
	var keys []expr.Expr
	for _, c := range r.partition {
		if c.window.of != r.among.windowing {
			keys = append(keys, c.value)
		}
	}
	first, order := r.order[0], sortKeys(r.order)
	isByTime := len(r.order) == 1 && (first.time != nil || first.arrivesBy) && first.window.of == nil
	if isByTime && first.time != nil && first.time.isProcessing {
		order = nil
	}
	read := slices.Concat(bind.Values(carried), keys, []expr.Expr{r.among.start.value, r.among.end.value})
	for _, key := range order {
		read = append(read, key.Value)
	}
	var rows *plan.Node
	if r.of, rows = r.binder.prebuild(r.of, read...); isOutOfOrder(rows, r.among.time) {
		r.binder.lose(r.results.time, r.at)
		anew := r.ranking()
		anew.partition = append(keys, r.among.start.value, r.among.end.value)
		return anew.build(d)
	}
	r.binder.useTime(rows, r.among.time, r.at)
	r.results.time.lag = r.among.time.lag
	op := r.among.untilEnd(keys)
	op.Order, op.Limit = order, highestOf(number, d.terms)
	op.NewestFirst = isByTime && first.syntax.Descending && (op.Limit == 1 || order == nil)
	g := r.binder.gathering(carried, op)
	g.add(graph.Position, number)
	return d.filter(r.binder, g.over(rows, "rank", r.at))
}

// firstOfEach is for a ROW_NUMBER by time that must be 1.
func (w *over) firstOfEach(d demand, carried []*expr.Variable) *plan.Node {
	row, distinct := plan.NewProjection(w.binder.Plan).Carry(carried), &plan.Distinct{Within: w.binder.timeToLive()}
	if distinct.Within == 0 && len(w.partition) > 0 {
		w.binder.warnOfGrowth(w.at, "each key is kept for ever, to tell its first row", "SET '"+stateTTL+"' forgets a key that long after its first row")
	}
	for _, key := range w.partition {
		distinct.Keys = append(distinct.Keys, row.Add(key.value, "key"))
	}
	if number := row.Append(bigInt(1), w.group.Results[0]); distinct.Keys == nil {
		distinct.Keys = []expr.Expr{number}
	}
	rows := row.Over(w.binder.onTime(w.of, w.order[0].column, w.at, row.Project().Items...), w.binder.role("keys"), w.binder.place(w.at))
	return d.filter(w.binder, rows.Under(distinct, w.binder.role("first"), w.binder.place(w.at)))
}

// highestOf returns the greatest number that some terms let through, or 0 if they do not say. It is at least 1 otherwise.
func highestOf(number *expr.Variable, terms []expr.Expr) (highest int64) {
	isNumber := func(e expr.Expr) bool {
		v, isVariable := e.(*expr.Variable)
		return isVariable && v.ID == number.ID
	}
	for _, term := range terms {
		call, isCall := term.(*expr.Call)
		if !isCall || len(call.Args) < 2 {
			continue
		}
		var limit expr.Expr
		switch f, last := call.Func, call.Args[len(call.Args)-1]; {
		case isNumber(call.Args[0]) && slices.Contains([]expr.Func{expr.Equal, expr.Less, expr.LessOrEqual, expr.Between}, f):
			limit = last
		case isNumber(last) && slices.Contains([]expr.Func{expr.Equal, expr.Greater, expr.GreaterOrEqual}, f):
			limit = call.Args[0]
		}
		if constant, isConstant := limit.(*expr.Literal); isConstant && !constant.Null && constant.Int <= math.MaxInt32 {
			n := max(constant.Int, 1)
			if n > 1 && (call.Func == expr.Less || call.Func == expr.Greater) {
				n--
			}
			highest = min(cmp.Or(highest, n), n)
		}
	}
	return highest
}
