package sql

import (
	"slices"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
	"github.com/cqlgen/cqlgen/types"
)

var bothSides = [2]expr.Side{expr.Left, expr.Right}

func (j *join) build(d demand) *plan.Node {
	p := j.placeTerms(d, [2]bool{true, true})
	if p.comparesMonths() {
		j.binder.Errorf(j.at.Place(), "a join cannot bound its times by months or years, whose lengths vary").Hintf("write the interval in days")
		return d.refused()
	}
	ends, intervals := p.windowEnds(), p.intervals()
	// The value of PROCTIME() must not even be read.
	if i := slices.IndexFunc(intervals, (*interval).byArrival); i >= 0 {
		p.dropTerms(intervals[i].terms)
		p.buildSides()
		return p.withinInterval(intervals[i])
	}
	p.buildSides()
	if !p.Sifts && !p.Outer[expr.Right] && p.canLookUp() {
		for _, c := range j.sides[expr.Left].columns {
			if time := c.timing(); time != nil {
				j.keepTime(time, time.lag, time.isLoose)
			}
		}
		return p.lookedUp()
	}
	if slices.ContainsFunc(p.inputs[:], updates) {
		return p.withoutBound()
	}
	if ends != nil && !ends[expr.Left].window.of.time.isLost && !ends[expr.Right].window.of.time.isLost {
		return p.withinWindows(*ends)
	}
	for _, i := range intervals {
		if !i.times[expr.Left].time.isLost && !i.times[expr.Right].time.isLost {
			return p.withinInterval(i)
		}
	}
	return p.withoutBound()
}

func (p *joinPlan) buildSides() {
	p.buildSide(expr.Left)
	p.buildSide(expr.Right)
	p.loseTimes()
}

func (p *joinPlan) dropTerms(indexes []int) {
	for _, i := range slices.Backward(indexes) {
		p.terms = slices.Delete(p.terms, i, i+1)
	}
}

// loseTimes has the results' attributes refuse any use, until it is known how late they come.
func (j *join) loseTimes() {
	for _, result := range j.times {
		result.isLost, result.use = true, func(at ast.Node) {
			j.binder.Errorf(at.Place(), "this needs a time attribute, but the join on line %d does not keep its rows in order of that time", j.binder.Line(j.at)).
				Hintf("bound the join by it: add a condition such as b.ts BETWEEN a.ts AND a.ts + INTERVAL '1' HOUR")
		}
	}
}

// keepTime says that the results come at most so long after an attribute's value, and unless it isLoose, just then.
func (j *join) keepTime(of *timeAttribute, lag int64, isLoose bool) {
	if result := j.times[of]; result != nil && !of.isLost {
		*result = *of
		result.lag, result.isLoose = lag, isLoose
	}
}

// keepTimes is keepTime for all attributes of a side whose rows may wait until lag after one of them.
func (p *joinPlan) keepTimes(side expr.Side, by column, lag int64) {
	wait := max(lag-by.time.lag, 0)
	if by.time.isLoose {
		wait = max(lag+leadOf(by), 0)
	}
	for _, c := range p.sides[side].columns {
		c.time = c.timing()
		result := p.times[c.time]
		if result == nil {
			continue
		}
		own := c.time.lag + wait
		if c.time == by.time {
			own = max(c.time.lag, lag)
		}
		p.keepTime(c.time, own, c.time.isLoose || wait > 0 || p.Outer[1-side])
		result.lead = leadOf(c)
	}
}

// timing returns the attribute that a column is, or that of the window whose bound it is, or nil.
func (c column) timing() *timeAttribute {
	if c.window.of != nil {
		return c.window.of.time
	}
	return c.time
}

// leadOf returns how long before the value of a loose attribute its row can come.
func leadOf(c column) int64 {
	if w := c.window.of; w != nil {
		return max(c.time.lead, w.size)
	}
	return c.time.lead
}

// withinWindows keeps each row until the other side has had all of its window.
func (p *joinPlan) withinWindows(ends [2]column) *plan.Node {
	p.takeKeys(p.readsLeft)
	var op plan.TimedJoin
	isLoose := false
	for _, side := range bothSides {
		own := ends[side].window.of
		if p.binder.useTime(p.inputs[side], own.time, p.at); own.time.isLoose && own.grid != nil && !own.isProcessing {
			p.holdUntilEnd(side, ends[side])
		} else {
			isLoose = isLoose || own.time.isLoose
		}
	}
	for _, side := range bothSides {
		own, other := ends[side].window.of, ends[1-side].window.of
		if op.Until[side] = (&graph.Deadline{From: ends[side].value, After: other.time.lag}); own.zone != "" {
			op.Until[side] = &graph.Deadline{From: p.safe(side, own.timeOf(ends[side].value).value, "window_time"), After: other.time.lag + 1}
		}
		lag := max(own.time.lag, other.time.lag)
		p.keepTime(own.time, lag, isLoose || p.Outer[1-side])
	}
	return p.timed(&op)
}

// holdUntilEnd has the rows of a side come when their window ends, so that a late row counts while that is open.
func (p *joinPlan) holdUntilEnd(side expr.Side, end column) {
	keys := slices.DeleteFunc(slices.Clone(p.Keys[side]), func(key expr.Expr) bool {
		_, isPlain := key.(*expr.Variable)
		return !isPlain
	})
	window := &windowKeys{windowing: end.window.of, end: end}
	carried := plan.Read(p.added[side].Project().Items...)
	p.inputs[side] = p.binder.gathering(carried, window.untilEnd(keys)).over(p.inputs[side], "held", p.at)
}

// withinInterval keeps each row for as long as a partner can come.
func (p *joinPlan) withinInterval(i *interval) *plan.Node {
	var lags [2]int64
	isLoose := false
	for _, side := range bothSides {
		p.binder.useTime(p.inputs[side], i.times[side].time, p.at)
		lags[side], isLoose = i.times[side].time.lag, isLoose || i.times[side].time.isLoose
	}
	// reaches has how long after a row's time its last partner can come, and waits the same for its arrival.
	reaches := [2]int64{i.most + lags[expr.Right], -i.least + lags[expr.Left]}
	waits := [2]int64{reaches[expr.Left] - lags[expr.Left], reaches[expr.Right] - lags[expr.Right]}
	switch isImplied := !isLoose && min(waits[expr.Left], waits[expr.Right]) >= 0; {
	case i.byArrival() && !isImplied:
		p.compareArrivals(i)
	case !i.byArrival() && isImplied && i.least < i.most:
		p.dropTerms(i.terms)
	}
	p.takeKeys(p.readsLeft)
	var op plan.TimedJoin
	for _, side := range bothSides {
		if op.Until[side] = (&graph.Deadline{After: reaches[side] + 1 - i.times[side].ahead}); !i.byArrival() {
			op.Until[side].From = i.times[side].value
			p.keepTimes(side, i.times[side].column, reaches[side])
		}
	}
	if isLoose || !p.isInner() {
		return p.timed(&op)
	}
	return p.rings(waits)
}

// compareArrivals is for an interval that leaves out rows which arrive together.
func (p *joinPlan) compareArrivals(i *interval) {
	var arrivals [2]expr.Expr
	for _, side := range bothSides {
		arrivals[side] = p.safe(side, streamTime(0, boundType), "arrival")
	}
	p.terms = append(p.terms, exprs.Call(expr.Between, types.Boolean, arrivals[expr.Right], plus(arrivals[expr.Left], i.least), plus(arrivals[expr.Left], i.most)))
}

// rings builds the join of CQL's sliding windows, in which the rows of each side wait so long after they have come.
func (p *joinPlan) rings(waits [2]int64) *plan.Node {
	var inputs []*plan.Node
	for _, side := range bothSides {
		held := &plan.Retain{Retention: graph.Retention{Kind: graph.SlidingTime, Size: max(waits[side], 0) + 1}}
		inputs = append(inputs, p.input(side).Under(held, p.binder.role("join"), p.binder.place(p.at)))
	}
	var ties []expr.Expr
	for i, key := range p.Keys[expr.Left] {
		ties = append(ties, exprs.Call(expr.Equal, types.Boolean, key, p.Keys[expr.Right][i]))
	}
	sides := [2]plan.Side{{Triggers: true}, {Triggers: true}}
	return p.node(&plan.Join{Sides: sides, Handover: plan.PerPair, Condition: exprs.Logic(expr.And, append(ties, p.terms...)...)}, inputs...)
}

func (p *joinPlan) timed(op *plan.TimedJoin) *plan.Node {
	left, right := p.input(expr.Left), p.input(expr.Right)
	op.Matching = p.matching()
	return p.node(op, left, right)
}

// withoutBound keeps rows for ever, or for the time to live that the script gives them.
func (p *joinPlan) withoutBound() *plan.Node {
	p.takeKeys(p.readsLeft)
	var lives [2]int64
	isEndless := false
	for _, side := range bothSides {
		lives[side] = p.binder.bound(p.inputs[side], p.binder.lifeOf(p.sides[side]), p.at, "")
		isEndless = isEndless || lives[side] == 0 && grows(p.inputs[side])
	}
	if isEndless && !p.binder.isBatch() && !p.binder.growing[p.at.Place()] {
		p.binder.growing[p.at.Place()] = true
		p.binder.Warnf(p.at.Place(), "this join has no bound in time, so it keeps its rows for ever").
			Hintf("bound it in time, as with b.ts BETWEEN a.ts AND a.ts + INTERVAL '1' HOUR, or SET '%s'", stateTTL)
	}
	if p.Outer != [2]bool{} || slices.ContainsFunc(p.inputs[:], updates) {
		return p.updatingJoin(lives)
	}
	op := plan.TimedJoin{TakesLate: true}
	for side, life := range lives {
		if life > 0 {
			op.Until[side] = &graph.Deadline{After: life}
		}
	}
	return p.timed(&op)
}

func (p *joinPlan) updatingJoin(lives [2]int64) *plan.Node {
	op, what := &plan.UpdatingJoin{Mark: p.mark, Life: lives}, "the outer join"
	if _, isWritten := p.at.(*ast.SQLJoin); !isWritten {
		what = "the sub-query"
	}
	if s, isSetOperation := p.at.(*ast.SetOperation); isSetOperation {
		what = s.Operator.Text
	}
	var inputs []*plan.Node
	for _, side := range bothSides {
		p.computeKeys(side)
		inputs = append(inputs, p.inputs[side].Under(p.added[side].Project(), p.binder.role("kept"), p.binder.place(p.at)))
		op.Retracted[side] = updates(inputs[side])
	}
	op.Matching = p.matching()
	return p.above.filter(p.binder, p.binder.updating(op, "join", what, p.at, inputs...))
}
