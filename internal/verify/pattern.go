package verify

import (
	"slices"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
)

func (v *verifier) pattern(op *graph.Pattern) {
	inputs := len(v.node.Inputs)
	if !v.require(inputs > 0 && (op.Instance == nil || len(op.Instance) == inputs) && (op.Shared == nil || len(op.Shared) == inputs),
		"its keys do not match its inputs") {
		return
	}
	v.schema(op.Slots)
	v.require(!slices.ContainsFunc(op.Slots.Columns, func(c graph.Column) bool { return c.Type.NotNull }), "a slot cannot be NULL")
	v.require(slices.ContainsFunc(op.Stages, func(s graph.Stage) bool { return s.Min > 0 }), "it matches without any event")
	for i, input := range v.node.Inputs {
		v.keys(op.SplitKeys(i), op.SplitKeys(0), visible{rows: [2]*graph.Schema{input.Schema}})
	}
	for i, stage := range op.Stages {
		v.require(len(stage.Steps) == 1 || len(stage.Steps) == 2 && stage.Min == 1 && stage.Max == 1, "a stage has the wrong steps")
		v.require(stage.Max == graph.Unlimited || stage.Max >= max(stage.Min, 1), "a stage has a bad count")
		v.require(max(stage.Rearm, stage.OnFailure, stage.OnExpiry) <= i, "a stage re-arms a later one")
		if stage.Rearm != graph.NoStage && stage.Rearm <= i {
			v.require(slices.ContainsFunc(op.Stages[stage.Rearm:i+1], func(s graph.Stage) bool { return s.Min > 0 }), "it re-arms without end")
		}
		for _, step := range stage.Steps {
			if v.require(step.Input < inputs, "a step has no input") {
				v.step(step, stage, op.Slots)
			}
		}
	}
	v.items(op.Items, visible{rows: [2]*graph.Schema{nil, op.Slots}, group: &graph.Aggregate{Keys: op.InstanceKeys(0)}})
}

func (v *verifier) step(step graph.Step, stage graph.Stage, slots *graph.Schema) {
	event := v.node.Inputs[step.Input].Schema
	both := visible{rows: [2]*graph.Schema{event, slots}}
	v.keys(step.EventKeys, step.MatchKeys, visible{rows: [2]*graph.Schema{event}})
	v.keys(step.MatchKeys, step.EventKeys, visible{rows: [2]*graph.Schema{nil, slots}})
	if step.Guard != nil {
		v.condition(step.Guard, visible{rows: [2]*graph.Schema{event}})
		v.require(!expr.CanOverflow(step.Guard), "a guard can overflow")
	}
	if step.Condition != nil {
		v.condition(step.Condition, both)
	}
	v.require(step.Absence == graph.Present || step.For > 0 || len(stage.Steps) == 2 && !stage.Either, "an absence never ends")
	for _, c := range step.Captures {
		v.expression(c.Value, both)
		v.require(stage.FirstSlot <= c.Slot && c.Slot < len(slots.Columns) && slots.Columns[c.Slot].Type.Kind == c.Value.Type().Kind,
			"a capture does not fit its slot")
	}
}
