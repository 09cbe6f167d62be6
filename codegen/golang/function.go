package golang

import (
	"fmt"
	"go/doc"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/cqlgen/cqlgen/codegen/internal/lower"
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
	// body is the innermost block so far. Each of outer has the statements before a block, and its condition.
	body   []jen.Code
	outer  []opened
	locals *namer
	method lower.Method
	// hasLate and hasOverflow tell whether it has the variables late and o.
	hasLate, hasOverflow bool
	lastOrigin           graph.Origin
}

type opened struct {
	before    []jen.Code
	condition jen.Code
}

// event is a variable that points to a row, or one that holds a row that the function makes.
type event struct {
	name string
	row  *rowType
	// isRead is nil for a pointer. Go refuses a variable that nothing reads.
	isRead *bool
}

func pointerTo(name string, row *rowType) event { return event{name: name, row: row} }

func (e event) read() string {
	if e.isRead != nil {
		*e.isRead = true
	}
	return e.name
}

func (e event) column(index int) operand { return e.row.column(e.read(), index) }

func (e event) variable() variable { return variable{e.name, e.row.pointer()} }

func (e event) address() jen.Code {
	if e.isRead == nil {
		return jen.Id(e.name)
	}
	return jen.Op("&").Id(e.read())
}

func (g *generator) newFunction(name string, params ...variable) *function {
	return &function{generator: g, declaration: g.declare(), name: name, params: params, locals: newNamer(localNames...)}
}

// localNames are the variables that generated methods declare for themselves, and the packages that they use.
var localNames = strings.Fields(`p e m s w o i ok late left right key group slice order out rows reply changed args instance arrival at old
	events reports cmp strings database engine format operator run value state window join pattern recognize update external`)

// local names a variable that hides no other.
func (f *function) local(wanted string) string {
	for {
		if name := f.locals.unique(wanted); !f.globals.taken[name] && !doc.IsPredeclared(name) {
			f.globals.avoided[name] = true
			return name
		}
	}
}

func (f *function) takeLate(takes bool) {
	if f.hasLate = takes; takes {
		f.params = append(f.params, variable{"late", jen.Bool()})
	}
}

func (f *function) add(statements ...jen.Code) { f.body = append(f.body, statements...) }

func (f *function) end() {
	f.declaration.Add(method(f.name).Params(parameters(f.params)...).Block(f.statements()...))
}

// endWithResults is like end, for a function that has named results.
func (f *function) endWithResults(results ...variable) {
	f.declaration.Add(method(f.name).Params(parameters(f.params)...).Params(parameters(results)...).Block(f.statements()...))
}

// statements closes the blocks that are open, and returns the whole body.
func (f *function) statements() []jen.Code {
	body := f.body
	for _, block := range slices.Backward(f.outer) {
		body = append(block.before, jen.If(block.condition).Block(body...))
	}
	if f.hasOverflow {
		return append([]jen.Code{jen.Var().Id("o").Add(valueFunc("Overflow"))}, body...)
	}
	return body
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
		f.goOnIf(f.scopeOf(n, e), op.Condition)
		f.yield(n, e)
	case *graph.Map:
		f.project(f.scopeOf(n, e), op.Items)
	case *graph.Union:
		f.yield(n, e)
	case *graph.OnTime:
		f.ignoreLate(n)
		f.yield(n, e)
	case *graph.Aggregate:
		f.addToWindow(n, op, e)
	case *graph.Distinct:
		f.dropRepeat(n, op, e)
	case *graph.Unnest:
		f.unnest(n, op, e)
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

// emitter prints a function that hands a node's results to its readers, and writes it unless the stream's own will do.
func (g *generator) emitter(n *node) jen.Code {
	if n.stream != "" && len(n.readers()) == 0 {
		return member(n.stream).Dot("Write")
	}
	e := pointerTo("e", n.row)
	f := g.newFunction(g.members.unique(n.name+"Emit"), e.variable())
	f.declaration.Add(comment("%s hands a result on.", f.name)).Line()
	f.yield(n, e)
	f.end()
	return member(f.name)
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

// goOnIf puts the rest of the function under a condition.
func (f *function) goOnIf(s *scope, condition expr.Expr) {
	holds := f.test(s, condition, f.compute)
	f.outer, f.body = append(f.outer, opened{f.body, holds.code}), nil
}

func (f *function) keepIf(s *scope, condition expr.Expr) { f.returnUnless(s, condition, f.compute) }

func (f *function) returnUnless(s *scope, condition expr.Expr, compute func(*scope, ...jen.Code)) {
	f.add(jen.If(jen.Op("!").Add(f.test(s, condition, compute).within(primary))).Block(jen.Return()))
}

// test returns a condition whose overflows have been dealt with.
func (f *function) test(s *scope, condition expr.Expr, compute func(*scope, ...jen.Code)) operand {
	holds := s.condition(condition)
	if !s.mayOverflow {
		compute(s)
		return holds
	}
	return truth(s.settle(f.local("passes"), holds.code, compute))
}

// settle returns code whose overflows have been dealt with. If there can be any, that is a variable.
func (s *scope) settle(name string, code jen.Code, compute func(*scope, ...jen.Code)) jen.Code {
	if !s.mayOverflow {
		compute(s)
		return code
	}
	compute(s, jen.Id(name).Op(":=").Add(code))
	return jen.Id(name)
}

// endWithTest ends a function that reports whether a condition holds.
func (f *function) endWithTest(s *scope, condition expr.Expr, compute func(*scope, ...jen.Code)) {
	f.add(jen.Return(f.test(s, condition, compute).code))
	f.endWithResults(variable{"ok", jen.Bool()})
}

// project makes the result of the scope's node, and hands it on. Only then is it known whether anything
// reads the row.
func (f *function) project(s *scope, items []expr.Expr) {
	n, making := s.node, jen.Null()
	result := event{name: f.local("row"), row: n.row, isRead: new(bool)}
	f.add(making)
	f.yield(n, result)
	var statements []jen.Code
	if *result.isRead {
		statements = append(statements, jen.Id(result.name).Op(":=").Add(s.row(n.row, items)))
	} else {
		s.effects(n.row, items)
	}
	making.Add(lines(s.checked(statements...)))
}

// compute adds statements whose expressions were printed by s, and drops the event if they overflow.
func (f *function) compute(s *scope, statements ...jen.Code) { f.add(s.checked(statements...)...) }

func (s *scope) checked(statements ...jen.Code) []jen.Code {
	if s.mayOverflow {
		origin := s.node.Origin
		statements = append(statements, jen.If(jen.Id("o").Op("!=").Lit(0)).Block(
			member("engine").Dot("Overflow").Call(jen.Id("o"), jen.Lit(origin.QueryLine), jen.Lit(origin.Into)),
			jen.Return(),
		))
	}
	s.mayOverflow = false
	return s.take(statements...)
}

// computeSafely is for expressions that the graph promises cannot overflow.
func (f *function) computeSafely(s *scope, statements ...jen.Code) {
	s.mayOverflow = false
	f.add(s.take(statements...)...)
}

// scopeOf returns the scope of expressions that read one row.
func (f *function) scopeOf(n *node, e event) *scope {
	return &scope{
		function: f, node: n, params: []variable{e.variable()}, args: func() []jen.Code { return []jen.Code{e.address()} },
		leaf: func(leaf expr.Expr) operand { return e.column(leaf.(*expr.Column).Index) },
	}
}

// scopeOfParams returns the scope of expressions that read the function's parameters.
func (f *function) scopeOfParams(n *node, leaf func(expr.Expr) operand) *scope {
	s := &scope{function: f, node: n, params: f.params, leaf: leaf}
	s.args = func() (args []jen.Code) {
		for _, param := range s.params {
			args = append(args, jen.Id(param.name))
		}
		return args
	}
	return s
}

// pair writes the body of a method that makes a result of two rows.
func (f *function) pair(s *scope, pairing graph.Pairing) {
	if pairing.Condition != nil {
		f.goOnIf(s, pairing.Condition)
	}
	f.project(s, pairing.Items)
	f.end()
}
