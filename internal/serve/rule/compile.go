package rule

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/cqlgen/cqlgen/diag"
	"github.com/cqlgen/cqlgen/goruntime/host"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/frontend"
	"github.com/cqlgen/cqlgen/internal/serve/config"
)

// planFile is what messages call a plan. It is the same for all, so that equal plans share a build.
const planFile = "executionPlan"

// Compiled is a rule that can be built.
type Compiled struct {
	Rule
	Graph    *graph.Graph
	Warnings diag.List
	Inputs   []Input
	Outputs  []Output
}

// Input feeds the graph's source of that Name.
type Input struct {
	Name string
	From *config.Stream
}

// Output sends the graph's stream of that Name to a topic.
type Output struct {
	Name, Topic string
	// Keyed is set if the stream has host.KeyAttribute.
	Keyed bool
}

// Compile checks a rule against the configuration. Any number of goroutines may call it.
func Compile(r Rule, c *config.Config) (compiled *Compiled, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			compiled, err = nil, fmt.Errorf("the compiler failed on this rule, which is a bug in cqlgen: %v", cause)
		}
	}()
	inputs, err := resolveInputs(r, c)
	if err != nil {
		return nil, err
	}
	p := &plan{inputs: inputs}
	compiled = &Compiled{Rule: r}
	if compiled.Graph, compiled.Warnings = frontend.Compile(planFile, []byte(r.ExecutionPlan), p.analyze); compiled.Graph == nil {
		return nil, Invalidf("%s", strings.TrimSpace(compiled.Warnings.String()))
	}
	if err := compiled.connectInputs(inputs); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(r.Output)) {
		if err := checkTopic(r.Output[name], c); err != nil {
			return nil, err
		}
		if err := compiled.connectOutput(name, p.sameName); err != nil {
			return nil, err
		}
	}
	return compiled, nil
}

func (c *Compiled) connectInputs(inputs []*input) error {
	for _, source := range c.Graph.Sources() {
		at := slices.IndexFunc(inputs, func(in *input) bool { return in.rawName() == source.Stream })
		if at < 0 {
			return Invalidf("%s:%d: nothing feeds the stream %s; add its topic to the field input", planFile, source.Origin.Line, source.Stream)
		}
		c.Inputs = append(c.Inputs, Input{source.Stream, inputs[at].Stream})
	}
	return nil
}

func (c *Compiled) connectOutput(name string, sameName func(a, b string) bool) error {
	var known []string
	for _, n := range c.Graph.Streams() {
		if strings.HasPrefix(n.Stream, "#") {
			continue
		}
		if known = append(known, n.Stream); !sameName(n.Stream, name) {
			continue
		}
		if slices.ContainsFunc(c.Outputs, func(o Output) bool { return o.Name == n.Stream }) {
			return Invalidf("the field output names the stream %s twice", n.Stream)
		}
		keyed := slices.ContainsFunc(n.Schema.Columns, func(column graph.Column) bool { return column.Name == host.KeyAttribute })
		c.Outputs = append(c.Outputs, Output{n.Stream, c.Output[name], keyed})
		return nil
	}
	return Invalidf("the output stream %q is not in the plan, which has %s", name, enumerate(known))
}

func checkTopic(topic string, c *config.Config) error {
	if len(c.Brokers) > 0 && !config.IsTopic(topic) {
		return Invalidf("the output topic %q is not valid: %s", topic, config.TopicRule)
	}
	if topic == "" || len(topic) > maxName || strings.ContainsFunc(topic, unicode.IsControl) {
		return Invalidf("the output topic %q is not valid: it must have from 1 to %d bytes, and no control character", topic, maxName)
	}
	return nil
}

func enumerate(names []string) string {
	const most = 20
	if len(names) == 0 {
		return "none"
	}
	if len(names) > most {
		names = append(names[:most:most], "…")
	}
	return strings.Join(names, ", ")
}
