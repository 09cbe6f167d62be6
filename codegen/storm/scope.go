package storm

import (
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/expr"
)

// Past these bounds an expression is cut into methods. A Java method holds 64 KiB, the JIT compiles
// none over 8,000 bytes, and javac takes exponential time over nested generic calls.
const (
	maxWeight    = 400
	maxDepth     = 8
	maxArguments = 50
)

// scope is what the expressions of one lambda can read.
type scope struct {
	*generator
	parameters []parameter
	// rows is indexed by expr.Side.
	rows []row
	// closing is set where expressions read a group.
	closing grouped
}

// grouped spells a group's keys and aggregates.
type grouped interface {
	read(e expr.Expr) code
	// isCount reports whether a result is a Java primitive.
	isCount(e *expr.AggregateResult) bool
}

type parameter struct{ javaType, name string }

type row struct {
	variable string
	record   *record
}

// rowScope is that of a lambda with one row, which either side's columns read.
func (g *generator) rowScope(variable string, r *record) *scope {
	only := row{variable, r}
	return &scope{generator: g, parameters: []parameter{{r.name, variable}}, rows: []row{only, only}}
}

func (g *generator) pairScope(left, right row) *scope {
	parameters := []parameter{{left.record.name, left.variable}, {right.record.name, right.variable}}
	return &scope{generator: g, parameters: parameters, rows: []row{left, right}}
}

func (s *scope) arguments() string {
	names := make([]string, len(s.parameters))
	for i, p := range s.parameters {
		names[i] = p.name
	}
	return strings.Join(names, ", ")
}

func (s *scope) lambda(body code) code {
	if len(s.parameters) == 1 {
		return lambda(s.arguments(), body)
	}
	return lambda("("+s.arguments()+")", body)
}

// outline moves code into a method of its own, and returns the call.
func (s *scope) outline(javaType string, body code) code {
	return text("%s(%s)", s.addHelper(javaType, s.parameters, body), s.arguments())
}

func (s *scope) bounded(javaType string, c code) code {
	if c.weight > maxWeight || c.depth > maxDepth {
		return s.outline(javaType, c)
	}
	return c
}

// each spells a list, and outlines what would make it too large for one method.
func (s *scope) each(list []expr.Expr, javaType func(expr.Expr) string, spell func(expr.Expr) code) []code {
	spelled := make([]code, len(list))
	weight := 0
	for i, e := range list {
		spelled[i] = spell(e)
		weight += spelled[i].weight
		if weight > maxWeight && spelled[i].weight > 1 {
			spelled[i] = s.outline(javaType(e), spelled[i])
		}
	}
	return spelled
}

// associate combines operands, no more than `most` in one method. Grouping must not change the result.
func (s *scope) associate(javaType string, operands []code, most int, combine func([]code) code) code {
	for len(operands) > most {
		var runs []code
		for run := range slices.Chunk(operands, most) {
			if len(run) == 1 {
				runs = append(runs, run[0])
			} else {
				runs = append(runs, s.outline(javaType, combine(run)))
			}
		}
		operands = runs
	}
	return combine(operands)
}

// withOperand lets body use a value many times while it is computed once.
func (s *scope) withOperand(javaType string, e expr.Expr, body func(inner *scope, operand code) code) code {
	if len(expr.Operands(e)) == 0 {
		return body(s, s.value(e))
	}
	inner := *s
	operand := text("operand%d", len(s.parameters))
	inner.parameters = append(slices.Clone(s.parameters), parameter{boxOf(e), operand.head})
	helper := s.addHelper(javaType, inner.parameters, body(&inner, operand))
	return call(helper, text("%s", s.arguments()), s.value(e))
}

// helper is a method that holds part of a large expression.
type helper struct {
	header code
	body   code
}

// helpersInClass keeps a class within its 65,535 constants.
const helpersInClass = 40

// addHelper declares a method and returns its qualified name.
func (g *generator) addHelper(javaType string, parameters []parameter, body code) string {
	number := len(g.helpers)
	if number%helpersInClass == 0 {
		g.helperClasses = append(g.helperClasses, g.classes.class("Expressions"))
	}
	declared := make([]code, len(parameters))
	for i, p := range parameters {
		declared[i] = text("%s %s", p.javaType, p.name)
	}
	name := text("part%d", number+1).head
	g.helpers = append(g.helpers, helper{call("static "+javaType+" "+name, declared...), body})
	return g.helperClasses[number/helpersInClass] + "." + name
}

func (g *generator) writeHelpers(out *source) {
	for i, class := range g.helperClasses {
		out.blank()
		out.line("/** Parts of expressions that are too large for one method. */")
		out.braces(text("private static final class %s", class), func() {
			for j, h := range g.helpers[i*helpersInClass : min((i+1)*helpersInClass, len(g.helpers))] {
				if j > 0 {
					out.blank()
				}
				out.braces(h.header, func() { out.statement(wrap("return ", h.body, "")) })
			}
		})
	}
}
