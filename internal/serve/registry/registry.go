// Package registry holds the server's rules, and changes them atomically.
package registry

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/cqlgen/cqlgen/internal/serve/rule"
	"github.com/cqlgen/cqlgen/internal/serve/worker"
)

// The errors that are neither the fault of a rule nor of the server.
var (
	ErrNotFound = errors.New("there is no rule")
	ErrClosed   = errors.New("the server is stopping")
)

// Registry is safe for any number of goroutines. Nothing that reads it waits for a change.
type Registry struct {
	env *worker.Environment
	// stateFile is empty if rules are not kept.
	stateFile string
	current   atomic.Pointer[ruleSet]

	// changing is held from the last check of a change until it is in place, and never during a build.
	changing sync.Mutex
	// leaving has the workers of removed rules, until they are done.
	leaving map[string]*worker.Worker
	closed  bool
}

// ruleSet never changes once it is current.
type ruleSet struct {
	byID map[string]*entry
	// nameless are the items of the state file that have no id of their own.
	nameless []json.RawMessage
}

// entry is a rule with a worker, or one from the state file with a problem.
type entry struct {
	rule rule.Rule
	// text is what the state file holds.
	text    json.RawMessage
	worker  *worker.Worker
	problem error
}

// Detail is a rule, and how it is doing.
type Detail struct {
	rule.Rule
	worker.Status
}

func (s *ruleSet) clone() *ruleSet { return &ruleSet{maps.Clone(s.byID), s.nameless} }

func (s *ruleSet) sorted() []*entry {
	return slices.SortedFunc(maps.Values(s.byID), func(a, b *entry) int { return cmp.Compare(a.rule.ID, b.rule.ID) })
}

// admits reports whether a rule is new, or newer than the one that runs.
func (s *ruleSet) admits(r rule.Rule) bool {
	old := s.byID[r.ID]
	return old == nil || old.problem != nil || r.Version > old.rule.Version
}

func (e *entry) detail() Detail {
	if e.problem != nil {
		return Detail{e.rule, worker.Status{Phase: worker.Failed, Error: e.problem.Error()}}
	}
	return Detail{e.rule, e.worker.Status()}
}

// List returns all rules in the order of their ids, those that have failed too.
func (r *Registry) List() (details []Detail) {
	for _, e := range r.current.Load().sorted() {
		details = append(details, e.detail())
	}
	return details
}

// Get returns one rule.
func (r *Registry) Get(id string) (Detail, error) {
	e := r.current.Load().byID[id]
	if e == nil {
		return Detail{}, notFound(id)
	}
	return e.detail(), nil
}

func notFound(id string) error { return fmt.Errorf("%w with the id %q", ErrNotFound, id) }

// Publish gives events to every rule that reads their stream.
func (r *Registry) Publish(stream string, events [][]byte) {
	for id, e := range r.current.Load().byID {
		// A worker is stopped only after its successor has become current.
		for e != nil && e.worker != nil && !e.worker.Offer(stream, events) {
			e = r.current.Load().byID[id]
		}
	}
}

// Close stops all rules, and waits until their processes have ended. They keep their state.
func (r *Registry) Close() {
	r.changing.Lock()
	r.closed = true
	workers := slices.Collect(maps.Values(r.leaving))
	for _, e := range r.current.Swap(&ruleSet{}).byID {
		if e.worker != nil {
			e.worker.Stop(worker.Suspended)
			workers = append(workers, e.worker)
		}
	}
	r.changing.Unlock()
	for _, w := range workers {
		<-w.Done()
	}
}
