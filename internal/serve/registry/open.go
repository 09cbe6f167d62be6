package registry

import (
	"encoding/json"

	"github.com/cqlgen/cqlgen/internal/serve/rule"
	"github.com/cqlgen/cqlgen/internal/serve/worker"
)

// Open starts the rules that a state file held, and does not wait for them. One that cannot start is
// logged, and stays in the file until a client replaces or removes it.
func Open(env *worker.Environment, stateFile string, saved []json.RawMessage) *Registry {
	r := &Registry{env: env, stateFile: stateFile, leaving: map[string]*worker.Worker{}}
	set := r.read(saved)
	var rules []rule.Rule
	for _, e := range set.sorted() {
		rules = append(rules, e.rule)
	}
	env.Sweep(rules)
	for _, e := range set.sorted() {
		r.resume(e)
	}
	r.current.Store(set)
	return r
}

func (r *Registry) read(saved []json.RawMessage) *ruleSet {
	set := &ruleSet{byID: map[string]*entry{}}
	for i, text := range saved {
		parsed, err := rule.Parse(text)
		e, twin := &entry{rule: parsed, text: text, problem: err}, set.byID[parsed.ID]
		switch {
		case parsed.ID == "":
			r.env.Log.Printf("warning: rule %d of %s does not run, and stays in the file: %v", i+1, r.stateFile, err)
			set.nameless = append(set.nameless, text)
			continue
		case twin != nil:
			if err != nil || twin.problem == nil && parsed.Version <= twin.rule.Version {
				e = twin
			}
			r.env.Log.Printf("warning: rule %q is in %s twice; version %d is used, and the next change erases the other", parsed.ID, r.stateFile, e.rule.Version)
		}
		set.byID[parsed.ID] = e
	}
	return set
}

func (r *Registry) resume(e *entry) {
	var compiled *rule.Compiled
	if e.problem == nil {
		compiled, e.problem = rule.Compile(e.rule, r.env.Config)
	}
	if e.problem != nil {
		r.env.Log.Printf("warning: rule %q does not run, and stays in %s until it is replaced or removed: %v", e.rule.ID, r.stateFile, e.problem)
		return
	}
	e.text, e.worker = encode(e.rule), worker.Resume(r.env, compiled)
}
