package explain

import (
	"fmt"
	"strings"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/types"
)

var sequences = map[graph.SequenceKind]string{
	graph.SequenceOnce:       "begun once",
	graph.SequenceWhenVacant: "begun whenever stage 1 is vacant",
	graph.SequenceAlways:     "begun at each event",
}

func (d *description) pattern(op *graph.Pattern) {
	d.prefixes[expr.Right] = "match."
	d.add("for each", d.list(op.InstanceKeys(0)...))
	d.add("split by", d.list(op.Shared...))
	d.add("sequence", sequences[op.Sequence])
	for i, stage := range op.Stages {
		d.add(fmt.Sprintf("stage %d", i+1), d.stage(stage))
	}
	if op.Lifetime > 0 {
		d.add("within", duration(op.Lifetime-1))
	}
	d.add("match", columns(op.Slots))
	d.items(op.Items)
}

func (d *description) stage(stage graph.Stage) string {
	text := d.step(stage.Steps[0])
	switch {
	case stage.Either:
		text += "; or " + d.step(stage.Steps[1])
	case len(stage.Steps) > 1:
		text += "; and " + d.step(stage.Steps[1])
	case stage.Max == graph.Unlimited:
		text += fmt.Sprintf("; %d or more times", stage.Min)
	case stage.Min != 1 || stage.Max != 1:
		text += fmt.Sprintf("; %d to %d times", stage.Min, stage.Max)
	}
	if stage.Rearm != graph.NoStage {
		text += fmt.Sprintf("; re-arms stage %d", stage.Rearm+1)
	}
	return text
}

func (d *description) step(step graph.Step) string {
	text := name(d.node.Inputs[step.Input].ID)
	if step.Absence != graph.Present {
		text = "no " + text
	} else if step.Name != "" {
		text = name(step.Name) + " = " + text
	}
	if step.For > 0 {
		text += " for " + duration(step.For)
	}
	var keys []string
	for i, key := range step.EventKeys {
		keys = append(keys, d.list(exprs.Call(expr.Equal, types.Boolean, key, step.MatchKeys[i])))
	}
	if len(keys) > 0 {
		text += " indexed by " + strings.Join(keys, ", ")
	}
	if filter := exprs.Logic(expr.And, step.Guard, step.Condition); filter != nil {
		text += " where " + d.list(filter)
	}
	return text
}
