package main

import (
	"cmp"
	"slices"

	"github.com/cqlgen/cqlgen/bench/internal/result"
)

// A trial is one workload on one input, which its engines take turns to run.
type trial struct {
	input    result.Input
	workload string
	runs     runs
}

// runs says how often each engine runs. In a suite, 0 means only if -engines names it.
type runs map[result.Engine]int

type suite struct {
	name   string
	trials []trial
}

// Each run on Storm spends seconds starting, so it is repeated only where a headline target rests on it.
func suites() []suite {
	const (
		golang, storm, storm3 = result.Go, result.Storm, result.Storm3
		loop, esper, siddhi   = result.Loop, result.Esper, result.Siddhi
		flink, hand           = result.Flink, result.HandStorm
		go1, duckdb, wc       = result.Go1, result.DuckDB, result.LineCount
	)
	keys := func(stormRuns int, workloads ...string) []trial {
		return each(result.ManyKeys,
			runs{loop: 1, golang: 1, storm: stormRuns, storm3: 0, duckdb: 0, esper: 0, siddhi: 0, flink: 0, hand: 0}, workloads...)
	}
	generated := runs{golang: 3, storm: 1, storm3: 0}
	scaled := runs{golang: 3, storm: 3, result.Storm2: 3, result.Storm4: 3, result.Storm8: 3, result.Storm8Split: 3}
	goAlone := runs{golang: 3, storm: 0, storm3: 0}
	billing := trial{result.Usual, result.Billing, generated} // what the variants are compared with
	return []suite{
		{"main", slices.Concat(
			each(result.Usual, runs{loop: 3, golang: 3, go1: 3, storm: 3, storm3: 3, duckdb: 3, esper: 3, siddhi: 1, flink: 1, hand: 3, wc: 3},
				result.Filter, result.Billing),
			each(result.Usual, runs{loop: 3, golang: 3, go1: 3, storm: 1, storm3: 1, duckdb: 3, esper: 3, siddhi: 1, flink: 1},
				result.Count, result.Join, result.Rolling, result.Pattern))},
		{"keys", slices.Concat(
			keys(0, result.Filter, result.Count, result.Rolling, result.Pattern), keys(1, result.Join),
			[]trial{billing, {result.ManyKeys, result.Billing, runs{loop: 3, golang: 3, storm: 1, storm3: 0, duckdb: 0, esper: 0, siddhi: 0, flink: 0, hand: 0}}},
			each(result.ManyKeys, runs{loop: 1, golang: 3, storm: 0, storm3: 0, esper: 1, siddhi: 0, flink: 0}, result.Waiting))},
		{"json", []trial{billing, {result.JSON, result.Billing, runs{golang: 3, storm: 1, storm3: 0, duckdb: 3}}}},
		{"order", []trial{
			billing, {result.Undeclared, result.Billing, generated}, {result.JSON, result.Billing, generated},
			{result.UndeclaredJSON, result.Billing, generated}, {result.NewestFirst, result.Billing, generated},
		}},
		{"windows", slices.Concat(
			each(result.Usual, generated, result.Billing, result.TimeWindow),
			each(result.FewKeys, generated, result.ShortWindow, result.LongWindow, result.OverlapWindow))},
		{"memory", slices.Concat(
			each(result.Usual, goAlone, result.Filter, result.Count),
			each(result.Tenth, goAlone, result.Filter, result.Count),
			each(result.Usual, generated, result.Billing, result.Join),
			each(result.Tenth, generated, result.Billing, result.Join))},
		{"compiler", each(result.Program, runs{golang: 3, storm: 3}, result.UsualProgram, result.LargeProgram)},
		{"checkpoints", []trial{
			{result.PairedLong, result.Count, runs{golang: 3, result.GoSaving: 3}},
			{result.Paired, result.Count, runs{storm: 3, result.StormSaving: 3}},
			{result.Paired, result.Billing, runs{golang: 3, result.GoSaving: 3, storm: 1, result.StormSaving: 1}},
		}},
		{"nexmark", each(result.Nexmark, runs{golang: 3, storm: 1, flink: 1}, result.NexmarkQueries()...)},
		// These come last, so that the broker disturbs nothing else.
		{"scale", slices.Concat(
			each(result.SplitFiles, runs{golang: 3, result.Storm8: 3, result.Storm8Split: 3},
				result.Filter, result.Count, result.Join, result.Rolling, result.Pattern),
			each(result.SplitFiles, scaled, result.Billing), each(result.SplitTopic, scaled, result.Billing))},
		{"kafka", []trial{billing, {result.Kafka, result.Billing, runs{golang: 3, result.Consumer: 3, storm: 1, storm3: 0}}}},
	}
}

func each(input result.Input, r runs, workloads ...string) []trial {
	var trials []trial
	for _, workload := range workloads {
		trials = append(trials, trial{input, workload, r})
	}
	return trials
}

func supports(engine result.Engine, workload string) bool {
	switch engine {
	case result.Flink:
		return workload != result.Count // Flink SQL has no window that counts events.
	case result.DuckDB:
		return workload != result.Pattern && workload != result.Waiting
	case result.LineCount:
		return workload == result.Filter
	case result.HandStorm:
		return workload == result.Filter || workload == result.Billing
	default:
		return true
	}
}

// A choice is what the flags ask for. An empty field asks for the default.
type choice struct {
	suites, workloads []string
	engines           []result.Engine
	runs              int
}

// plan lists the chosen trials. One that several suites share runs once.
func plan(c choice) []trial {
	var trials []trial
	for _, s := range suites() {
		for _, t := range s.trials {
			if t.runs = c.runsOf(t); !allows(c.suites, s.name) || !allows(c.workloads, t.workload) || len(t.runs) == 0 {
				continue
			}
			i := slices.IndexFunc(trials, func(u trial) bool { return u.input == t.input && u.workload == t.workload })
			if i < 0 {
				trials = append(trials, t)
				continue
			}
			for engine, n := range t.runs {
				trials[i].runs[engine] = max(trials[i].runs[engine], n)
			}
		}
	}
	return trials
}

func (c choice) runsOf(t trial) runs {
	chosen := runs{}
	for engine, n := range t.runs {
		if supports(engine, t.workload) && allows(c.engines, engine.Plain()) && (n > 0 || c.engines != nil) {
			chosen[engine] = cmp.Or(c.runs, n, 1)
		}
	}
	if len(chosen) > 0 && t.input != result.Program && t.input != result.Nexmark {
		// The loop gives the right rows, and where ratios are shown, their unit as well.
		chosen[result.Loop] = max(chosen[result.Loop], 1)
		if t.input == result.Usual && slices.Contains(result.Workloads, t.workload) {
			chosen[result.Loop] = cmp.Or(c.runs, 3)
		}
	}
	return chosen
}

func allows[T comparable](list []T, item T) bool { return list == nil || slices.Contains(list, item) }

// engines lists the trial's engines, with the loop first, since the others are checked against it.
func (t trial) engines() []result.Engine {
	var engines []result.Engine
	for _, engine := range slices.Concat([]result.Engine{result.Loop}, result.Engines, result.Scaled, []result.Engine{result.GoSaving, result.StormSaving}) {
		if t.runs[engine] > 0 && !slices.Contains(engines, engine) {
			engines = append(engines, engine)
		}
	}
	return engines
}

func suiteNames() []string {
	var names []string
	for _, s := range suites() {
		names = append(names, s.name)
	}
	return names
}

func workloadNames() []string {
	return slices.Concat(result.Workloads,
		[]string{result.Waiting, result.TimeWindow, result.ShortWindow, result.LongWindow, result.OverlapWindow}, result.NexmarkQueries())
}
