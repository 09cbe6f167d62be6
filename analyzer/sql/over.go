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
)

// over produces rows with the aggregates of their frames.
type over struct {
	binder    *binder
	at        ast.Node
	of        *relation
	partition []column
	order     []sortColumn
	frame
	// numbersRows is set for ROW_NUMBER, which is then its only call.
	numbersRows bool
	group       check.Group
	earlier     []earlierValue
}

// earlierValue is a value of the row so many places before the present one in its partition.
type earlierValue struct {
	distance int64
	of       expr.Expr
	as       *expr.Variable
}

// number is also for RANK and DENSE_RANK, which Flink computes as the count of the rows up to the present time.
func (w *over) number(call *ast.Call) expr.Expr {
	return w.binder.AddCall(&w.group, call, graph.AggregateCall{Func: graph.CountRows})
}

func (w *over) lag(c check.Checker, call *ast.Call) expr.Expr {
	if len(call.Args) == 0 || len(call.Args) > 3 {
		w.binder.Errorf(call.Span, "LAG takes from 1 to 3 arguments, not %d", len(call.Args))
		return check.Invalid
	}
	args, distance := c.Operands(call.Args...), 1.0
	if len(args) > 1 {
		distance = wholeNumber(call.Args[1])
	}
	switch {
	case slices.ContainsFunc(args, func(arg check.Operand) bool { return !check.IsValid(arg.Expr) }):
		return check.Invalid
	case !(distance >= 0 && distance < math.MaxInt32):
		w.binder.Errorf(call.Args[1].Place(), "the distance of LAG must be a whole number from 0 to %d, not %s", math.MaxInt32-1, w.binder.Quote(call.Args[1]))
		return check.Invalid
	case len(w.earlier) >= check.MaxWidth:
		w.binder.Errorf(call.Span, "this query has too many calls of LAG: the limit is %d", check.MaxWidth)
		return check.Invalid
	}
	value := w.lookBack(int64(distance), args[0].Expr)
	if len(args) < 3 || args[2].Expr == check.Null {
		return value
	}
	otherwise, fits := w.binder.Assigned(args[2].Expr, value.Type())
	if !fits {
		w.binder.Errorf(call.Args[2].Place(), "the default of LAG must suit its value, which is %s", Expressions.SpellType(value.Type())).Hintf("convert it with CAST")
		return check.Invalid
	}
	exists := check.IsPresent(w.lookBack(int64(distance), exprs.Bool(true)))
	return exprs.CaseAs(value.Type(), nil, []expr.When{{Test: exists, Then: value}}, otherwise)
}

func (w *over) lookBack(distance int64, of expr.Expr) *expr.Variable {
	t := of.Type()
	t.NotNull = false
	as := w.binder.Plan.NewVariable("earlier_"+check.NameOf(of, "value"), t)
	w.earlier = append(w.earlier, earlierValue{distance, of, as})
	return as
}

// own returns the columns that it adds.
func (w *over) own() plan.Set {
	own := plan.SetOf(w.group.Results)
	for _, e := range w.earlier {
		own[e.as.ID] = true
	}
	return own
}

// reads returns what its calls evaluate.
func (w *over) reads() []expr.Expr {
	read := inputsOf(w.group.Group)
	for _, e := range w.earlier {
		read = append(read, e.of)
	}
	return read
}

// producer returns what yields the rows, and a function that gives each of their columns the marks that it has then.
func (w *over) producer() (producer, func(column) column) {
	if among := windowAmong(w.partition); among != nil && w.numbersRows {
		r := &windowRank{over: w, among: among, results: among.anew()}
		return r, func(c column) column { return among.remarked(c, r.results) }
	}
	switch first := w.order[0]; {
	case first.time != nil && !first.syntax.Descending && len(w.order) == 1:
	case w.numbersRows && first.time != nil && len(w.order) == 1:
		return &latest{over: w}, first.keepingTime
	case w.numbersRows:
		return &ranked{w}, column.untimed
	case first.time != nil:
		w.binder.Errorf(first.syntax.Value.Place(), "OVER needs ORDER BY a time attribute alone, ascending")
	default:
		w.binder.Errorf(first.syntax.Value.Place(), "OVER in the order of %s, which is no time attribute, is not supported", w.binder.Quote(first.syntax.Value)).
			Hintf("ORDER BY a column that has a WATERMARK, or is PROCTIME(); only ROW_NUMBER takes any order")
	}
	return w, w.order[0].keepingTime
}

// keepingTime returns a column as it is among rows that have been put in the order of this one.
func (time column) keepingTime(c column) column {
	if c.time != nil && c.time == time.time {
		c.window = windowMark{}
		return c
	}
	return c.untimed()
}

// onTime builds rows in the order of a time attribute, without those that are late.
func (b *binder) onTime(r *relation, time column, at ast.Node, read ...expr.Expr) *plan.Node {
	rows, _ := b.inOrder(r, &time, at, read...)
	if time.time.isProcessing {
		return rows
	}
	return rows.Under(&plan.OnTime{}, b.role("on_time"), b.place(at))
}

func (w *over) build(d demand) *plan.Node {
	carried, keys, time := d.without(w.own()), valuesOf(w.partition), w.order[0].column
	if len(carried) == len(d.columns()) {
		return w.of.meeting(d.terms, d.where).build(bind.Values(d.read)...)
	}
	if w.numbersRows {
		var rows *plan.Node
		if w.of, rows = w.binder.prebuild(w.of, w.ranking().reads(carried)...); isOutOfOrder(rows, time.time) {
			return w.ranking().build(d)
		} else if highestOf(w.group.Results[0], d.terms) == 1 {
			return w.firstOfEach(d, carried)
		}
	}
	if w.retention().Kind != graph.SlidingTime || w.numbersRows || len(w.earlier) > 0 {
		w.binder.refuseTimeToLive(w.at)
		if len(keys) > 0 {
			w.binder.warnOfGrowth(w.at, "this OVER keeps a group for each key for ever", "a frame of RANGE INTERVAL '1' HOUR PRECEDING forgets the keys that fall silent")
		}
	}
	calls, isRead := readOf(w.group.Group, d.columns()), plan.SetOf(d.columns())
	earlier := slices.DeleteFunc(slices.Clone(w.earlier), func(e earlierValue) bool { return !isRead[e.as.ID] })
	read := slices.Concat(bind.Values(carried), keys, inputsOf(calls))
	for _, e := range earlier {
		read = append(read, e.of)
	}
	retain := &plan.Retain{Retention: w.retention()}
	var rows *plan.Node
	if retain.UsesTime() {
		rows, _ = w.binder.inOrder(w.of, &time, w.at, read...)
	} else {
		rows = w.binder.onTime(w.of, time, w.at, read...)
	}
	if len(earlier) > 0 {
		rows = w.lookingBack(rows, plan.Read(read...), earlier, retain)
	}
	if len(earlier) > 0 || retain.Kind == graph.SlidingRows {
		retain.Partition = slices.Clone(keys)
	}
	rows = w.binder.framed(rows, retain, calls, keys, w.at)
	if !w.countsRows && !time.time.isProcessing {
		rows = w.withPeers(rows, carried, d)
	}
	return d.filter(w.binder, rows)
}

func (f frame) retention() graph.Retention {
	switch {
	case f.preceding == unbounded:
		return graph.Retention{Kind: graph.Unbounded}
	case f.countsRows:
		return graph.Retention{Kind: graph.SlidingRows, Size: f.preceding + 1}
	default:
		return graph.Retention{Kind: graph.SlidingTime, Size: f.preceding + 1}
	}
}

// framed gives each row the aggregates of those that are retained with it and have its keys.
func (b *binder) framed(rows *plan.Node, retain *plan.Retain, calls plan.Group, keys []expr.Expr, at ast.Node) *plan.Node {
	op := &plan.Over{Group: calls, Entering: true, Rows: graph.EachEntry, Reads: graph.AfterDelivery}
	if len(calls.Calls) > 0 {
		for _, key := range keys {
			op.Keys, op.KeyColumns = append(op.Keys, key), append(op.KeyColumns, b.Plan.NewVariable("key", key.Type()))
		}
	}
	return rows.Under(retain, b.role("frame"), b.place(at)).Under(op, b.role("over"), b.place(at))
}

// lookingBack makes columns of the values that later rows read.
func (w *over) lookingBack(rows *plan.Node, read []*expr.Variable, earlier []earlierValue, retain *plan.Retain) *plan.Node {
	row := plan.NewProjection(w.binder.Plan).Carry(read)
	for _, e := range earlier {
		if e.distance == 0 {
			row.Append(e.of, e.as)
		} else {
			retain.Previous = append(retain.Previous, plan.Lookback{Distance: e.distance, Of: row.Add(e.of, "value"), As: e.as})
		}
	}
	return row.Over(rows, w.binder.role("values"), w.binder.place(w.at))
}

// withPeers gives all rows of a partition that have one time the results of the last, since a RANGE covers them all.
func (w *over) withPeers(rows *plan.Node, carried []*expr.Variable, d demand) *plan.Node {
	g, own := w.binder.gathering(carried, graph.Gather{Keys: valuesOf(w.partition), Until: graph.Deadline{After: 1}}), w.own()
	for _, v := range d.columns() {
		if own[v.ID] {
			g.copy(graph.LastColumn, v)
		}
	}
	return g.over(rows, "peers", w.at)
}
