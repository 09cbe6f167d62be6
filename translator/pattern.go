package translator

import (
	"slices"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/checked"
	"github.com/cqlgen/cqlgen/internal/exprs"
)

// pattern compiles a pattern to its automaton.
func (q siddhiQuery) pattern(p *checked.Pattern, inputs []feed, result projection, origin graph.Origin) feed {
	op := &graph.Pattern{Lifetime: p.Lifetime}
	slots := &slots{recalls: p.Recalls, names: names{}, places: map[recalled]int{}}
	for _, stage := range p.Stages {
		compiled := graph.Stage{
			Either: stage.Either, Min: stage.Min, Max: stage.Max, FirstSlot: len(slots.columns),
			Rearm: graph.NoStage, OnFailure: graph.NoStage, OnExpiry: graph.NoStage,
		}
		for _, step := range stage.Steps {
			captures := slots.add(step, inputs[step.Input].node.Schema.Columns)
			compiled.Steps = append(compiled.Steps, graph.Step{Name: step.Name, Input: step.Input, For: step.For, Captures: captures})
		}
		op.Stages = append(op.Stages, compiled)
	}
	op.Slots, op.Items = &graph.Schema{Columns: slots.columns}, exprs.RewriteAll(result.items, slots.place)
	linkStages(op, p)
	for i, stage := range p.Stages {
		for side, step := range stage.Steps {
			compiled := &op.Stages[i].Steps[side]
			compiled.Absence = absenceOf(op, i, step)
			splitFilter(compiled, exprs.Rewrite(step.Filter, slots.place))
		}
	}
	if q.Partition == nil {
		op.Shared = sharedColumns(op, len(inputs))
	} else if q.needsPartitionStart(op) {
		inputs = append(inputs, q.keys())
	}
	for _, input := range inputs {
		op.Instance = append(op.Instance, q.instance(input, expr.Left)...)
	}
	return q.node(op, q.schema(result.columns), "pattern", origin, inputs...)
}

// needsPartitionStart reports whether a leading absence must hear of keys that begin on streams that
// it does not read. It cannot hear of a stream that its own results lead to.
func (q siddhiQuery) needsPartitionStart(op *graph.Pattern) bool {
	isTimed := func(stage graph.Stage) bool { return stage.Steps[0].For > 0 }
	isUnread := func(route checked.Route) bool { return !slices.Contains(q.From, route.Stream) }
	isUnwritten := func(route checked.Route) bool { return q.carriers[route.Stream] == nil }
	return isTimed(op.Stages[firstRequired(op, 0)]) &&
		slices.ContainsFunc(q.Partition.Routes, isUnread) && !slices.ContainsFunc(q.Partition.Routes, isUnwritten)
}

// firstRequired returns the first stage from one on that is not optional, or NoStage.
func firstRequired(op *graph.Pattern, from int) int {
	if i := slices.IndexFunc(op.Stages[from:], func(s graph.Stage) bool { return s.Min > 0 }); i >= 0 {
		return from + i
	}
	return graph.NoStage
}

// linkStages says what each stage re-arms.
func linkStages(op *graph.Pattern, p *checked.Pattern) {
	op.Stages[firstRequired(op, 0)].StopsAtEnd = true
	if first := op.Stages[0]; p.IsSequence {
		switch {
		case len(p.Everys) == 0 || first.Steps[0].For > 0:
			op.Sequence = graph.SequenceOnce
		case first.Min == 0 || first.Max == 1:
			op.Sequence = graph.SequenceAlways
			return
		default:
			op.Sequence = graph.SequenceWhenVacant
			return
		}
	}
	everys := effectiveEverys(op, p.Everys)
	for i, every := range everys {
		op.Stages[every.Last].Rearm = every.First
		op.Stages[firstRequired(op, every.First)].StopsAtEnd = true
		// An inner every keeps one match for good, so those that have left it need not re-arm this one.
		last := every.Last
		for _, inner := range everys[:i] {
			if inner.First >= every.First {
				last = min(last, inner.Last)
			}
		}
		for at := every.First; at <= last; at++ {
			stage := &op.Stages[at]
			if stage.OnExpiry = every.First; stage.OnFailure == graph.NoStage {
				stage.OnFailure = every.First
			}
		}
	}
}

// effectiveEverys stretches an every that needs no event to the next stage that does. Of those that
// end together it keeps the widest. The result is in the order that they end.
func effectiveEverys(op *graph.Pattern, everys []checked.Every) []checked.Every {
	var effective []checked.Every
	for _, every := range everys {
		if required := firstRequired(op, every.First); required != graph.NoStage {
			effective = append(effective, checked.Every{First: every.First, Last: max(every.Last, required)})
		}
	}
	slices.SortFunc(effective, func(a, b checked.Every) int { return slices.Compare([]int{a.Last, a.First}, []int{b.Last, b.First}) })
	return slices.CompactFunc(effective, func(a, b checked.Every) bool { return a.Last == b.Last })
}

func absenceOf(op *graph.Pattern, at int, step *checked.Step) graph.Absence {
	switch stage := op.Stages[at]; {
	case !step.Absent:
		return graph.Present
	case at == 0 && step.For > 0 && (op.Sequence == graph.NoSequence || len(stage.Steps) > 1):
		return graph.Restarts
	case op.Sequence != graph.NoSequence:
		return graph.Fails
	case at == 0 && stage.Rearm == 0:
		return graph.Spoils
	case stage.Either:
		return graph.Withdraws
	default:
		return graph.Fails
	}
}
