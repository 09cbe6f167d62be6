package sql

import (
	"cmp"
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

// windowTable produces each row once for each of its windows. An aggregation that needs no more than
// the windows goes around it.
type windowTable struct {
	binder *binder
	*windowing
	at ast.Node
	of *relation
	by column
	// partition is for sessions.
	partition  []expr.Expr
	start, end *expr.Variable
}

// windowTable returns nil after an error.
func (b *binder) windowTable(of *relation, function string, time ast.Expr, lengths map[string]ast.Expr, at ast.Node) *windowTable {
	by := b.timeColumn(of, time, function)
	shape, isValid := b.shapeOf(function, lengths)
	if by == nil || !isValid || !check.IsValid(by.value) {
		return nil
	}
	if shape.isProcessing = by.time.isProcessing; by.value.Type().Kind == types.Instant {
		shape.zone = cmp.Or(b.Zone, "UTC")
	}
	return &windowTable{
		binder: b, windowing: &windowing{windowShape: shape, time: &timeAttribute{isProcessing: shape.isProcessing}}, at: at, of: of, by: *by,
		start: b.Plan.NewVariable("window_start", boundType), end: b.Plan.NewVariable("window_end", boundType),
	}
}

// rowsIn returns its rows, with the columns that they had before.
func (t *windowTable) rowsIn() *relation {
	rows := &relation{producer: t, columns: slices.Clone(t.of.columns), isPartial: t.of.isPartial}
	for i, c := range rows.columns {
		if rows.columns[i].window = (windowMark{}); t.function == session {
			rows.columns[i] = c.untimed()
			rows.columns[i].arrivesBy = c.time != nil
		}
	}
	return rows
}

// bounds returns the columns window_start, window_end and window_time.
func (w *windowing) bounds(start, end expr.Expr) []column {
	return []column{w.mark(column{name: "window_start", value: start}, windowStart), w.mark(column{name: "window_end", value: end}, windowEnd), w.timeOf(end)}
}

func (t *windowTable) own() plan.Set { return plan.SetOf([]*expr.Variable{t.start, t.end}) }

func (t *windowTable) build(d demand) *plan.Node {
	if t.function == session {
		return t.sessions(d)
	}
	below, above := d.split(func(v *expr.Variable) bool { return v.ID == t.start.ID || v.ID == t.end.ID })
	of := t.of.meeting(below, d.where)
	d.terms = above
	time := t.by.value
	if t.isProcessing {
		time = streamTime(0, boundType)
	}
	row := plan.NewProjection(t.binder.Plan).Carry(d.without(t.own()))
	var rows *plan.Node
	if t.function == tumble {
		start := t.floor(t.reading(time), t.size)
		row.Append(start, t.start)
		row.Append(plus(start, t.size), t.end)
		rows = t.binder.computedBy(row, of, t.at)
	} else {
		reading := row.Add(t.reading(time), "time")
		rows = t.spread(t.binder.computedBy(row, of, t.at), reading, d)
	}
	from := t.by.time
	if t.time.isLoose = true; t.isProcessing {
		t.binder.useTime(rows, from, t.at)
	} else {
		t.time.lag, t.time.lead, t.time.isLost, t.time.use = from.lag, from.lead+t.size, from.isLost, from.use
	}
	if (t.isProcessing || !from.isLoose) && t.step <= t.size {
		t.grid = new(t.closing(t.time.lag))
	}
	return d.filter(t.binder, rows)
}

// spread repeats each row for each of its windows, earliest first. It counts through them with a few short arrays.
func (t *windowTable) spread(rows *plan.Node, time *expr.Variable, d demand) *plan.Node {
	const mostWindows, longestArray = 100_000, 64
	count := (t.size + t.step - 1) / t.step
	if count > mostWindows {
		t.binder.Errorf(t.at.Place(), "each row would be in %d windows: the limit is %d", count, mostWindows).Hintf("take a longer step, or only aggregate the windows")
		return d.refused()
	}
	start := t.floor(time, t.period())
	end := plus(start, t.size-(count-1)*t.step)
	stride, covered := int64(1), int64(0)
	for stride*longestArray < count {
		stride *= longestArray
	}
	for carried := rows.Columns(); stride > 0; stride /= longestArray {
		var shifts []expr.Expr
		for i := int64(0); i < longestArray && i*stride < count; i++ {
			shifts = append(shifts, bigInt(i*stride*t.step))
		}
		op := &plan.Unnest{Array: exprs.Construct(types.ArrayOf(numberType), shifts...), Element: t.binder.Plan.NewVariables(graph.Elements.Columns)}
		shift := exprs.Cast(exprs.Unpack(op.Element[0], numberType), numberType)
		row := plan.NewProjection(t.binder.Plan).Carry(carried)
		end = row.Add(exprs.Call(expr.AddTime, end.Type().Kind, end, shift), "end")
		rows, covered = row.Over(rows.Under(op, t.binder.role("windows"), t.binder.place(t.at)), t.binder.role("steps"), t.binder.place(t.at)), max(covered, stride*int64(len(shifts)))
	}
	var covers []expr.Expr
	if t.function == cumulate || t.size%t.step != 0 {
		covers = append(covers, exprs.Call(expr.Greater, types.Boolean, end, time))
	}
	if covered > count {
		covers = append(covers, exprs.Call(expr.LessOrEqual, types.Boolean, end, plus(start, t.size)))
	}
	row := plan.NewProjection(t.binder.Plan).Carry(d.without(t.own()))
	row.Append(t.startOf(end), t.start)
	row.Append(end, t.end)
	return row.Over(rows.Filtered(exprs.Logic(expr.And, covers...), t.binder.role("covering"), t.binder.place(t.at)), t.binder.role("bounds"), t.binder.place(t.at))
}

// sessions holds each row until its session has ended.
func (t *windowTable) sessions(d demand) *plan.Node {
	carried := d.without(t.own())
	rows, lag := t.binder.inOrder(t.of, &t.by, t.at, slices.Concat(bind.Values(carried), t.partition)...)
	start, end := t.binder.Plan.NewVariable("start", boundType), t.binder.Plan.NewVariable("end", boundType)
	g := t.binder.gathering(carried, graph.Gather{Keys: t.partition, Window: new(t.closing(lag))})
	g.add(graph.SessionStart, start)
	g.add(graph.SessionEnd, end)
	row := plan.NewProjection(t.binder.Plan).Carry(carried)
	row.Append(t.reading(plus(start, -lag)), t.start)
	row.Append(t.endAt(plus(end, -lag)), t.end)
	t.time.lag = lag + t.grace()
	return d.filter(t.binder, row.Over(g.over(rows, "sessions", t.at), t.binder.role("bounds"), t.binder.place(t.at)))
}

// without returns the columns that a producer passes on, given its own.
func (d demand) without(own plan.Set) []*expr.Variable {
	return slices.DeleteFunc(d.columns(), func(v *expr.Variable) bool { return own[v.ID] })
}

// computedBy builds a relation under a projection.
func (b *binder) computedBy(row *plan.Projection, r *relation, at ast.Node) *plan.Node {
	return row.Over(r.build(row.Project().Items...), b.role("values"), b.place(at))
}
