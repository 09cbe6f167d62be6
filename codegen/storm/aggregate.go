package storm

import (
	"fmt"
	"slices"

	"github.com/cqlgen/cqlgen/catalog"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/types"
)

// mostFetched bounds the accumulators that are fetched ahead, so that those of many groups fit the cache.
const mostFetched = 8

// mostPacked bounds the accumulators that are kept as words, all of which each event unpacks and packs.
const mostPacked = 24

// packable has the accumulators that can be kept as words, and tells whether one can outgrow them.
var packable = map[string]bool{
	"Count": false, "LongSum": false, "LongAvg": false, "LongPick": false, "DoublePick": false, "DoubleSum": true, "DoubleAvg": true,
}

// totals is the Java class that holds an Aggregate's partial results.
type totals struct {
	*generator
	// name is empty if every call is DISTINCT or unsliced.
	name  string
	op    *graph.Aggregate
	input *record
	// fields has the accumulator of each call. That of a DISTINCT one is a variable, filled when the window closes.
	fields []string
	// plain and distinct have the indexes of the two kinds of call.
	plain, unsliced []int
}

func (g *generator) aggregateBolt(n *graph.Node, op *graph.Aggregate) bolt {
	input, output := g.recordOf(n.Inputs[0].Schema), g.recordOf(n.Schema)
	t, event := g.newTotals(n, op, input), g.rowScope("e", input)
	aggregation := chain{text("%s.<%s>ofRows()", g.use("Aggregation"), input.name)}
	if t.name != "" {
		aggregation = chain{text("Aggregation.of(%s::new)", t.name)}
	}
	event.groupedBy(&aggregation, op.Keys)
	for _, i := range t.unsliced {
		event.keepUnsliced(&aggregation, op.Calls[i])
	}
	aggregation.then(t.yielding(output))
	aggregation.thenIf(op.SharesWindow(), "inOneWindow")
	if op.Window.Kind == graph.RangeWindow && !slices.ContainsFunc(op.Calls, resistsCombining) {
		g.stages[n].settings = []code{call(".combinesBeforeShuffle")}
	}
	return bolt{"AggregateBolt", []*record{input, output}, []code{event.window(op.Window), aggregation.code()}}
}

func (s *scope) keepUnsliced(aggregation *chain, c graph.AggregateCall) {
	if len(c.Distinct) > 0 {
		aggregation.then("distinctBy", s.lambda(s.distinctValue(c)))
		return
	}
	argument := s.lambda(s.value("argument", c.Arg).boxed())
	if c.Condition == nil {
		aggregation.then("sampling", argument)
		return
	}
	pick := text("%s.%s", s.use("Pick"), pickNames[catalog.AggregateOf(c.Func).Picks])
	aggregation.then("picking", pick, argument, s.lambda(s.condition(c.Condition)))
}

// resistsCombining reports whether a call needs its rows one by one, or in order. Of equal values min and max keep
// the first, which shows where one is -0 or has more decimals.
func resistsCombining(c graph.AggregateCall) bool {
	switch catalog.AggregateOf(c.Func).Picks {
	case catalog.NoPick:
		return len(c.Distinct) > 0 || c.IsUnsliced() || catalog.AggregateOf(c.Func).MindsOrder
	case catalog.Least, catalog.Greatest:
		kind := c.Arg.Type().Kind
		return len(c.Distinct) > 0 || kind.IsFloating() || kind == types.Decimal
	default:
		return true
	}
}

// distinctValue spells what tells a call's rows apart, which is null for a row that does not count.
func (s *scope) distinctValue(c graph.AggregateCall) code {
	switch {
	case c.Arg != nil:
		return s.key(c.Distinct, "counted")
	case len(c.Distinct) == 1:
		return call(s.use("Key")+".of", wrap("(Object) (", s.key(c.Distinct, "of"), ")"))
	default:
		return s.key(c.Distinct, "of")
	}
}

// yielding returns the method that takes a closing window's result, and a lambda with the parameters that it needs.
func (t *totals) yielding(output *record) (method string, result code) {
	s := &scope{generator: t.generator, closing: t}
	method, items := "yielding", t.op.Items
	if t.name == "" || len(t.unsliced) > 0 || has[*expr.GroupKey](items, nil) || has[*expr.WindowBound](items, nil) {
		keyType := "?"
		if len(t.op.Keys) > 0 {
			keyType = t.keyType(t.op.Keys)
		}
		s.parameters = []parameter{{"Aggregation.Closing<" + keyType + ">", "w"}}
	}
	if t.name == "" {
		method = "yieldingFromWindow"
	} else {
		s.parameters = append(s.parameters, parameter{t.name, "total"})
	}
	parameters := s.lambdaParameters()
	for number, i := range t.unsliced {
		if c := t.op.Calls[i]; len(c.Distinct) > 0 && !isCount(c) {
			class, empty := t.accumulator(c, graph.Never)
			t.fields[i] = s.local(c.Name)
			filled := call("w.overDistinct", text("%d", number), text("%s.class", t.boxOf(c.Arg)), empty, text("%s::add", class))
			s.pending = append(s.pending, assignments([]string{class + " " + t.fields[i]}, []code{filled})...)
			s.parameters = append(s.parameters, parameter{class, t.fields[i]})
		}
	}
	return method, s.lambdaOf(parameters, s.construct(output, items))
}

func (s *scope) window(w graph.ClosingWindow) code {
	factory := s.use("ClosingWindow") + "."
	switch w.Kind {
	case graph.TupleWindow:
		return call(factory+"tuples", long(w.Size), long(w.Advance))
	case graph.TimeWindow:
		return call(factory+"time", long(w.Size), long(w.Advance))
	case graph.SessionWindow:
		if w.Merges {
			return call(factory+"merging", long(w.Size))
		}
		return call(factory+"session", long(w.Size))
	case graph.RangeWindow:
		if !w.IsPlain() {
			return call(factory+"range", s.grid(w))
		}
		return call(factory+"range", long(w.Size), long(w.Advance))
	case graph.BatchWindow:
		return call(factory+"batch", s.lambda(s.condition(w.Open)), s.lambda(s.condition(w.Close)))
	default:
		panic(fmt.Sprintf("storm: unknown window %q", w.Kind))
	}
}

func (g *generator) newTotals(n *graph.Node, op *graph.Aggregate, input *record) *totals {
	t := &totals{generator: g, op: op, input: input, fields: make([]string, len(op.Calls))}
	fields := newNamer([]string{"e", "later", "state", "words", "start", "at"})
	for i, c := range op.Calls {
		if len(c.Distinct) > 0 || c.IsUnsliced() {
			t.unsliced = append(t.unsliced, i)
		} else {
			t.plain, t.fields[i] = append(t.plain, i), fields.variable(c.Name)
		}
	}
	if len(t.plain) > 0 {
		t.name, g.totals = g.classes.class(n.ID+"_totals"), append(g.totals, t)
	}
	return t
}

// read spells what an Aggregate's items have in place of columns.
func (t *totals) read(e expr.Expr) operand {
	switch e := e.(type) {
	case *expr.GroupKey:
		return t.partOfKey("w.key()", e, len(t.op.Keys))
	case *expr.AggregateResult:
		switch c, number := t.op.Calls[e.Index], slices.Index(t.unsliced, e.Index); {
		case number < 0:
			return resultOfAccumulator(c, "total."+t.fields[e.Index], e.T.Kind)
		case c.Condition != nil:
			return referenceTo(text("w.picked(%d, %s.class)", number, t.boxOf(e)), e.T.Kind)
		case len(c.Distinct) == 0:
			return resultOfAccumulator(c, fmt.Sprintf("w.sample(%d)", number), e.T.Kind)
		case isCount(c):
			return operand{code: text("w.countDistinct(%d)", number), kind: e.T.Kind}
		default:
			return resultOfAccumulator(c, t.fields[e.Index], e.T.Kind)
		}
	case *expr.WindowBound:
		bound := map[bool]string{false: "start", true: "end"}[e.End]
		return operand{code: text("w.%s(%d)", bound, max(e.Unit, 1)), kind: e.T.Kind}
	default:
		panic(fmt.Sprintf("storm: a closing window has no %T", e))
	}
}

func (g *generator) writeTotals(out *source, t *totals) {
	var fields []string
	var calls []graph.AggregateCall
	for _, i := range t.plain {
		fields, calls = append(fields, t.fields[i]), append(calls, t.op.Calls[i])
	}
	event := g.rowScope("e", t.input)
	event.fields = fields
	kind, writeAccess := "PackedPartial", writePacking
	if len(calls) > mostPacked || slices.ContainsFunc(calls, resistsPacking) {
		kind, writeAccess = "Partial", writeFetching
	}
	header := infix(" ", text("static final class %s", t.name), text("implements %s<%s, %s>", g.use(kind), t.input.name, t.name))
	out.blank()
	out.braces(header, func() {
		for i, c := range calls {
			g.declareAccumulator(out, c, graph.Never, fields[i])
		}
		out.override(text("public void add(%s e)", t.input.name), func() {
			for i, c := range calls {
				out.lines(event.take(event.accumulate(c, fields[i]))...)
			}
		})
		out.override(text("public void merge(%s later)", t.name), func() {
			for _, field := range fields {
				out.line("%s.merge(later.%s);", field, field)
			}
		})
		writeAccess(out, calls, fields)
		g.writeSaving(out, fields)
	})
}

func resistsPacking(c graph.AggregateCall) bool {
	_, isPackable := packable[c.Accumulator().Java]
	return !isPackable
}

// writePacking writes the methods that keep accumulators as words.
func writePacking(out *source, calls []graph.AggregateCall, fields []string) {
	var widths, fit []code
	for i, c := range calls {
		if widths = append(widths, text("%s.WORDS", c.Accumulator().Java)); packable[c.Accumulator().Java] {
			fit = append(fit, text("%s.fits()", fields[i]))
		}
	}
	out.override(text("public int words()"), func() { out.statement(wrap("return ", infix(" + ", widths...), "")) })
	if len(fit) > 0 {
		out.override(text("public boolean fits()"), func() { out.statement(wrap("return ", infix(" && ", fit...), "")) })
	}
	for _, method := range []string{"pack", "unpack"} {
		out.override(text("public int %s(long[] words, int start)", method), func() {
			from, assigned := "start", "int at"
			for _, field := range fields[:len(fields)-1] {
				out.line("%s = %s.%s(words, %s);", assigned, field, method, from)
				from, assigned = "at", "at"
			}
			out.line("return %s.%s(words, %s);", fields[len(fields)-1], method, from)
		})
	}
}

// writeFetching writes the method that brings accumulators which are objects into the cache.
func writeFetching(out *source, calls []graph.AggregateCall, fields []string) {
	out.override(text("public boolean fetch()"), func() {
		reads := make([]code, min(len(calls), mostFetched))
		for i, c := range calls[:len(reads)] {
			if reads[i] = text("%s.isNull()", fields[i]); catalog.AggregateOf(c.Func).Empty == catalog.ZeroForNone {
				reads[i] = text("(%s.result() == 0)", fields[i])
			}
		}
		out.statement(wrap("return ", infix(" ^ ", reads...), ""))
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
