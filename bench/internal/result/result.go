// Package result holds measurements, saves and merges them, and judges them by the targets.
package result

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// An Engine is a way to run a workload. Its value is its name on the command line.
type Engine string

// The engines.
const (
	Go        Engine = "go"
	Go1       Engine = "go1"
	Storm     Engine = "storm"
	Storm3    Engine = "storm3"
	Loop      Engine = "loop"
	DuckDB    Engine = "duckdb"
	Esper     Engine = "esper"
	Siddhi    Engine = "siddhi"
	Flink     Engine = "flink"
	HandStorm Engine = "handstorm"

	// These run only in the suite on scaling out. The last has two workers.
	Storm2      Engine = "storm2"
	Storm4      Engine = "storm4"
	Storm8      Engine = "storm8"
	Storm8Split Engine = "storm8x2"

	// These two only read the calls, from a file and from a topic.
	LineCount Engine = "wc"
	Consumer  Engine = "consumer"

	// These two take a checkpoint every second, and run only beside the same program without.
	GoSaving    Engine = "go+state"
	StormSaving Engine = "storm+state"
)

// Engines lists the engines in the order of the tables.
var Engines = []Engine{Go, Go1, Storm, Storm3, Loop, DuckDB, Esper, Siddhi, Flink, HandStorm, LineCount, Consumer}

// Scaled lists the engines of the suite on scaling out, beside Go and Storm.
var Scaled = []Engine{Storm2, Storm4, Storm8, Storm8Split}

// A Layout is how a program is spread on Storm.
type Layout struct{ Parallelism, Workers int }

// Layout is zero unless the engine is a program that cqlgen wrote for Storm.
func (e Engine) Layout() Layout {
	return map[Engine]Layout{
		Storm: {1, 1}, Storm3: {3, 2}, Storm2: {2, 1}, Storm4: {4, 1}, Storm8: {8, 1}, Storm8Split: {8, 2},
	}[e.Plain()]
}

// Title is the engine's name in tables and charts.
func (e Engine) Title() string {
	return map[Engine]string{
		Go: "cqlgen Go", Storm: "cqlgen Storm", Storm3: "cqlgen Storm, 3 on 2 workers", Loop: "Go loop by hand",
		Esper: "Esper", Siddhi: "Siddhi", Flink: "Flink SQL", HandStorm: "Storm by hand",
		Storm2: "cqlgen Storm, 2", Storm4: "cqlgen Storm, 4", Storm8: "cqlgen Storm, 8", Storm8Split: "cqlgen Storm, 8 on 2 workers",
		Go1: "cqlgen Go, parallelism 1", DuckDB: "DuckDB", LineCount: "wc -l", Consumer: "Consumer that counts",
		GoSaving: "cqlgen Go with checkpoints", StormSaving: "cqlgen Storm with checkpoints",
	}[e]
}

// Generated reports whether the engine is a program that cqlgen wrote.
func (e Engine) Generated() bool { return e.IsGo() || e.Layout() != Layout{} }

// IsGo reports whether the engine is a program that cqlgen wrote in Go.
func (e Engine) IsGo() bool { return e.Plain() == Go || e == Go1 }

// OnlyReads reports whether the engine writes no rows.
func (e Engine) OnlyReads() bool { return e == LineCount || e == Consumer }

// Plain is the same engine without checkpoints.
func (e Engine) Plain() Engine { return Engine(strings.TrimSuffix(string(e), "+state")) }

// The workloads. Each is the name of a query in bench/queries.
const (
	Filter  = "filter"
	Billing = "billing"
	Count   = "count"
	Join    = "join"
	Rolling = "rolling"
	Pattern = "pattern"

	// Waiting is the pattern with bounds that leave 100,000 matches waiting among a million keys.
	Waiting = "waiting"

	ShortWindow   = "short"
	LongWindow    = "long"
	OverlapWindow = "overlap"
	TimeWindow    = "timewindow"
)

// Workloads lists those that the peers run too.
var Workloads = []string{Filter, Billing, Count, Join, Rolling, Pattern}

// The sizes of the compiler's programs, which stand in the place of a workload.
const (
	UsualProgram = "50"
	LargeProgram = "500"
)

// An Input is the data that a workload runs on.
type Input string

// The inputs.
const (
	Usual    Input = "csv"
	ManyKeys Input = "many-keys"
	FewKeys  Input = "few-keys"
	Tenth    Input = "tenth"
	JSON     Input = "json"
	Kafka    Input = "kafka"
	Program  Input = "program" // for the compiler itself; the engine names its target

	// These have the usual calls, dealt in turn to Partitions files or Kafka partitions.
	SplitFiles Input = "split-files"
	SplitTopic Input = "split-topic"

	// With these the query declares no lateness, so the file's order is checked, and the last is sorted.
	Undeclared     Input = "undeclared"
	UndeclaredJSON Input = "undeclared-json"
	NewestFirst    Input = "newest-first"

	// Nexmark's events are a part of the usual rows in number, and its workloads are NexmarkQueries.
	Nexmark Input = "nexmark"

	// Checkpoints are measured on inputs of their own, so that no other suite replaces one of a pair.
	// They have three million callers. A count on Go needs LongFactor times the rows to last several seconds.
	Paired     Input = "paired"
	PairedLong Input = "paired-long"
)

// Keys is the number of callers.
func (i Input) Keys() int {
	return cmp.Or(map[Input]int{FewKeys: 10, ManyKeys: 1_000_000, Paired: 3_000_000, PairedLong: 3_000_000}[i], 10_000)
}

// Partitions is how many SplitFiles and SplitTopic have.
const Partitions = 8

// IsTopic reports whether the input is read from Kafka.
func (i Input) IsTopic() bool { return i == Kafka || i == SplitTopic }

// IsSplit reports whether the input is one of the suite on scaling out.
func (i Input) IsSplit() bool { return i == SplitFiles || i == SplitTopic }

// LongFactor is how many times the usual rows PairedLong has.
const LongFactor = 4

// A Key says what was measured.
type Key struct {
	Input    Input  `json:"input"`
	Workload string `json:"workload"`
	Engine   Engine `json:"engine"`
}

// A Measurement is the runs of one engine on one workload and input.
type Measurement struct {
	Key
	Seconds   []float64 `json:"seconds"`           // of the whole process, less any start-up that it reports
	PeakBytes []float64 `json:"peakBytes"`         // resident
	Startup   float64   `json:"startup"`           // seconds on ten rows
	Unit      float64   `json:"unit"`              // the loop's Net in the same session, which a merge keeps
	RowsOut   int       `json:"rowsOut"`           // for Nexmark, in the table that was checked
	Problem   string    `json:"problem,omitempty"` // why it does not count

	SerialShares []float64 `json:"serialShares,omitempty"` // of the processor time of each run on Go

	Savings []Saving `json:"savings,omitempty"` // of each run with checkpoints

	Loads []Threads `json:"loads,omitempty"` // of each run on Storm with a split input
}

// Figures that are not known are NaN, and so is whatever is computed from them.
var unknown = math.NaN()

// Known reports whether a figure could be computed.
func Known(figure float64) bool { return !math.IsNaN(figure) }

// Net is the median time less start-up. It is unknown if start-up's own scatter could explain it.
func (m Measurement) Net() float64 {
	net := Median(m.Seconds) - m.Startup
	if m.Problem != "" || net <= m.Startup/20 {
		return unknown
	}
	return net
}

// Whole is the median time with start-up.
func (m Measurement) Whole() float64 {
	if m.Problem != "" {
		return unknown
	}
	return Median(m.Seconds)
}

// Loops is Net as a multiple of the loop's.
func (m Measurement) Loops() float64 {
	if m.Unit == 0 {
		return unknown
	}
	return m.Net() / m.Unit
}

// Peak is the median of the runs' peak memory, in bytes.
func (m Measurement) Peak() float64 {
	if m.Problem != "" {
		return unknown
	}
	return Median(m.PeakBytes)
}

// Median is the middle value, or the mean of the middle two.
func Median(values []float64) float64 {
	if len(values) == 0 {
		return unknown
	}
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
