package storm

import (
	"fmt"
	"slices"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
)

var (
	yields  = map[graph.Yield]string{graph.EachEntry: "EACH_ENTRY", graph.LastOfGroup: "LAST_OF_GROUP", graph.EachGroup: "EACH_GROUP"}
	moments = map[graph.Moment]string{
		graph.AtEntry: "AT_ENTRY", graph.AfterDelivery: "AFTER_DELIVERY",
		graph.BeforeDelivery: "BEFORE_DELIVERY", graph.BeforeEntering: "BEFORE_ENTERING",
	}
	extremes = map[graph.AggregateFunc]string{graph.Min: "min", graph.Max: "max", graph.First: "first", graph.Last: "last"}
)

// rolling is the pair of Java classes for a selector's aggregates: a group's totals, and a row's share.
type rolling struct {
	*graph.Selector
	totals, share string
	departure     graph.Departure
	// savesShares is set if a share is kept until its row leaves. A join computes its shares again.
	savesShares bool
	// rows is what the aggregates' arguments read.
	rows *scope
	// fields names each call in both classes, and repeats what it has for DISTINCT, if anything.
	fields, repeats []string
}

// selection spells a selector. The scope is that of its two rows.
func (s *scope) selection(n *graph.Node, op *graph.Selector, departure graph.Departure) code {
	r, output := s.newRolling(n, op, departure), s.recordOf(n.Schema)
	entries := "ALL"
	if op.Entering != op.Leaving {
		entries = map[bool]string{true: "ENTERING", false: "LEAVING"}[op.Entering]
	}
	class := fmt.Sprintf("%s<%s, %s, %s, %s, %s>", s.use("Selection"), s.rows[0].record.name, s.rows[1].record.name, r.keyType(), r.totals, output.name)
	c := chain{call("new "+class,
		text("Selection.Entries.%s", entries), text("Selection.Yield.%s", yields[op.Rows]), text("Selection.Moment.%s", moments[op.Reads]))}
	if op.Where != nil {
		c.then("where", s.lambda(s.condition(op.Where)))
	}
	if len(op.Keys) > 0 {
		c.then("groupedBy", s.lambda(s.key(op.Keys, "of")))
	}
	c.thenIf(len(op.Calls) > 0, "aggregating", text("%s::new", r.totals), text("%s::new", r.share))
	c.thenIf(r.savesShares, "restoring", text("%s::new", r.share))

	result := *s
	result.closing = r
	result.parameters = append(slices.Clone(s.parameters), parameter{r.keyType(), "key"}, parameter{r.totals, "total"})
	if op.Having != nil {
		c.then("having", result.lambda(result.condition(op.Having)))
	}
	c.then("yielding", result.lambda(result.construct(output, op.Items)))
	if len(op.Order) > 0 {
		c.then("orderedBy", result.lambda(result.sortKey(op.Order)))
	}
	c.thenIf(op.Limit > 0, "limit", long(op.Limit))
	return c.code()
}

func (s *scope) newRolling(n *graph.Node, op *graph.Selector, departure graph.Departure) *rolling {
	r := &rolling{Selector: op, departure: departure, rows: s, repeats: make([]string, len(op.Calls))}
	if len(op.Calls) == 0 {
		r.totals = s.use("Savable")
		return r
	}
	_, isWindow := n.Op.(*graph.Window)
	r.savesShares = isWindow && departure != graph.Never
	r.totals, r.share = s.classes.class(n.ID+"_totals"), s.classes.class(n.ID+"_share")
	fields := newNamer([]string{"e", "previous", "l", "r", "total", "turn", "state"})
	for i, c := range op.Calls {
		r.fields = append(r.fields, fields.variable(c.Name))
		if len(c.Distinct) > 0 {
			r.repeats[i] = fields.variable(c.Name + "Distinct")
		}
	}
	s.rollings = append(s.rollings, r)
	return r
}

func (r *rolling) keyType() string {
	switch len(r.Keys) {
	case 0:
		return "Void"
	case 1:
		return boxOf(r.Keys[0])
	default:
		return r.rows.use("Key")
	}
}

func (r *rolling) isCount(e *expr.AggregateResult) bool {
	f := r.Calls[e.Index].Func
	return f == graph.Count || f == graph.CountRows
}

func (r *rolling) read(e expr.Expr) code {
	switch e := e.(type) {
	case *expr.GroupKey:
		if len(r.Keys) == 1 {
			return text("key")
		}
		return text("key.get(%d, %s.class)", e.Index, boxOf(e))
	case *expr.AggregateResult:
		return text("total.%s.result()", r.fields[e.Index])
	default:
		panic(fmt.Sprintf("storm: a selector has no %T", e))
	}
}

// isExtreme reports whether a call ranks values that can leave.
func (r *rolling) isExtreme(c graph.RollingCall) bool {
	return extremes[c.Func] != "" && r.departure != graph.Never
}

func (g *generator) writeRolling(out *source, r *rolling) {
	out.blank()
	out.braces(text("static final class %s implements %s", r.totals, g.use("Savable")), func() {
		var fields []string
		for i, c := range r.Calls {
			fields = append(fields, r.fields[i])
			if r.isExtreme(c) {
				order := map[graph.Departure]string{graph.InOrder: "IN_ORDER", graph.InAnyOrder: "IN_ANY_ORDER"}[r.departure]
				out.assign(fmt.Sprintf("final %s<%s> %s", g.use("Extreme"), boxOf(c.Arg), r.fields[i]),
					text("Extreme.%s(Extreme.Leaving.%s)", extremes[c.Func], order))
			} else {
				declared, constructed := g.accumulator(c.AggregateCall)
				out.line("final %s %s = new %s();", declared, r.fields[i], constructed)
			}
			if r.repeats[i] != "" {
				out.line("final %s %s = new Repeats();", g.use("Repeats"), r.repeats[i])
				fields = append(fields, r.repeats[i])
			}
		}
		g.writeSaving(out, fields)
	})
	out.blank()
	out.braces(infix(" ", text("static final class %s", r.share), text("implements %s<%s>", g.use("Share"), r.totals)), func() {
		r.writeArguments(out)
		out.override(text("public void addTo(%s total, %s turn)", r.totals, g.use("Turn")), func() { r.writeChanges(out, "add") })
		if r.departure != graph.Never {
			out.override(text("public void removeFrom(%s total, Turn turn)", r.totals), func() { r.writeChanges(out, "remove") })
		}
	})
}

// writeArguments writes a share's fields, and the constructor that evaluates them.
func (r *rolling) writeArguments(out *source) {
	var declared []parameter
	var values []code
	weight := 0
	keep := func(javaType, name string, value code) {
		if weight += value.weight; weight > maxWeight && value.weight > 1 {
			value = r.rows.outline(javaType, value)
		}
		declared, values = append(declared, parameter{javaType, name}), append(values, value)
	}
	for i, c := range r.Calls {
		if c.Arg != nil {
			keep(boxOf(c.Arg), r.fields[i], r.argument(c))
		}
		if r.repeats[i] != "" {
			keep("Object", r.repeats[i], r.rows.key(c.Distinct, "of"))
		}
	}
	for _, field := range declared {
		out.line("private final %s %s;", field.javaType, field.name)
	}
	if len(declared) > 0 {
		out.blank()
	}
	left, right := r.rows.parameters[0], r.rows.parameters[1]
	out.braces(call(r.share, text("%s %s", left.javaType, left.name), text("%s %s", right.javaType, right.name)), func() {
		for i, field := range declared {
			out.assign(field.name, values[i])
		}
	})
	if r.savesShares {
		r.writeSavedArguments(out, declared)
	}
}

func (r *rolling) writeSavedArguments(out *source, fields []parameter) {
	out.blank()
	out.braces(text("%s(StateReader state)", r.share), func() {
		for _, field := range fields {
			out.line("%s = state.value();", field.name)
		}
	})
	out.override(text("public void save(StateWriter state)"), func() {
		for _, field := range fields {
			out.line("state.value(%s);", field.name)
		}
	})
}

// argument spells a call's argument. Min and max give 0 for -0.
func (r *rolling) argument(c graph.RollingCall) code {
	if (c.Func == graph.Min || c.Func == graph.Max) && c.Arg.Type().Kind.IsFloating() {
		return r.rows.keyPart(c.Arg)
	}
	return r.rows.value(c.Arg)
}

func (r *rolling) writeChanges(out *source, method string) {
	for i, c := range r.Calls {
		var args []code
		if c.Arg != nil {
			args = append(args, text("%s", r.fields[i]))
		}
		if r.isExtreme(c) {
			args = append(args, text("turn"))
		}
		change := func() { out.statement(call("total."+r.fields[i]+"."+method, args...)) }
		if r.repeats[i] == "" {
			change()
		} else {
			out.braces(text("if (total.%s.%s(%[1]s))", r.repeats[i], method), change)
		}
	}
}
