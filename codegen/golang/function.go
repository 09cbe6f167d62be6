package golang

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
)

// function is a method of program that is being written. A run of operators shares one, and each drops
// an event by returning.
type function struct {
	*generator
	declaration *jen.Statement
	name        string
	params      []variable
	body        []jen.Code
	locals      *namer
	// hasLate and hasOverflow tell whether the variables late and o have been declared.
	hasLate, hasOverflow bool
	lastOrigin           graph.Origin
}

// event is a variable that holds a row, or points to one.
type event struct {
	name      string
	row       *rowType
	isPointer bool
}

func (e event) variable() variable { return variable{e.name, e.row.pointer()} }

func (e event) address() jen.Code {
	if e.isPointer {
		return jen.Id(e.name)
	}
	return jen.Op("&").Id(e.name)
}

func (g *generator) newFunction(name string, params ...variable) *function {
	return &function{generator: g, declaration: g.declare(), name: name, params: params, locals: newNamer()}
}

func (f *function) takeLate(takes bool) {
	if f.hasLate = takes; takes {
		f.params = append(f.params, variable{"late", jen.Bool()})
	}
}

func (f *function) add(statements ...jen.Code) { f.body = append(f.body, statements...) }

func (f *function) end() {
	f.declaration.Add(method(f.name).Params(parameters(f.params)...).Block(f.body...))
}

// cite shows the part of the query that the next statements come from.
func (f *function) cite(n *node) {
	if n.Origin != f.lastOrigin {
		f.lastOrigin = n.Origin
		f.add(f.origin(n))
	}
}

// apply writes what a node with one kind of input does with an event.
func (f *function) apply(n *node, e event) {
	f.cite(n)
	switch op := n.Op.(type) {
	case *graph.Filter:
		f.keepIf(f.scopeOf(n, e), op.Condition)
		f.yield(n, e)
	case *graph.Map:
		f.project(f.scopeOf(n, e), op.Items)
	case *graph.Union:
		f.yield(n, e)
	case *graph.Aggregate:
		f.addToWindow(n, op, e)
	case *graph.Distinct:
		f.dropRepeat(n, op, e)
	case *graph.ReadSQL:
		f.selectRows(n, &op.Statement, e)
	case *graph.WriteSQL:
		f.changeRows(n, &op.Statement, e)
	default:
		panic(fmt.Sprintf("golang: %T cannot be fused", op))
	}
}

// yield hands a node's result to its readers.
func (f *function) yield(n *node, e event) {
	if n.stream != "" {
		f.add(member(n.stream).Dot("Write").Call(e.address()))
	}
	for _, port := range n.readers() {
		reader := f.nodes[port.Node]
		if len(reader.entries) == 0 {
			f.apply(reader, e)
		} else {
			f.add(member(reader.entries[port.Input]).Call(e.address(), f.lateArgument(f.takesLate(reader))))
		}
	}
}

func (f *function) lateArgument(wanted bool) jen.Code {
	switch {
	case !wanted:
		return jen.Null()
	case f.hasLate:
		return jen.Id("late")
	default:
		return jen.False()
	}
}

func (f *function) ignoreLate(n *node) {
	if f.hasLate && n.UsesTime() {
		f.add(jen.If(jen.Id("late")).Block(jen.Return()))
		f.hasLate = false
	}
}

func (f *function) keepIf(s *scope, condition expr.Expr) { f.returnUnless(s, condition, f.compute) }

func (f *function) returnUnless(s *scope, condition expr.Expr, compute func(*scope, jen.Code)) {
	holds := s.condition(condition)
	if s.mayOverflow {
		name := f.locals.unique("holds")
		compute(s, jen.Id(name).Op(":=").Add(holds.code))
		holds = truth(jen.Id(name))
	}
	f.add(jen.If(holds.negated().code).Block(jen.Return()))
}

// project makes the result of the scope's node, and hands it on.
func (f *function) project(s *scope, items []expr.Expr) {
	n := s.node
	result := event{name: f.locals.unique("row"), row: n.row}
	var fields []jen.Code
	for i, item := range items {
		fields = append(fields, field(n.row.fields[i], s.value(item).as(n.Schema.Columns[i].Type)))
	}
	f.compute(s, jen.Id(result.name).Op(":=").Id(n.row.name).Add(composite(fields...)))
	f.yield(n, result)
}

// compute adds a statement whose expressions were printed by s, and drops the event if they overflow.
func (f *function) compute(s *scope, statement jen.Code) {
	checked := s.mayOverflow
	f.computeSafely(s, statement)
	if checked {
		origin := s.node.Origin
		f.add(jen.If(jen.Id("o").Op("!=").Lit(0)).Block(
			member("engine").Dot("Overflow").Call(jen.Id("o"), jen.Lit(origin.QueryLine), jen.Lit(origin.Into)),
			jen.Return(),
		))
	}
}

// computeSafely is for expressions that the graph promises cannot overflow.
func (f *function) computeSafely(s *scope, statements ...jen.Code) {
	if s.mayOverflow && !f.hasOverflow {
		f.hasOverflow = true
		f.add(jen.Var().Id("o").Qual(valuePath, "Overflow"))
	}
	s.mayOverflow = false
	f.add(statements...)
}

// scopeOf returns the scope of expressions that read one row.
func (f *function) scopeOf(n *node, e event) *scope {
	return &scope{
		generator: f.generator, node: n, params: []variable{e.variable()}, args: []jen.Code{e.address()},
		leaf: func(leaf expr.Expr) operand { return e.row.column(e.name, leaf.(*expr.Column).Index) },
	}
}

// scopeOfParams returns the scope of expressions that read the function's parameters.
func (f *function) scopeOfParams(n *node, leaf func(expr.Expr) operand) *scope {
	s := &scope{generator: f.generator, node: n, params: f.params, leaf: leaf}
	for _, param := range f.params {
		s.args = append(s.args, jen.Id(param.name))
	}
	return s
}

// pair writes the body of a method that makes a result of two rows.
func (f *function) pair(s *scope, pairing graph.Pairing) {
	if pairing.Condition != nil {
		f.keepIf(s, pairing.Condition)
	}
	f.project(s, pairing.Items)
	f.end()
}
