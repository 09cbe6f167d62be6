package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"maps"
	"slices"

	"github.com/cqlgen/cqlgen/bench/internal/result"
	"github.com/cqlgen/cqlgen/bench/internal/rows"
)

// runTrial has the engines take turns, so that a slow spell of the machine falls on all alike.
// An engine that fails is recorded as such, and the others go on.
func (s *session) runTrial(ctx context.Context, t trial) ([]result.Measurement, error) {
	in, err := s.inputs(ctx, t, s.rows)
	if err != nil {
		return nil, err
	}
	var measurements []result.Measurement
	for _, engine := range t.engines() {
		key := result.Key{Input: t.input, Workload: t.workload, Engine: engine}
		measurements = append(measurements, result.Measurement{Key: key, RowsOut: s.tables[key].rows, Problem: s.tables[key].problem})
	}
	var judge referee
	for turn := range slices.Max(slices.Collect(maps.Values(t.runs))) {
		for i := range measurements {
			m := &measurements[i]
			if turn >= t.runs[m.Engine] || m.Problem != "" {
				continue
			}
			switch err := s.takeTurn(ctx, t, in, m, &judge); {
			case ctx.Err() != nil:
				return nil, errors.New("interrupted")
			case err != nil && m.Engine == result.Loop:
				return nil, fmt.Errorf("the loop failed on %s: %w", t.workload, err)
			case err != nil:
				m.Problem = err.Error()
				log.Printf("%-10s %-10s %-10s failed: %v", t.input, t.workload, m.Engine, err)
			}
		}
	}
	if loop := measurements[0]; loop.Engine == result.Loop && result.Known(loop.Net()) {
		for i := range measurements {
			measurements[i].Unit = loop.Net()
		}
	}
	return measurements, nil
}

func (s *session) takeTurn(ctx context.Context, t trial, in inputs, m *result.Measurement, judge *referee) (err error) {
	if m.Startup, err = s.startup(ctx, t, m.Engine.Plain(), len(m.Seconds)+1); err != nil {
		return err
	}
	o, err := s.runOnce(ctx, m.Engine, t.workload, in)
	if err != nil {
		return err
	}
	if err := judge.check(m.Engine, o.rows); err != nil {
		return err
	}
	log.Printf("%-10s %-10s %-10s %7.2f s %6.0f MB", t.input, t.workload, m.Engine, o.seconds-o.startup, o.peakBytes/1e6)
	m.Seconds = append(m.Seconds, o.seconds-o.startup)
	m.PeakBytes = append(m.PeakBytes, o.peakBytes)
	if t.input != result.Nexmark {
		m.RowsOut = o.rows.Count
	}
	if o.serialSeconds != nil {
		m.SerialShares = append(m.SerialShares, *o.serialSeconds/o.processorSeconds)
	}
	if o.saving != nil {
		m.Savings = append(m.Savings, *o.saving)
	}
	if o.load != nil {
		m.Loads = append(m.Loads, *o.load)
	}
	return nil
}

// A startupKey names runs that start alike. Storm's seconds of start-up go to the cluster, and
// DuckDB's to loading its library, whatever the query, so their workloads share their samples.
type startupKey struct {
	engine   result.Engine
	workload string
	kafka    bool
}

// startup returns the median time on ten rows, of at least so many samples.
func (s *session) startup(ctx context.Context, t trial, engine result.Engine, samples int) (float64, error) {
	if t.input == result.Program || t.input.IsSplit() {
		return 0, nil // The compiler is timed whole, and so is Go where Storm is measured by its threads.
	}
	if t.input == result.Nexmark && engine == result.Flink {
		return 0, nil // Each run reports its own.
	}
	key := startupKey{engine, t.workload, t.input == result.Kafka}
	if engine == result.Storm || engine == result.Storm3 || engine == result.HandStorm || engine == result.DuckDB {
		key.workload = ""
	}
	for len(s.startups[key]) < samples {
		in, err := s.inputs(ctx, t, startupRows)
		if err != nil {
			return 0, err
		}
		o, err := s.runOnce(ctx, engine, t.workload, in)
		if err != nil {
			return 0, err
		}
		s.startups[key] = append(s.startups[key], o.seconds)
	}
	return result.Median(s.startups[key]), nil
}

// A referee holds every engine to the rows of the loop, which runs first, and cqlgen's programs
// to one order as well.
type referee struct {
	loop      rows.Digest
	generated *rows.Digest
}

func (r *referee) check(engine result.Engine, got rows.Digest) error {
	if engine.OnlyReads() {
		return nil
	}
	if engine == result.Loop {
		r.loop = got
	}
	if err := got.Match(r.loop); err != nil || !engine.Generated() {
		return err
	}
	if r.generated == nil {
		r.generated = &got
	}
	if !got.SameOrder(*r.generated) {
		return errors.New("wrote the right rows, but in another order than cqlgen's first run")
	}
	return nil
}
