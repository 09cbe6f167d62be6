package sql

import (
	"slices"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/plan"
)

// lookup pairs each left row, as it comes, with the rows of a table that stands still.
type lookup struct{ *join }

func (l *lookup) build(d demand) *plan.Node {
	if table, terms := remoteScan(l.sides[expr.Right]); table != nil {
		return l.remote(d, table, terms)
	}
	p := l.placeTerms(d, [2]bool{true, true})
	p.buildSides()
	return p.lookedUp()
}

// isConstant reports whether some rows come from VALUES alone, and so can be looked up.
func (s *script) isConstant(rows *plan.Node) bool {
	return !slices.ContainsFunc(s.inputsUnder(rows), func(in *input) bool {
		return in.table != nil || in.isTimedByEvents || in.byArrival != nil || in.looksUp != nil
	})
}

// driversOf returns the inputs whose events make a node yield rows. It isEager if it has a row after the first event of any.
func (s *script) driversOf(rows *plan.Node) (drivers []*input, isEager bool) {
	drivers = s.inputsAlong(rows, func(n *plan.Node) []*plan.Node {
		switch op := n.Op.(type) {
		case *plan.LookupJoin:
			if !op.Replaces {
				return n.Inputs[:1]
			}
		case *plan.Totals:
			isEager = isEager || len(op.Keys) == 0
		}
		return n.Inputs
	})
	return drivers, isEager
}

// canLookUp reports whether the right side is constant, and can be whole before the left has a row.
func (p *joinPlan) canLookUp() bool {
	right := p.inputs[expr.Right]
	if !p.binder.isConstant(right) || updates(right) {
		return false
	}
	drivers, isEager := p.binder.driversOf(p.inputs[expr.Left])
	constants := p.binder.inputsUnder(right)
	return !isEager && !slices.ContainsFunc(drivers, func(in *input) bool { return in.lookedUpBy != nil || slices.Contains(constants, in) })
}

// lookedUp has the inputs of the right side read before all others.
func (p *joinPlan) lookedUp() *plan.Node {
	drivers, isEager := p.binder.driversOf(p.inputs[expr.Left])
	if isEager {
		p.binder.Errorf(p.at.Place(), "a lookup for an aggregate of all rows is not supported, since that has a row before the table has been read").
			Hintf("leave out FOR SYSTEM_TIME AS OF")
	}
	for _, in := range drivers {
		in.looksUp = p.at
	}
	for _, in := range p.binder.inputsUnder(p.inputs[expr.Right]) {
		in.Source.IsLookedUp, in.lookedUpBy = true, p.at
	}
	p.takeKeys(p.readsLeft)
	left, right := p.input(expr.Left), p.input(expr.Right)
	return p.node(&plan.LookupJoin{Matching: p.matching()}, left, right)
}

// checkLookedUp reports an input that is looked up, but cannot be read whole before the others.
func (s *script) checkLookedUp(in *input) {
	switch declared := in.Source.Declared; {
	case in.table != nil && declared != nil && whyEndless(declared) != "":
		s.Errorf(in.lookedUpBy.Place(), "a lookup in %s is not supported, since %s", in.Name, whyEndless(declared)).
			Hintf("give the table a PRIMARY KEY and a WATERMARK, and join it FOR SYSTEM_TIME AS OF an event's time")
	case in.isTimedByEvents || in.byArrival != nil || in.looksUp != nil:
		s.Errorf(in.lookedUpBy.Place(), "reading %s both for a lookup and as a stream is not supported", in.Name).
			Hintf("declare a second table with the same options for the lookup")
	}
}
