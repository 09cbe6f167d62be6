package sql

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/diag"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
)

// union produces the rows of all its branches, whose columns have the types of its own.
type union struct {
	binder   *binder
	syntax   *ast.SetOperation
	branches []*relation
	columns  []column
	// index has the place of each of its variables, by ID.
	index   map[int]int
	windows []unitedWindows
}

func (b *binder) setOperation(s *ast.SetOperation) *relation {
	u, isWhole := &union{binder: b, syntax: s, index: map[int]int{}}, true
	for _, operand := range s.Operands {
		branch := b.relation(operand)
		u.branches, isWhole = append(u.branches, branch), isWhole && !branch.isPartial
		if have, want := len(branch.visible()), len(u.branches[0].visible()); isWhole && have != want {
			b.Errorf(operand.Place(), "this side of %s has %s, but the first has %d", s.Operator.Text, check.Counted(have, "column"), want).
				Hintf("they are matched by position: %s", strings.Join(u.branches[0].names(), ", "))
			isWhole = false
		}
	}
	if !isWhole {
		return broken()
	}
	isLifted := slices.ContainsFunc(u.branches, func(branch *relation) bool { return len(b.parameters(branch)) > 0 })
	for i, branch := range u.branches {
		if isLifted {
			branch = b.around.repeated(branch)
		}
		u.branches[i] = branch.having(append(branch.visible(), b.parameters(branch)...))
	}
	before := b.Errors()
	for i := range u.branches[0].columns {
		u.addColumn(i)
	}
	if s.Operator.Text != "UNION" && b.Errors() == before {
		return u.compared()
	}
	u.markWindows()
	all := &relation{producer: u, columns: u.columns}
	if s.All || b.Errors() > before {
		return all
	}
	return b.distinct(all, s.Operator)
}

// compared is for INTERSECT and EXCEPT, which keep the rows of the first branch that the others have, or lack.
func (u *union) compared() *relation {
	rows, width := u.branches[0], len(u.columns)
	for i, branch := range u.branches[1:] {
		if i == 0 || u.syntax.All {
			rows = u.toldApart(rows)
		}
		j := u.binder.newJoin(u.syntax, rows, u.toldApart(branch))
		j.sifts, j.outer[expr.Left] = true, u.syntax.Operator.Text != "INTERSECT"
		for k, left := range j.sides[expr.Left].columns {
			j.on = append(j.on, isSame(left.value, j.sides[expr.Right].columns[k].value))
		}
		rows = &relation{producer: j, columns: j.results(expr.Left)[:width]}
	}
	for i, c := range rows.columns {
		rows.columns[i] = c.named(u.columns[i])
	}
	return rows
}

// toldApart drops the rows that repeat, or for ALL, gives them numbers in a last column.
func (u *union) toldApart(rows *relation) *relation {
	if !u.syntax.All {
		return u.binder.distinct(rows, u.syntax)
	}
	r := &ranking{binder: u.binder, at: u.syntax, what: u.syntax.Operator.Text, of: rows, partition: valuesOf(rows.columns), number: u.binder.Plan.NewVariable("copy", numberType)}
	numbered := &relation{producer: r}
	for _, c := range rows.columns {
		numbered.columns = append(numbered.columns, c.untimed())
	}
	return numbered.having(append(numbered.columns, column{value: r.number, isQualified: true}))
}

func (u *union) addColumn(i int) {
	first, operands := u.branches[0].columns[i], make([]check.Operand, len(u.branches))
	own := column{name: first.name, isQualified: first.isQualified, parameter: first.parameter}
	if first.time != nil {
		own.time = &timeAttribute{isProcessing: first.time.isProcessing}
	}
	for j, branch := range u.branches {
		c := branch.columns[i]
		operands[j] = check.Operand{Expr: c.value, Syntax: &ast.BadExpr{Span: itemSpan(u.syntax.Operands[j], i)}}
		if own.time != nil && (c.time == nil || c.time.isProcessing != own.time.isProcessing) {
			own.time = nil
		}
	}
	values, t := check.Checker{Context: u.binder.Context}.United("column "+first.name+" of "+u.syntax.Operator.Text, operands)
	for j, value := range values {
		u.branches[j].columns[i].value = value
	}
	v := u.binder.Plan.NewVariable(cmp.Or(first.name, "outer"), t)
	own.value, u.index[v.ID] = v, i
	u.columns = append(u.columns, own)
}

// itemSpan returns the text of one of a query's columns, or else of the whole query.
func itemSpan(query ast.Relation, index int) diag.Span {
	switch q := query.(type) {
	case *ast.SQLRows:
		return itemSpan(q.Body, index)
	case *ast.SetOperation:
		return itemSpan(q.Operands[0], index)
	case *ast.Values:
		if cells := q.Rows[0].Cells; index < len(cells) {
			return cells[index].Place()
		}
	case *ast.SQLSelect:
		if items := q.List.Items; index < len(items) && !slices.ContainsFunc(items[:index], func(item *ast.Item) bool { return item.Value == nil }) {
			return items[index].Span
		}
		return q.List.Span
	}
	return query.Place()
}

func (u *union) build(d demand) *plan.Node {
	row := plan.NewProjection(u.binder.Plan).Carry(d.read).Project()
	var inputs []*plan.Node
	for _, branch := range u.branches {
		within := func(e expr.Expr) expr.Expr {
			if v, ok := e.(*expr.Variable); ok {
				return branch.columns[u.index[v.ID]].value
			}
			return nil
		}
		inputs = append(inputs, u.binder.project(branch.meeting(exprs.RewriteAll(d.terms, within), d.where), exprs.RewriteAll(row.Items, within), row.Columns, u.syntax))
	}
	for i, own := range u.columns {
		if own.time != nil {
			var parts []*timeAttribute
			for _, branch := range u.branches {
				parts = append(parts, branch.columns[i].time)
			}
			own.time.unite(parts)
		}
	}
	for _, w := range u.windows {
		w.unite()
	}
	return plan.United(inputs, u.binder.role("union"), u.binder.place(u.syntax.Operator))
}
