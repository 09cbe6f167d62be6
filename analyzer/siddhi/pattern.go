package siddhi

import (
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/internal/bind"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/plan"
)

// maxSteps keeps the code of one pattern within what a Java method can hold.
const maxSteps = 100

// pattern is a pattern or a sequence while it is being checked.
type pattern struct {
	query *query
	// steps are in the order written.
	steps []*step
	// everys has the syntax of each of the match's.
	everys []*ast.Every
}

type step struct {
	plan.Step
	syntax *ast.Step
	// event has the columns of the event that arrives.
	event *bind.Binding
	stage int
}

func (q *query) checkPattern(syntax *ast.Pattern) matchScope {
	q.match = &plan.Match{IsSequence: syntax.IsSequence}
	p := &pattern{query: q}
	if q.partition != nil {
		q.match.Key = q.Plan.NewVariable(q.partition.key.Name, q.partition.key.Type)
	}
	all := ast.Steps(syntax.Body)
	if len(all) > maxSteps {
		q.Errorf(all[maxSteps].Span, "a pattern has at most %d steps", maxSteps).
			Hintf("give a repeated step a count, or match a part in an earlier query")
		q.lostInput = true
		p.steps = []*step{{syntax: all[0], event: &bind.Binding{Row: &bind.Row{Partial: true}}}}
		return &stepScope{pattern: p}
	}
	p.bound(syntax.Within)
	p.part(syntax.Body, len(all))
	if len(p.query.match.Stages) > 0 && p.isOptional(0, len(p.query.match.Stages)-1) {
		q.Errorf(syntax.Span, "this matches without any event, since each step's count may be 0").Hintf("give a step a minimum of 1")
	}
	p.checkEverys()
	for _, s := range p.steps {
		s.Filter = q.filters(&stepScope{p, s}, s.syntax.Filters)
	}
	return &stepScope{pattern: p}
}

// part adds the stages of a part of a pattern that has so many steps in all.
func (p *pattern) part(syntax ast.PatternPart, steps int) {
	switch part := syntax.(type) {
	case *ast.Step:
		p.single(part)
	case *ast.StepPair:
		p.pair(part)
	case *ast.Chain:
		for _, inner := range part.Parts {
			p.part(inner, steps)
		}
	case *ast.Every:
		first := len(p.query.match.Stages)
		p.part(part.Body, steps)
		p.query.match.Everys = append(p.query.match.Everys, plan.Every{First: first, Last: len(p.query.match.Stages) - 1})
		p.everys = append(p.everys, part)
	case *ast.Bounded:
		if len(ast.Steps(part)) < steps {
			p.query.Errorf(part.Within.Span, "within is not supported on a part of a pattern").
				Hintf("write it once, after the last step; it then covers the whole match")
		}
		p.bound(part.Within)
		p.part(part.Body, steps)
	}
}

// bound lets a match that spans exactly the limit survive.
func (p *pattern) bound(within *ast.Duration) {
	if within == nil {
		return
	}
	if lifetime := p.length(within) + 1; p.query.match.Lifetime == 0 || lifetime < p.query.match.Lifetime {
		p.query.match.Lifetime = lifetime
	}
}

func (p *pattern) length(d *ast.Duration) int64 {
	if d.Milliseconds >= graph.MaxDuration {
		p.query.Errorf(d.Span, "this time is too long").Hintf("it must be less than %d milliseconds", int64(graph.MaxDuration))
		return 1
	}
	return d.Milliseconds
}

func (p *pattern) single(syntax *ast.Step) {
	stage := plan.Stage{Steps: []*plan.Step{p.step(syntax)}, Min: 1, Max: 1}
	switch count := syntax.Count; {
	case syntax.Absent && syntax.For == nil:
		p.endlessAbsence(syntax)
	case count == nil || syntax.Absent:
	case count.Max == ast.Unbounded:
		stage.Min, stage.Max = count.Min, graph.Unlimited
	case count.Max == 0:
		p.query.Errorf(count.Span, "a step with a maximum of 0 takes no event").Hintf("to forbid an event, write not %s for a time", syntax.Stream.Text)
	case count.Min > count.Max:
		p.query.Errorf(count.Span, "the minimum %d is above the maximum %d", count.Min, count.Max).Hintf("write <%d:%d>", count.Max, count.Min)
	default:
		stage.Min, stage.Max = count.Min, count.Max
	}
	p.query.match.Stages = append(p.query.match.Stages, stage)
}

func (p *pattern) pair(syntax *ast.StepPair) {
	stage := plan.Stage{Either: syntax.Op == expr.Or, Min: 1, Max: 1}
	for _, side := range []*ast.Step{syntax.Left, syntax.Right} {
		stage.Steps = append(stage.Steps, p.step(side))
		if side.Count != nil && !side.Absent {
			p.query.Errorf(side.Count.Span, "a step that is joined by and or or cannot have a count").
				Hintf("match the counted step in an earlier query, and use that query's stream here")
		}
		if side.Absent && side.For == nil && (stage.Either || syntax.Left.Absent && syntax.Right.Absent) {
			p.endlessAbsence(side)
		}
	}
	if syntax.Right.Absent && !syntax.Left.Absent {
		slices.Reverse(stage.Steps)
	}
	p.query.match.Stages = append(p.query.match.Stages, stage)
}

func (p *pattern) endlessAbsence(syntax *ast.Step) {
	p.query.Errorf(syntax.Span, "nothing ends this absence").
		Hintf("add a time, as in not %s for 5 sec, or join it by and to a step that awaits an event", syntax.Stream.Text)
}

func (p *pattern) step(syntax *ast.Step) *plan.Step {
	s := &step{syntax: syntax, stage: len(p.query.match.Stages)}
	in := p.query.input(syntax.Stream)
	if s.Input = slices.IndexFunc(p.query.inputs, func(known input) bool { return known.stream == in.stream }); s.Input < 0 {
		s.Input, p.query.inputs = len(p.query.inputs), append(p.query.inputs, in)
	}
	s.event = &bind.Binding{Row: in.stream.row, First: p.query.inputs[s.Input].first}
	if s.Absent = syntax.Absent; s.Absent {
		p.checkAbsence(s)
	}
	if name := syntax.Name; name != nil {
		if p.named(name.Text) != nil {
			p.query.Warnf(name.Span, "two steps are named %s, so the name means the first", name.Text).Hintf("give each step a name of its own")
		}
		s.Name = name.Text
	}
	p.steps = append(p.steps, s)
	return &s.Step
}

func (p *pattern) checkAbsence(s *step) {
	if s.syntax.Name != nil {
		p.query.Errorf(s.syntax.Name.Span, "an absence has no event to name").Hintf("remove %s=", s.syntax.Name.Text)
	}
	if s.syntax.Count != nil {
		p.query.Errorf(s.syntax.Count.Span, "an absence cannot have a count").Hintf("remove the count")
	}
	if s.syntax.For != nil {
		if s.For = p.length(s.syntax.For); s.For == 0 {
			p.query.Errorf(s.syntax.For.Span, "an absence must last for some time").Hintf("the least is 1 millisec")
		}
	}
}

func (p *pattern) named(name string) *step {
	if i := slices.IndexFunc(p.steps, func(s *step) bool { return s.Name == name }); i >= 0 {
		return p.steps[i]
	}
	return nil
}

func (p *pattern) isOptional(first, last int) bool {
	return !slices.ContainsFunc(p.query.match.Stages[first:last+1], func(s plan.Stage) bool { return s.Min > 0 })
}

func (p *pattern) checkEverys() {
	everys, last := p.query.match.Everys, len(p.query.match.Stages)-1
	for i, every := range everys {
		switch at := p.everys[i].Span; {
		case p.query.match.IsSequence && every.Last > 0:
			p.query.Errorf(at, "in a sequence, every can only stand on the first step").Hintf("write every A, B: it tries again at each event")
		case i+1 < len(everys) && everys[i+1].Last == every.Last && everys[i+1].First < every.First:
			p.query.Warnf(at, "this every has no effect, since it ends where the every around it ends").Hintf("remove one of the two")
		case every.First > 0 && p.isOptional(every.First, last):
			p.query.Warnf(at, "this every has no effect, since a match is complete before it takes an event").Hintf("give its step a minimum of 1")
		}
	}
}
