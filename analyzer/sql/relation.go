package sql

import (
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/internal/bind"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
)

// relation is what a query or a part of FROM yields: those of a producer's rows that meet some terms, with
// values computed from them. A SELECT that only filters and computes keeps the producer of its FROM.
type relation struct {
	producer producer
	terms    []expr.Expr
	// where is the last clause that has added to terms.
	where   plan.Place
	columns []column
	// order is that of an ORDER BY which only the final table of an updating result can show.
	order []sortColumn
	// isPartial is set if an error may have lost some columns. There may then be no producer.
	isPartial bool
}

// column is a value with its names.
type column struct {
	table, name string
	// value reads the producer's variables.
	value expr.Expr
	// time is nil unless it is a time attribute.
	time   *timeAttribute
	window windowMark
	// arrivesBy is set for what was a time attribute before its rows were held for their session.
	arrivesBy bool
	// isQualified is set if only its table's name can reach it, as with a column of USING.
	isQualified bool
	// parameter is nil, or the value from around a sub-query that the column holds. It then has no name.
	parameter *parameter
}

func (c column) as(table, name string) column {
	c.table, c.name, c.isQualified = table, name, false
	return c
}

// producer yields rows whose variables it has handed out when it was bound.
type producer interface {
	// build is called at most once, and only if the script was bound without errors. The node that it returns has
	// only the rows that meet the demand's terms, and at least the columns that it reads. It may be one that only a
	// Project can read. A producer that refuses its demand reports that, and returns refused.
	build(d demand) *plan.Node
}

// demand is what is asked of a producer. Its terms are tested in order, up to the first that is not TRUE.
type demand struct {
	terms []expr.Expr
	where plan.Place
	read  []*expr.Variable
}

// columns returns those that the terms read too.
func (d demand) columns() []*expr.Variable {
	return plan.Read(slices.Concat(bind.Values(d.read), d.terms)...)
}

// filter puts the terms above a node.
func (d demand) filter(b *binder, n *plan.Node) *plan.Node {
	if len(d.terms) == 0 {
		return n
	}
	if _, closes := n.Op.(*plan.Aggregate); closes {
		n = b.oneRow(n, d.columns())
	}
	return n.Filtered(exprs.Logic(expr.And, d.terms...), b.role("where"), d.where)
}

// refused stands in for the rows of a producer that has reported an error.
func (d demand) refused() *plan.Node {
	return &plan.Node{Op: &plan.Scan{Stream: &plan.Stream{}, Columns: d.columns()}}
}

func broken() *relation { return &relation{isPartial: true} }

// meeting returns the relation with only the rows that meet more terms.
func (r *relation) meeting(terms []expr.Expr, where plan.Place) *relation {
	if len(terms) == 0 {
		return r
	}
	fewer := *r
	fewer.terms, fewer.where = slices.Concat(r.terms, terms), where
	return &fewer
}

// having returns the same rows with other columns.
func (r *relation) having(columns []column) *relation {
	same := *r
	same.columns = columns
	return &same
}

func (r *relation) build(read ...expr.Expr) *plan.Node {
	return r.producer.build(demand{terms: r.terms, where: r.where, read: plan.Read(read...)})
}

// rows builds a relation for an operator that evaluates some expressions, of which any may be nil.
func (b *binder) rows(r *relation, read ...expr.Expr) *plan.Node {
	return b.oneRow(r.build(read...), plan.Read(read...))
}

// project builds a relation, and computes some items into columns.
func (b *binder) project(r *relation, items []expr.Expr, columns []*expr.Variable, at ast.Node) *plan.Node {
	return r.build(items...).Under(&plan.Project{Items: items, Columns: columns}, b.role("select"), b.place(at))
}

// oneRow puts a Project of some columns above a node that only a Project can read.
func (b *binder) oneRow(n *plan.Node, columns []*expr.Variable) *plan.Node {
	if n.IsOneRow() {
		return n
	}
	return plan.NewProjection(b.Plan).Carry(columns).Over(n, b.role("values"), n.Place)
}

// visible returns the columns that * stands for.
func (r *relation) visible() []column {
	return slices.DeleteFunc(slices.Clone(r.columns), func(c column) bool { return c.isQualified })
}

// named returns the first column that has a name, or nil.
func (r *relation) named(name string) *column {
	if i := slices.IndexFunc(r.columns, func(c column) bool { return c.name == name && !c.isQualified }); i >= 0 {
		return &r.columns[i]
	}
	return nil
}

func (r *relation) names() (names []string) {
	for _, c := range r.visible() {
		names = append(names, c.name)
	}
	return names
}

func valuesOf(columns []column) (values []expr.Expr) {
	for _, c := range columns {
		values = append(values, c.value)
	}
	return values
}

// built produces rows whose node is there.
type built struct {
	binder *binder
	rows   *plan.Node
}

func (b built) build(d demand) *plan.Node { return d.filter(b.binder, b.rows) }

// prebuild builds a relation for what must see its node to choose an operator, and returns the same rows to be built again.
func (b *binder) prebuild(r *relation, read ...expr.Expr) (same *relation, rows *plan.Node) {
	rows = b.rows(r, read...)
	return &relation{producer: built{b, rows}, columns: r.columns}, rows
}

// reading returns the same rows with some of their variables as columns, which have no names.
func (r *relation) reading(variables []*expr.Variable) *relation {
	var columns []column
	for _, v := range variables {
		columns = append(columns, column{value: v, isQualified: true})
	}
	return r.having(columns)
}
