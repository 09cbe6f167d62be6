package sql

import (
	"math"
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/internal/bind"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/plan"
)

// ranking produces the rows of each key with their numbers in some order, and takes back those whose number changes.
type ranking struct {
	binder *binder
	at     ast.Node
	// what names it in messages.
	what      string
	of        *relation
	partition []expr.Expr
	order     []sortColumn
	number    *expr.Variable
	// needsLimit is set if a condition must bound the number.
	needsLimit bool
}

// ranked is a ROW_NUMBER in an order other than that of time.
type ranked struct{ *over }

func (r *ranked) build(d demand) *plan.Node { return r.ranking().build(d) }

func (w *over) ranking() *ranking {
	return &ranking{
		binder: w.binder, at: w.at, what: "ROW_NUMBER", of: w.of, partition: valuesOf(w.partition), order: w.order, number: w.group.Results[0], needsLimit: true,
	}
}

// sorting leaves the order by PROCTIME() to the rows' arrival.
func (r *ranking) sorting() (order []graph.SortKey, isNewestFirst bool) {
	if i := slices.IndexFunc(r.order, func(c sortColumn) bool { return c.time != nil && c.time.isProcessing && c.window.of == nil }); i >= 0 {
		return sortKeys(r.order[:i]), r.order[i].syntax.Descending
	}
	return sortKeys(r.order), false
}

// reads returns what it evaluates, if it passes on some columns.
func (r *ranking) reads(carried []*expr.Variable) []expr.Expr {
	read := slices.Concat(bind.Values(carried), r.partition)
	order, _ := r.sorting()
	for _, key := range order {
		read = append(read, key.Value)
	}
	return read
}

func (r *ranking) build(d demand) *plan.Node {
	own := plan.SetOf([]*expr.Variable{r.number})
	if len(d.without(own)) == len(d.columns()) {
		return r.of.meeting(d.terms, d.where).build(bind.Values(d.read)...)
	}
	op := &plan.Rank{Rank: graph.Rank{Limit: highestOf(r.number, d.terms)}}
	if r.needsLimit && !slices.ContainsFunc(d.terms, own.Touches) {
		r.binder.Errorf(r.at.Place(), "a ranking outside of a window needs a limit, since one row can change the numbers of all others").
			Hintf("keep those whose number is at most a constant, in QUALIFY or around a sub-query")
		return d.refused()
	}
	d.terms = slices.DeleteFunc(slices.Clone(d.terms), func(term expr.Expr) bool { return onlyLimits(r.number, term) })
	row := plan.NewProjection(r.binder.Plan).Carry(d.without(own))
	for _, key := range r.partition {
		op.Keys = append(op.Keys, row.Add(key, "key"))
	}
	op.Order, op.NewestFirst = r.sorting()
	for i, key := range op.Order {
		if expr.CanOverflow(key.Value) {
			op.Order[i].Value = row.Add(key.Value, "order")
		} else {
			row.Carry(plan.Read(key.Value))
		}
	}
	// As in Flink, the last row of a key is the later of two with one time.
	op.NewestFirst = op.NewestFirst || op.Limit == 1 && len(r.order) == 1 && r.order[0].time != nil && r.order[0].syntax.Descending
	isNumberRead := plan.SetOf(d.columns())[r.number.ID]
	if op.Numbers = isNumberRead && op.Limit != 1; op.Numbers {
		op.Number = r.number
	}
	rows := r.binder.computedBy(row, r.of, r.at)
	op.Retracted = updates(rows)
	op.Life = r.binder.bound(rows, r.binder.timeToLive(), r.at, r.growth(op))
	if rows = r.binder.updating(op, "rank", r.what, r.at, rows); isNumberRead && !op.Numbers {
		first := plan.NewProjection(r.binder.Plan).Carry(rows.Columns())
		first.Append(bigInt(1), r.number)
		rows = first.Over(rows, r.binder.role("first"), rows.Place)
	}
	return d.filter(r.binder, rows)
}

func (*ranking) growth(op *plan.Rank) string {
	switch {
	case op.Retracted || op.Limit == 0:
		return "each row that is ranked is kept, since it may move up"
	case len(op.Keys) > 0:
		return "the first rows of each key are kept for ever"
	}
	return ""
}

// onlyLimits reports whether a term is TRUE of every number from 1 to its highestOf.
func onlyLimits(number *expr.Variable, term expr.Expr) bool {
	highest := highestOf(number, []expr.Expr{term})
	if highest == 0 {
		return false
	}
	call := term.(*expr.Call)
	constant := func(index int) int64 {
		if literal, isConstant := call.Args[index].(*expr.Literal); isConstant && !literal.Null {
			return literal.Int
		}
		return math.MaxInt64
	}
	switch limit := min(constant(0), constant(len(call.Args)-1)); call.Func {
	case expr.Equal:
		return limit == 1
	case expr.Between:
		return constant(1) <= 1 && limit >= 1
	case expr.Less, expr.Greater:
		return limit > 1
	default:
		return limit >= 1
	}
}
