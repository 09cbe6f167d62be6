package sql

import (
	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
	"github.com/cqlgen/cqlgen/types"
)

const currentWatermark = "CURRENT_WATERMARK"

// watermarkReading follows the latest time among a table's rows, in the order that they arrive.
type watermarkReading struct {
	call *ast.Call
	// latest has the greatest time up to a row, and before that of the rows before it.
	latest check.Group
	before *expr.Variable
}

// currentWatermark is that of the rows before this one, and NULL for the first.
func (b *binder) currentWatermark(from *relation, call *ast.Call) expr.Expr {
	if len(call.Args) != 1 {
		b.Errorf(call.Span, "%s takes 1 argument, not %d", currentWatermark, len(call.Args))
		return check.Invalid
	}
	attribute, source := b.timeColumn(from, call.Args[0], currentWatermark), from.producer
	for s, isSettled := source.(*settled); isSettled; s, isSettled = source.(*settled) {
		source = s.of.producer
	}
	s, isScan := source.(*scan)
	switch {
	case attribute == nil || from.isPartial:
		return check.Invalid
	case attribute.time.isProcessing:
		b.Errorf(call.Args[0].Place(), "%s is PROCTIME(), which has no watermark", b.Quote(call.Args[0]))
		return check.Invalid
	case !isScan || s.time != attribute.time:
		b.Errorf(call.Span, "%s after a window, a join or a union is not supported", currentWatermark).Hintf("use it on the rows of the table itself")
		return check.Invalid
	}
	if s.reading == nil {
		t := attribute.value.Type()
		t.NotNull = false
		s.reading = &watermarkReading{call: call, before: b.Plan.NewVariable("latest_before", t)}
		b.AddCall(&s.reading.latest, call, graph.AggregateCall{Func: graph.Max, Arg: s.eventTime})
	}
	delay := &expr.Literal{Typed: exprs.Typed(types.DayInterval, true), Int: s.table.lateness}
	return exprs.CallAs(expr.SubtractTime, s.reading.before.T, s.reading.before, delay)
}

// withWatermark gives the table's rows the column that the reading promised.
func (s *scan) withWatermark(rows *plan.Node, d demand) *plan.Node {
	r := s.reading
	if s.table.isInner() {
		s.binder.Errorf(r.call.Span, "%s of a table that the script writes is not supported", currentWatermark).Hintf("use it on the table that the rows come from")
		return d.refused()
	}
	s.table.input.readsWatermark = r.call
	rows = s.binder.framed(rows, &plan.Retain{Retention: graph.Retention{Kind: graph.Unbounded}}, r.latest.Group, nil, r.call)
	row := plan.NewProjection(s.binder.Plan).Carry(d.without(plan.SetOf([]*expr.Variable{r.before})))
	retain := &plan.Retain{
		Retention: graph.Retention{Kind: graph.Unbounded},
		Previous:  []plan.Lookback{{Distance: 1, Of: row.Add(r.latest.Results[0], "latest"), As: r.before}},
	}
	return s.binder.framed(row.Over(rows, s.binder.role("latest"), s.binder.place(r.call)), retain, plan.Group{}, nil, r.call)
}

// checkWatermarkReading refuses one of an input whose rows lose the order in which they arrived.
func (s *script) checkWatermarkReading(in *input) {
	if in.readsWatermark != nil {
		s.Errorf(in.readsWatermark.Place(), "%s of a table that is also taken in order of time is not supported", currentWatermark).
			Hintf("leave the test out, as late rows are rejects; or declare a second table with the same options")
	}
}
