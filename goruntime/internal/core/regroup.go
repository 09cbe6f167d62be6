package core

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// Keying says where an operator's keys have the values by which events are dealt to lanes.
type Keying struct {
	// Parts counts those of a key, and Dealt has the positions of those values among them.
	Parts int
	Dealt []int
}

// keeps returns the test of whether a key belongs to one of so many lanes.
func (k *Keying) keeps(lane, lanes int) func(state.Key) bool {
	if k.Parts == 1 {
		return func(key state.Key) bool { return key.Share(lanes) == lane }
	}
	var keys operator.Keys
	parts := make([]state.Key, len(k.Dealt))
	return func(key state.Key) bool {
		if key.IsNull() {
			return lane == 0 // That of a join, which matches nothing.
		}
		for i, position := range k.Dealt {
			parts[i] = keys.Part(key, position).Copy()
		}
		if len(parts) == 1 {
			return parts[0].Share(lanes) == lane
		}
		return keys.Compose(parts...).Share(lanes) == lane
	}
}

// canRegroup reports whether the part's state can be restored into another number of lanes.
func (p *Part) canRegroup() bool {
	return !slices.ContainsFunc(p.program.Operators, func(o Operator) bool { return o.Clock == p.Clock && o.Keying == nil })
}

// Shares returns the states of those that have an operator's keys, and a text that tells how those are dealt.
func (p *Program) Shares(o *Operator) (shares []operator.State, layout string) {
	if o.Keying == nil || p.PartOf(o.Clock).Split != ByKey {
		return []operator.State{o.State}, ""
	}
	for _, l := range p.lanes.all {
		shares = append(shares, l.stateOf(o))
	}
	return shares, fmt.Sprint(o.Keying.Dealt)
}

// stateOf returns a copy's state for an operator of the original.
func (p *Program) stateOf(o *Operator) operator.State {
	return p.Operators[slices.IndexFunc(p.Operators, func(own Operator) bool { return own.ID == o.ID })].State
}

// Restore gives an operator what its shares have saved, however many they were. The clocks must have been set.
func (p *Program) Restore(o *Operator, saved []*state.Reader, savedLayout string) error {
	shares, layout := p.Shares(o)
	if len(shares) == len(saved) && layout == savedLayout {
		return eachShare(shares, func(i int) error { return restore(shares[i], saved[i]) })
	}
	for _, reader := range saved {
		var err error
		if len(shares) == 1 {
			err = restore(shares[0], reader)
		} else {
			err = p.regroup(o, reader, shares)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *Program) regroup(o *Operator, saved *state.Reader, shares []operator.State) error {
	scratch := p.newCopy()
	scratch.Parts[p.PartOf(o.Clock).index].Clock.Advance(o.Clock.Now())
	whole := scratch.stateOf(o)
	if err := restore(whole, saved); err != nil {
		return err
	}
	writers := make([]state.Writer, len(shares))
	for i := range writers {
		writers[i].Keeps = o.Keying.keeps(i, len(shares))
		whole.Save(&writers[i])
	}
	return eachShare(shares, func(i int) error { return restore(shares[i], state.NewReader(writers[i].Buffer)) })
}

func restore(s operator.State, saved *state.Reader) error {
	s.Restore(saved)
	return saved.End()
}

func eachShare(shares []operator.State, work func(int) error) error {
	failures := make([]error, len(shares))
	var workers sync.WaitGroup
	for i := range shares {
		workers.Go(func() { failures[i] = work(i) })
	}
	workers.Wait()
	return errors.Join(failures...)
}
