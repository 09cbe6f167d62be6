package golang

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/cqlgen/cqlgen/catalog"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/types"
)

var windowTypes = map[graph.WindowKind]string{
	graph.TupleWindow: "TupleWindow", graph.TimeWindow: "TimeWindow",
	graph.RangeWindow: "RangeWindow", graph.BatchWindow: "BatchWindow", graph.SessionWindow: "SessionWindow",
}

var pickedSlices = map[catalog.Pick]string{catalog.Oldest: "Oldest", catalog.Newest: "Newest"}

// accumulator says where the state of an aggregate is: in a field of the slice's struct, or, if that is
// empty, in one of the window's distinct sets or its unsliced states.
type accumulator struct {
	graph.AggregateCall
	field string
	index int
	// method aggregates that set, unless its size is the result.
	method string
}

// accumulatorsOf also returns the number of distinct sets, and what makes each unsliced state.
func accumulatorsOf(op *graph.Aggregate) (accumulators []accumulator, distincts int, unsliced []jen.Code) {
	if op.SharesWindow() {
		return []accumulator{{AggregateCall: graph.AggregateCall{Func: graph.CountRows, Distinct: op.Keys}}}, 1, nil
	}
	names := newNamer("merge", transferMethod)
	for _, call := range op.Calls {
		a := accumulator{AggregateCall: call}
		switch {
		case len(call.Distinct) > 0:
			a.index, distincts = distincts, distincts+1
		case call.IsUnsliced():
			a.index, unsliced = len(unsliced), append(unsliced, jen.New(a.unslicedType()))
		default:
			a.field = names.unique(unexported(call.Name))
		}
		accumulators = append(accumulators, a)
	}
	return accumulators, distincts, unsliced
}

func (a accumulator) unslicedType() jen.Code {
	if a.Condition != nil {
		return windowName("Picks").Types(a.goType())
	}
	return windowName("Sample")
}

// unslicedIn prints the call's state in a window, or in one that is closing.
func (a accumulator) unslicedIn(window jen.Code) *jen.Statement {
	return jen.Add(window).Dot("Unsliced").Call(jen.Lit(a.index)).Assert(jen.Op("*").Add(a.unslicedType()))
}

func (a accumulator) addToUnsliced(s *scope, window string) jen.Code {
	state, slice, arg := a.unslicedIn(member(window)), member(window).Dot("Slice").Call(), s.named(unexported(a.Name), a.Arg).nullable()
	if a.Condition == nil {
		return state.Dot("Add").Call(slice, arg)
	}
	return jen.If(s.value(a.Condition).unwrapped()).Block(state.Dot("At").Call(slice).Dot("Add").Call(arg))
}

// resultOf prints the result of the call's accumulator.
func (a accumulator) resultOf(state *jen.Statement, overflow []jen.Code) jen.Code {
	if catalog.AggregateOf(a.Func).TakesFraction {
		return state.Dot("Result").Call(append(overflow, jen.Lit(a.Fraction))...)
	}
	return state.Dot("Result").Call(overflow...)
}

func (a accumulator) goType() jen.Code {
	kind := types.Invalid
	if a.Arg != nil {
		kind = a.Arg.Type().Kind
	}
	return qualified("value."+a.Accumulator().Go, kind)
}

func (a accumulator) sliceType() jen.Code {
	if smaller := a.Accumulator().GoSlice; smaller != "" {
		return valueFunc(smaller)
	}
	return a.goType()
}

// isSize reports whether the result is the number of a DISTINCT call's values.
func (a accumulator) isSize() bool {
	return a.Arg == nil || a.Func == graph.Count && len(a.Distinct) == 1
}

// isKeyedByArgument reports whether the distinct set has just the arguments, and so can leave out NULL. Otherwise
// its keys are composed.
func (a accumulator) isKeyedByArgument() bool { return a.Arg != nil && len(a.Distinct) == 1 }

func (a accumulator) result(s *scope, kind types.Kind) operand {
	result := operand{kind: kind, plain: catalog.AggregateOf(a.Func).Empty == catalog.ZeroForNone}
	var overflow []jen.Code
	if !a.Accumulator().Safe {
		overflow = append(overflow, s.overflow())
	}
	switch {
	case a.method != "":
		result.code = member(a.method).Call(append(overflow, jen.Id("w"))...)
	case a.field != "":
		result.code = a.resultOf(jen.Id("s").Dot(a.field), overflow)
	case len(a.Distinct) > 0:
		result.code = jen.Id("w").Dot("Distinct").Call(jen.Lit(a.index))
	case a.Condition == nil:
		result.code = a.resultOf(a.unslicedIn(jen.Id("w")), overflow)
	default:
		result.code = a.resultOf(a.unslicedIn(jen.Id("w")).Dot(pickedSlices[catalog.AggregateOf(a.Func).Picks]).Call(), overflow)
	}
	return result
}

func (a accumulator) distinctKey(s *scope) jen.Code {
	if a.isKeyedByArgument() {
		return keyOf(s.value(a.Arg))
	}
	return s.keys().Dot("Compose").Add(arguments(s.keyParts(a.Distinct)...))
}

// writeOverDistinct writes the method that aggregates the values of a distinct set, with a result of some kind.
func (g *generator) writeOverDistinct(n *node, a accumulator, kind types.Kind) (name string) {
	f := g.newFunction(g.members.unique(n.name+exported(a.Name)), variable{"w", jen.Op("*").Add(windowName("Closed"))})
	f.declaration.Add(comment("%s takes each of the window's values once.", f.name)).Line()
	var overflow []jen.Code
	if !a.Accumulator().Safe {
		f.params, overflow = append([]variable{{"o", jen.Op("*").Add(valueFunc("Overflow"))}}, f.params...), []jen.Code{jen.Id("o")}
	}
	value := g.keyPart(jen.Id("key"), 0, len(a.Distinct), a.Arg.Type().Kind)
	result := goType(types.Type{Kind: kind, NotNull: catalog.AggregateOf(a.Func).Empty == catalog.ZeroForNone})
	f.declaration.Add(method(f.name).Params(parameters(f.params)...).Add(result).Block(
		jen.Var().Id("all").Add(a.goType()),
		jen.For(jen.Id("key").Op(":=").Range().Id("w").Dot("DistinctValues").Call(jen.Lit(a.index))).Block(jen.Id("all").Dot("Add").Call(value.code)),
		jen.Return(a.resultOf(jen.Id("all"), overflow)),
	))
	return f.name
}

// askOfLate drops a late event, unless an operator takes it.
func (f *function) askOfLate(s *scope, operator string, args ...jen.Code) {
	f.computeSafely(s, jen.If(jen.Id("late").Op("&&").Op("!").Add(member(operator)).Dot("TakesLate").Call(args...)).Block(jen.Return()))
	f.hasLate = false
}

// addToWindow writes what an aggregate does with an event.
func (f *function) addToWindow(n *node, op *graph.Aggregate, e event) {
	window := f.stateField(n, "Window")
	s := f.scopeOf(n, e)
	switch {
	case f.hasLate && op.Window.Merges:
		f.askOfLate(s, window, s.key(op.Keys, "Compose"))
	case f.hasLate && n.Range() != nil:
		f.askOfLate(s, window)
	}
	f.ignoreLate(n)
	isBatch := op.Window.Kind == graph.BatchWindow
	groupKeys := op.Keys
	if op.SharesWindow() {
		groupKeys = nil
	}
	args := []jen.Code{s.key(groupKeys, "Compose")}
	if isBatch {
		args = append(args, s.condition(op.Window.Open).code)
	}
	accumulators, distincts, unsliced := accumulatorsOf(op)
	statements := []jen.Code{member(window).Dot("Add").Call(args...)}
	if isBatch || len(accumulators) > distincts+len(unsliced) {
		statements[0] = jen.Id("slice").Op(":=").Add(statements[0])
	}
	if isBatch {
		statements = append(statements, jen.If(jen.Id("slice").Op("==").Nil()).Block(jen.Return()))
	}
	for _, a := range accumulators {
		switch {
		case len(a.Distinct) > 0:
			statements = append(statements, member(window).Dot("AddDistinct").Call(jen.Lit(a.index), a.distinctKey(s)))
		case a.field == "":
			statements = append(statements, a.addToUnsliced(s, window))
		case a.Arg == nil:
			statements = append(statements, jen.Id("slice").Dot(a.field).Dot("Add").Call())
		default:
			statements = append(statements, jen.Id("slice").Dot(a.field).Dot("Add").Call(s.named(a.field, a.Arg).nullable()))
		}
	}
	switch op.Window.Kind {
	case graph.TupleWindow:
		statements = append(statements, member(window).Dot("CloseIfFull").Call())
	case graph.BatchWindow:
		statements = append(statements, jen.If(s.condition(op.Window.Close).code).Block(member(window).Dot("Close").Call()))
	}
	f.computeSafely(s, statements...)
}

// writeAggregate writes the state of a slice, the window, and the method that gets it when it closes.
func (g *generator) writeAggregate(n *node, op *graph.Aggregate) {
	accumulators, distincts, unsliced := accumulatorsOf(op)
	kept := g.writeSlice(n, accumulators)
	slice := kept.typeName
	closer := g.writeCloser(n, op, slice, accumulators)

	windowType, known := windowTypes[op.Window.Kind]
	if !known {
		panic("golang: unknown window " + string(op.Window.Kind))
	}
	constructor, args := "New"+windowType, []jen.Code{jen.Id(n.clock)}
	switch w := op.Window; {
	case w.Merges:
		constructor, args = "NewMergingWindow", append(args, number(w.Size))
	case w.Kind == graph.SessionWindow:
		args = append(args, number(w.Size))
	case w.Kind == graph.RangeWindow && !w.IsPlain():
		constructor, args = "NewGridWindow", append(args, operatorName("Grid").Add(g.grid(w)))
	case w.Kind != graph.BatchWindow:
		args = append(args, number(w.Size), number(w.Advance))
	}
	fields := []jen.Code{field("Merge", jen.Parens(jen.Op("*").Id(slice)).Dot("merge")), field("Close", member(closer))}
	if distincts > 0 {
		fields = append(fields, field("Distincts", jen.Lit(distincts)))
	}
	if op.SharesWindow() {
		fields = append(fields, field("ClosesEachValue", jen.True()))
	}
	if len(unsliced) > 0 {
		list := jen.Index().Add(windowName("Unsliced"))
		fields = append(fields, field("NewUnsliced", jen.Func().Params().Add(list).Block(jen.Return(jen.Add(list, composite(unsliced...))))))
	}
	args = append(args, windowName("Aggregate").Types(jen.Id(slice)).Add(composite(fields...)))
	window := g.stateField(n, "Window")
	g.addOperator(n, windowName(windowType).Types(jen.Id(slice)), windowName(constructor).Call(args...))
	g.checkpoint(n, kept)
	if !n.UsesTime() && !g.isLibrary {
		g.setUp = append(g.setUp, jen.Id("e").Dot("CountUnfilled").Call(jen.Lit(n.Origin.Into), member(window).Dot("Unfilled")))
	}
}

func (g *generator) writeSlice(n *node, accumulators []accumulator) saved {
	name := g.globals.unique(n.name + "Slice")
	kept := saved{typeName: name}
	var fields, merges []jen.Code
	for _, a := range accumulators {
		if a.field != "" {
			fields, kept.fields = append(fields, jen.Id(a.field).Add(a.sliceType())), append(kept.fields, a.field)
			merges = append(merges, jen.Id("s").Dot(a.field).Dot("Merge").Call(jen.Op("&").Id("later").Dot(a.field)))
		}
	}
	g.declare().Add(comment("%s aggregates the events of one group in one step of the window.", name)).Line().
		Type().Id(name).Struct(fields...)
	g.declare().Func().Params(jen.Id("s").Op("*").Id(name)).Id("merge").Params(jen.Id("later").Op("*").Id(name)).Block(merges...)
	return kept
}

func (g *generator) writeCloser(n *node, op *graph.Aggregate, slice string, accumulators []accumulator) (name string) {
	f := g.newFunction(g.members.unique(n.name+"Closed"),
		variable{"w", jen.Op("*").Add(windowName("Closed"))}, variable{"s", jen.Op("*").Id(slice)})
	f.declaration.Add(comment("%s takes each window that closes.", f.name)).Line()
	f.noteClosing(n)
	parts := len(op.Keys)
	if op.SharesWindow() {
		parts = max(parts, 2) // Even one is composed, so that it can be NULL.
	}
	s := f.scopeOfParams(n, func(leaf expr.Expr) operand {
		switch leaf := leaf.(type) {
		case *expr.GroupKey:
			return g.keyPart(jen.Id("w").Dot("Key"), leaf.Index, parts, leaf.T.Kind)
		case *expr.WindowBound:
			return windowBound(leaf)
		default:
			panic(fmt.Sprintf("golang: %T in the items of an aggregate", leaf))
		}
	})
	for _, item := range op.Items {
		expr.Walk(item, func(e expr.Expr) {
			if result, isAggregate := e.(*expr.AggregateResult); isAggregate {
				if a := &accumulators[result.Index]; len(a.Distinct) > 0 && a.method == "" && !a.isSize() {
					a.method = g.writeOverDistinct(n, *a, result.T.Kind)
				}
			}
		})
	}
	s.accumulators = accumulators
	f.project(s, op.Items)
	f.end()
	return f.name
}

func windowBound(bound *expr.WindowBound) operand {
	code := jen.Id("w").Dot("Start")
	if bound.End {
		code = jen.Id("w").Dot("End")
	}
	if !bound.T.Kind.IsTemporal() && bound.Unit == types.Seconds {
		code = windowName("FloorSeconds").Call(code)
	}
	return operand{code: code, kind: bound.T.Kind, plain: true}
}
