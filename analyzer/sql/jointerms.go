package sql

import (
	"cmp"
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/analyzer/internal/bind"
	"github.com/cqlgen/cqlgen/catalog"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
	"github.com/cqlgen/cqlgen/types"
)

// joinPlan is a join that is being built, with each of its terms in its place.
type joinPlan struct {
	*join
	plan.Matching
	// rows are the sides, with the terms that concern them alone.
	rows [2]*relation
	// terms decide which rows are partners, and above is what is asked of the results.
	terms []expr.Expr
	above demand
	owned [2]plan.Set
	// inputs are the sides once they are built, and added the values that are computed for them.
	inputs [2]*plan.Node
	added  [2]*plan.Projection
}

// placeTerms moves each term as far down as it can go. Only those sides are filtered for which that is allowed.
func (j *join) placeTerms(d demand, filters [2]bool) *joinPlan {
	p := &joinPlan{join: j, Matching: plan.Matching{Outer: j.outer, Sifts: j.sifts}, rows: j.sides, above: demand{where: d.where, read: d.read}}
	for side, rows := range j.sides {
		p.owned[side] = plan.SetOf(plan.Read(valuesOf(rows.columns)...))
		if slices.ContainsFunc(d.terms, func(term expr.Expr) bool { return needsValue(term, p.owned[side]) }) {
			p.Outer[1-side] = false
		}
	}
	moved := func(term expr.Expr, place plan.Place, isAllowed func(side int) bool) bool {
		side := slices.IndexFunc(p.owned[:], func(columns plan.Set) bool { return columns.Owns(term) })
		if side < 0 || !filters[side] || !isAllowed(side) || isVolatile(term) {
			return false
		}
		p.rows[side] = p.rows[side].meeting([]expr.Expr{term}, place)
		return true
	}
	for _, term := range j.on {
		term = asEquality(term)
		if !moved(term, j.binder.place(j.at), func(side int) bool { return !p.Outer[side] }) {
			p.terms = append(p.terms, term)
		}
	}
	for _, term := range d.terms {
		switch {
		case moved(term, d.where, func(side int) bool { return !p.Outer[1-side] }):
		case p.isInner():
			p.terms = append(p.terms, asEquality(term))
		default:
			p.above.terms = append(p.above.terms, term)
		}
	}
	return p
}

// asEquality spells IS NOT DISTINCT FROM so that it can be a key, and leaves any other term as it is.
func asEquality(term expr.Expr) expr.Expr {
	within := func(e expr.Expr, functions ...expr.Func) *expr.Call {
		var call *expr.Call
		for _, f := range functions {
			if call, _ = e.(*expr.Call); call == nil || call.Func != f {
				return nil
			}
			e = call.Args[0]
		}
		return call
	}
	if equal := cmp.Or(within(term, expr.Not, expr.Not, expr.IsTrue, expr.Equal), within(term, expr.Not, expr.Not, expr.Equal)); equal != nil {
		return equal
	}
	if differs := within(term, expr.Not, expr.Coalesce, expr.NotEqual); differs != nil && !differs.Args[0].Type().Holds(types.Floats) {
		a, b := differs.Args[0], differs.Args[1]
		if either := within(term, expr.Not, expr.Coalesce).Args; len(either) == 2 && isSameValue(either[1], exprs.Logic(expr.Or, check.IsPresent(a), check.IsPresent(b))) {
			return isSame(a, b)
		}
	}
	return term
}

func (p *joinPlan) isInner() bool { return p.Outer == [2]bool{} && !p.Sifts }

// needsValue reports whether a term cannot be TRUE where some columns are all NULL.
func needsValue(term expr.Expr, columns plan.Set) bool {
	switch e := term.(type) {
	case *expr.Logic:
		needs := 0
		for _, part := range expr.Operands(e) {
			if needsValue(part, columns) {
				needs++
			}
		}
		return needs == len(expr.Operands(e)) || needs > 0 && e.Op == expr.And
	case *expr.Call:
		if e.Func == expr.Between {
			return slices.ContainsFunc(e.Args, func(arg expr.Expr) bool { return becomesNull(arg, columns) })
		}
		if e.Func == expr.Not {
			if test, ok := e.Args[0].(*expr.Call); ok && test.Func == expr.IsNull {
				return becomesNull(test.Args[0], columns)
			}
		}
	}
	return becomesNull(term, columns)
}

// becomesNull reports whether a value is surely NULL where some columns are.
func becomesNull(value expr.Expr, columns plan.Set) bool {
	switch e := value.(type) {
	case *expr.Variable:
		return columns[e.ID]
	case *expr.Cast:
		return becomesNull(e.Arg, columns)
	case *expr.Call:
		if e.Func == expr.Between || e.Func == expr.In || e.Func == expr.NullIf {
			return becomesNull(e.Args[0], columns)
		}
		return catalog.FunctionOf(e.Func).Nulls <= catalog.MayBeNull && slices.ContainsFunc(e.Args, func(arg expr.Expr) bool { return becomesNull(arg, columns) })
	}
	return false
}

// tie takes apart a term that equates a value of the right side with one that reads at most the left.
func (p *joinPlan) tie(term expr.Expr) (values [2]expr.Expr, isTie bool) {
	if call, ok := term.(*expr.Call); ok && call.Func == expr.Equal && !isVolatile(call) {
		for i, arg := range call.Args {
			if other := call.Args[1-i]; p.owned[expr.Left].Covers(arg) && p.owned[expr.Right].Owns(other) {
				return [2]expr.Expr{arg, other}, true
			}
		}
	}
	return values, false
}

// takeKeys turns the ties that pass a test into keys.
func (p *joinPlan) takeKeys(test func(values [2]expr.Expr) bool) {
	p.terms = slices.DeleteFunc(p.terms, func(term expr.Expr) bool {
		values, isTie := p.tie(term)
		if isTie = isTie && test(values); isTie {
			p.Keys[expr.Left], p.Keys[expr.Right] = append(p.Keys[expr.Left], values[expr.Left]), append(p.Keys[expr.Right], values[expr.Right])
		}
		return isTie
	})
}

func (p *joinPlan) readsLeft(values [2]expr.Expr) bool {
	return p.owned[expr.Left].Touches(values[expr.Left])
}

// buildSide builds one, with what the keys, the terms, the results and some more values read of it.
func (p *joinPlan) buildSide(side expr.Side, more ...expr.Expr) {
	read := plan.Read(slices.Concat(p.Keys[side], p.terms, bind.Values(p.above.columns()))...)
	read = slices.DeleteFunc(read, func(v *expr.Variable) bool { return !p.owned[side][v.ID] })
	read = plan.Read(append(bind.Values(read), slices.Concat(p.Keys[side], more)...)...)
	p.inputs[side] = p.binder.rows(p.rows[side], bind.Values(read)...)
	p.added[side] = plan.NewProjection(p.binder.Plan).Carry(read)
}

// safe returns a value of a side that cannot fail or change, for which it may have it computed ahead of the join.
func (p *joinPlan) safe(side expr.Side, value expr.Expr, name string) expr.Expr {
	if !expr.CanOverflow(value) && !isVolatile(value) {
		return value
	}
	return p.added[side].Add(value, name)
}

func (p *joinPlan) computeKeys(side expr.Side) {
	for i, key := range p.Keys[side] {
		p.Keys[side][i] = p.safe(side, key, "key")
	}
}

// input finishes a side.
func (p *joinPlan) input(side expr.Side) *plan.Node {
	p.computeKeys(side)
	row := p.added[side].Project()
	if !slices.ContainsFunc(row.Items, expr.CanOverflow) && !slices.ContainsFunc(row.Items, isVolatile) {
		return p.inputs[side]
	}
	return p.inputs[side].Under(row, p.binder.role("keys"), p.binder.place(p.at))
}

// matching is for an operator whose inputs are finished.
func (p *joinPlan) matching() plan.Matching {
	p.On = exprs.Logic(expr.And, p.terms...)
	return p.Matching
}

func (p *joinPlan) node(op plan.Operator, inputs ...*plan.Node) *plan.Node {
	return p.above.filter(p.binder, &plan.Node{Op: op, Inputs: inputs, Name: p.binder.role("join"), Place: p.binder.place(p.at)})
}
