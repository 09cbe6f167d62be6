package sql

import (
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/analyzer/internal/bind"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
	"github.com/cqlgen/cqlgen/types"
)

// remoteKinds can be sent to a database and read from it as they are.
const remoteKinds = types.Numbers | 1<<types.Boolean | 1<<types.Text | 1<<types.Timestamp | 1<<types.Date | 1<<types.Time

// remoteScan returns the table of the connector jdbc that a relation only filters and computes from, or nil.
// It also returns all the terms on the way.
func remoteScan(r *relation) (*scan, []expr.Expr) {
	switch p := r.producer.(type) {
	case *settled:
		found, terms := remoteScan(p.of)
		return found, slices.Concat(terms, r.terms)
	case *scan:
		if name := property(slices.Concat(p.table.Options, hintedOptions(p.hints)), "connector"); name != nil && name.Value.Value == jdbcName {
			return p, r.terms
		}
	}
	return nil, nil
}

// remoteLookup asks a database for the partners of each left row.
type remoteLookup struct {
	*joinPlan
	table *scan
	op    plan.Lookup
	// selected has the text of each column of the reply, and values what stands for each that the table stores, by ID.
	selected []string
	values   map[int]expr.Expr
	// found is nil, or a column of the reply that only padding leaves NULL.
	found *expr.Variable
}

func (l *lookup) remote(d demand, table *scan, own []expr.Expr) *plan.Node {
	r := &remoteLookup{joinPlan: l.placeTerms(d, [2]bool{expr.Left: true}), table: table, values: map[int]expr.Expr{}}
	before, options := l.binder.Errors(), table.binder.optionsOf(table.table, table.hints)
	if options == nil {
		return d.refused()
	}
	r.op.Asking = bind.Asking(options.text)
	r.op.Database = options.database()
	name, keys := options.remoteTable(), r.remoteKeys()
	r.buildSide(expr.Left)

	terms, row := exprs.RewriteAll(slices.Concat(own, r.terms), r.inReply), plan.NewProjection(l.binder.Plan)
	for _, v := range r.above.columns() {
		row.Append(r.result(v), v)
	}
	if l.binder.Errors() > before {
		return d.refused()
	}
	if r.op.Reply == nil {
		r.exists()
	}
	r.op.Text = []string{"SELECT " + strings.Join(r.selected, ", ") + " FROM " + name + " t WHERE " + keys[0] + " = "}
	for _, key := range keys[1:] {
		r.op.Text = append(r.op.Text, " AND "+key+" = ")
	}
	r.op.Text, r.op.Args, r.op.ByPosition, r.op.Pads = append(r.op.Text, ""), r.Keys[expr.Left], true, r.Outer[expr.Left]
	if r.op.Pads {
		r.op.On, terms = exprs.Logic(expr.And, terms...), nil
	}
	pairs := r.inputs[expr.Left].Under(&r.op, l.binder.role("lookup"), l.binder.place(l.at)).Filtered(exprs.Logic(expr.And, terms...), l.binder.role("on"), l.binder.place(l.at))
	return r.above.filter(l.binder, row.Over(pairs, l.binder.role("found"), l.binder.place(l.at)))
}

// remoteKeys takes out the terms that the database tests, and returns the text of the column of each.
func (r *remoteLookup) remoteKeys() (columns []string) {
	r.takeKeys(func(values [2]expr.Expr) bool {
		stored, isStored := widened(unsettled(r.sides[expr.Right], values[expr.Right])).(*expr.Variable)
		if isStored = isStored && remoteKinds.Has(values[expr.Right].Type().Kind); isStored {
			columns = append(columns, remoteColumn(stored.Name))
		}
		return isStored
	})
	if columns == nil {
		r.binder.Errorf(r.at.Place(), "a lookup in %s needs an equality with one of its stored columns", r.table.name.Text).
			Hintf("add one to ON, with a value of the same type")
	}
	return columns
}

// inReply replaces the variables of the right side.
func (r *remoteLookup) inReply(e expr.Expr) expr.Expr {
	v, isVariable := e.(*expr.Variable)
	if !isVariable || r.owned[expr.Left][v.ID] {
		return nil
	}
	if !plan.SetOf(r.table.stored)[v.ID] {
		return exprs.Rewrite(unsettled(r.sides[expr.Right], v), r.inReply)
	}
	if r.values[v.ID] == nil {
		r.values[v.ID] = r.fetch(v)
	}
	return r.values[v.ID]
}

// result returns the value of a column among the results. One that is computed must be NULL in padding too.
func (r *remoteLookup) result(v *expr.Variable) expr.Expr {
	value := exprs.Rewrite(v, r.inReply)
	if _, isPlain := value.(*expr.Variable); isPlain || !r.Outer[expr.Left] {
		return value
	}
	padding := &expr.Literal{Typed: nullable(v).Typed, Null: true}
	return exprs.CaseAs(v.T, nil, []expr.When{{Test: check.IsPresent(r.exists()), Then: value}}, padding)
}

func (r *remoteLookup) exists() *expr.Variable {
	if r.found == nil {
		r.found = r.reply("1", "found", types.Type{Kind: types.Integer})
	}
	return r.found
}

func (r *remoteLookup) reply(text, name string, t types.Type) *expr.Variable {
	t.NotNull = t.NotNull && !r.Outer[expr.Left]
	taken := plan.Names{}
	for _, earlier := range r.op.Reply {
		taken.Claim(earlier.Name)
	}
	v := r.binder.Plan.NewVariable(taken.Claim(name), t)
	r.selected, r.op.Reply = append(r.selected, text), append(r.op.Reply, v)
	return v
}

// fetch adds a stored column to the reply, and returns its value.
func (r *remoteLookup) fetch(v *expr.Variable) expr.Expr {
	declared, t := r.table.table.column(v.Name), r.table.stored[slices.IndexFunc(r.table.stored, func(own *expr.Variable) bool { return own.ID == v.ID })].T
	switch {
	case remoteKinds.Has(t.Kind):
		// Flink holds no text to its length.
		t.Length = 0
		return r.reply(remoteColumn(v.Name), v.Name, t)
	case types.Timestamps.Has(t.Kind):
		// A reply has its times in milliseconds.
		text := r.reply("CAST("+remoteColumn(v.Name)+" AS TEXT)", v.Name, types.Type{Kind: types.Text, NotNull: t.NotNull})
		c := check.Checker{Context: r.binder.Context, Scope: check.Scope{Attribute: func(*ast.Reference) expr.Expr { return text }}}
		return c.Value(&ast.Cast{Span: declared.Span, Arg: &ast.Reference{Span: declared.Span, Name: declared.Name}, Type: declared.Type})
	}
	r.binder.Errorf(declared.Span, "reading a column of the type %s over jdbc is not supported", Expressions.SpellType(t)).Hintf("declare it as STRING, and convert that")
	return v
}
