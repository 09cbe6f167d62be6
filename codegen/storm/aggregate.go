package storm

import (
	"fmt"
	"slices"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
)

// totals is the Java class that holds an Aggregate's partial results.
type totals struct {
	name  string
	op    *graph.Aggregate
	input *record
	// fields has the accumulator of each call. A countdistinct has none, since the runtime keeps it.
	fields []string
	// distinct has the indexes of the countdistinct calls.
	distinct []int
}

func (g *generator) aggregateBolt(n *graph.Node, op *graph.Aggregate) bolt {
	input, output := g.recordOf(n.Inputs[0].Schema), g.recordOf(n.Schema)
	t := g.newTotals(n, op, input)
	event := g.rowScope("e", input)
	keyType := t.keyType(g)
	closing := &scope{generator: g, closing: t, parameters: []parameter{
		{g.use("Aggregation") + ".Closing<" + keyType + ">", "w"}, {t.name, "total"},
	}}

	args := []code{event.lambda(event.key(op.Keys, "of")), text("%s::new", t.name)}
	if len(t.distinct) > 0 {
		var arguments []code
		for _, i := range t.distinct {
			arguments = append(arguments, event.lambda(event.keyPart(op.Calls[i].Arg)))
		}
		args = append(args, call(g.use("List")+".of", arguments...))
	}
	args = append(args, closing.lambda(closing.construct(output, op.Items)))
	aggregation := call(fmt.Sprintf("new Aggregation<%s, %s, %s, %s>", input.name, keyType, t.name, output.name), args...)
	return bolt{"AggregateBolt", []*record{input, output}, []code{event.window(op.Window), aggregation}}
}

func (s *scope) window(w graph.ClosingWindow) code {
	factory := s.use("Window") + "."
	switch w.Kind {
	case graph.TupleWindow:
		return call(factory+"tuples", long(w.Size), long(w.Advance))
	case graph.TimeWindow:
		return call(factory+"time", long(w.Size), long(w.Advance))
	case graph.SessionWindow:
		return call(factory+"session", long(w.Size))
	case graph.RangeWindow:
		if w.Calendar != nil {
			return call(factory+"range", long(w.Size), long(w.Advance), s.calendar(w.Calendar))
		}
		return call(factory+"range", long(w.Size), long(w.Advance))
	case graph.BatchWindow:
		return call(factory+"batch", s.lambda(s.condition(w.Open)), s.lambda(s.condition(w.Close)))
	default:
		panic(fmt.Sprintf("storm: unknown window %q", w.Kind))
	}
}

func (g *generator) newTotals(n *graph.Node, op *graph.Aggregate, input *record) *totals {
	t := &totals{name: g.classes.class(n.ID + "_totals"), op: op, input: input, fields: make([]string, len(op.Calls))}
	fields := newNamer([]string{"e", "later", "state"})
	for i, c := range op.Calls {
		if c.Func == graph.CountDistinct {
			t.distinct = append(t.distinct, i)
		} else {
			t.fields[i] = fields.variable(c.Name)
		}
	}
	g.totals = append(g.totals, t)
	return t
}

func (t *totals) keyType(g *generator) string {
	if len(t.op.Keys) == 1 {
		return boxOf(t.op.Keys[0])
	}
	return g.use("Key")
}

func (t *totals) isCount(e *expr.AggregateResult) bool {
	f := t.op.Calls[e.Index].Func
	return f == graph.Count || f == graph.CountRows
}

// read spells what an Aggregate's items have in place of columns.
func (t *totals) read(e expr.Expr) code {
	switch e := e.(type) {
	case *expr.GroupKey:
		if len(t.op.Keys) == 1 {
			return text("w.key()")
		}
		return text("w.key().get(%d, %s.class)", e.Index, boxOf(e))
	case *expr.AggregateResult:
		if at := slices.Index(t.distinct, e.Index); at >= 0 {
			return text("w.distinct(%d)", at)
		}
		return text("total.%s.result()", t.fields[e.Index])
	case *expr.WindowBound:
		bound := map[bool]string{false: "start", true: "end"}[e.End]
		return text("w.%s(%d)", bound, max(e.Unit, 1))
	default:
		panic(fmt.Sprintf("storm: a closing window has no %T", e))
	}
}

func (g *generator) writeTotals(out *source, t *totals) {
	var fields []string
	var calls []graph.AggregateCall
	var arguments []expr.Expr
	for i, c := range t.op.Calls {
		if t.fields[i] == "" {
			continue
		}
		fields, calls = append(fields, t.fields[i]), append(calls, c)
		if c.Arg != nil {
			arguments = append(arguments, c.Arg)
		}
	}
	values := g.rowScope("e", t.input).values(arguments)
	header := infix(" ", text("static final class %s", t.name),
		text("implements %s<%s, %s>", g.use("Partial"), t.input.name, t.name))
	out.blank()
	out.braces(header, func() {
		for i, c := range calls {
			declared, constructed := g.accumulator(c)
			out.line("final %s %s = new %s();", declared, fields[i], constructed)
		}
		out.override(text("public void add(%s e)", t.input.name), func() {
			for i, c := range calls {
				if c.Arg == nil {
					out.line("%s.add();", fields[i])
					continue
				}
				out.statement(call(fields[i]+".add", values[0]))
				values = values[1:]
			}
		})
		out.override(text("public void merge(%s later)", t.name), func() {
			for _, field := range fields {
				out.line("%s.merge(later.%s);", field, field)
			}
		})
		g.writeSaving(out, fields)
	})
}

// writeSaving writes the methods that make a class of accumulators Savable.
func (g *generator) writeSaving(out *source, fields []string) {
	for _, method := range []struct{ name, class string }{{"save", "StateWriter"}, {"restore", "StateReader"}} {
		out.override(text("public void %s(%s state)", method.name, g.use(method.class)), func() {
			for _, field := range fields {
				out.line("%s.%s(state);", field, method.name)
			}
		})
	}
}

func (s *source) override(header code, body func()) {
	s.blank()
	s.line("@Override")
	s.braces(header, body)
}

// accumulator returns the runtime's class for a call, as it is declared and as it is constructed.
func (g *generator) accumulator(c graph.AggregateCall) (declared, constructed string) {
	switch c.Func {
	case graph.Count, graph.CountRows:
		return g.use("Count"), "Count"
	case graph.Sum, graph.Avg, graph.StdDev:
		class := boxOf(c.Arg) + map[graph.AggregateFunc]string{graph.Sum: "Sum", graph.Avg: "Avg", graph.StdDev: "StdDev"}[c.Func]
		return g.use(class), class
	case graph.Min, graph.Max, graph.First, graph.Last:
		class := map[graph.AggregateFunc]string{graph.Min: "Min", graph.Max: "Max", graph.First: "First", graph.Last: "Last"}[c.Func]
		return g.use(class) + "<" + boxOf(c.Arg) + ">", class + "<>"
	default:
		panic(fmt.Sprintf("storm: unknown aggregate %q", c.Func))
	}
}
