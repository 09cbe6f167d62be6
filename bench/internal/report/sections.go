// Package report renders results as Markdown tables and an SVG chart.
package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/bench/internal/result"
)

// A section is a table, and the targets that rest on it. Its name marks its place in a page.
type section struct {
	name, title string
	table       func(*result.Set) string // empty if the set has nothing for it
	targets     func(*result.Set) []result.Target
}

var sections = []section{
	{"machine", "Machine", machine, nil},
	{"speed", "Time as a multiple of the loop's, without start-up", speed, (*result.Set).SpeedTargets},
	{"footprint", "Peak memory and start-up", footprint, nil},
	{"serial", "The share of the work that stays serial", serial, (*result.Set).SerialTargets},
	{"threads", "The busiest thread, from eight files or partitions", threads, (*result.Set).ScaleTargets},
	{"clusters", "What the load on two workers predicts", clusters, nil},
	{"keys", "A million keys", manyKeys, (*result.Set).KeyTargets},
	{"formats", "Billing from JSON lines and Kafka", formats, (*result.Set).FormatTargets},
	{"order", "Billing with no declared lateness", order, nil},
	{"windows", "Windows", windows, (*result.Set).WindowTargets},
	{"memory", "Peak memory on a tenth of the rows and on all", memory, (*result.Set).MemoryTargets},
	{"compiler", "The compiler", compiler, nil},
	{"checkpoints", "Three million keys and a checkpoint every second", checkpoints, (*result.Set).CheckpointTargets},
	{"nexmark", "Nexmark", nexmark, nil},
}

func (s section) render(set *result.Set) string {
	body := s.table(set)
	if body == "" || s.targets == nil {
		return body
	}
	if judged := verdicts(s.targets(set)); judged != "" {
		body += "\n" + judged
	}
	return body
}

// Text returns every table that the set has figures for, and what went wrong.
func Text(set *result.Set) string {
	var text strings.Builder
	for _, s := range sections {
		if body := s.render(set); body != "" {
			fmt.Fprintf(&text, "## %s\n\n%s\n", s.title, body)
		}
	}
	for _, m := range set.Measurements {
		if m.Problem != "" {
			fmt.Fprintf(&text, "failed: %s, %s on %s: %s\n", m.Engine.Title(), m.Workload, m.Input, m.Problem)
		}
	}
	return text.String()
}

func machine(set *result.Set) string {
	if speed(set) == "" {
		return ""
	}
	return fmt.Sprintf("%s calls on %s.\n† marks a single run, and %s a time too short to tell from start-up.\n",
		Thousands(set.Rows), set.Machine, noFigure)
}

type column struct {
	title    string
	input    result.Input
	workload string
}

func workloadColumns(input result.Input) []column {
	var columns []column
	for _, workload := range result.Workloads {
		columns = append(columns, column{workload, input, workload})
	}
	return columns
}

// A grid is a table with a row for each engine.
type grid struct {
	set     *result.Set
	engines []result.Engine
	columns []column
}

// newGrid keeps the engines that were measured on the subject, and the columns of the subject
// and the context that those have figures for.
func newGrid(set *result.Set, engines []result.Engine, context, subject []column) grid {
	g := grid{set: set}
	for _, engine := range engines {
		if slices.ContainsFunc(subject, func(c column) bool { return g.find(c, engine).Taken() }) {
			g.engines = append(g.engines, engine)
		}
	}
	for _, c := range slices.Concat(context, subject) {
		if slices.ContainsFunc(g.engines, func(e result.Engine) bool { return g.find(c, e).Taken() }) {
			g.columns = append(g.columns, c)
		}
	}
	return g
}

func (g grid) find(c column, engine result.Engine) result.Measurement {
	return g.set.Find(c.input, c.workload, engine)
}

func (g grid) table(show view) table {
	t := table{{""}}
	for _, c := range g.columns {
		t[0] = append(t[0], c.title)
	}
	for _, engine := range g.engines {
		row := []string{engine.Title()}
		for _, c := range g.columns {
			row = append(row, show.cell(g.find(c, engine)))
		}
		t = append(t, row)
	}
	return t
}

// withRowsOut is the table and, below it, how many rows each column's query wrote.
func (g grid) withRowsOut(show view) string {
	if len(g.engines) == 0 {
		return ""
	}
	row := []string{"Rows written"}
	for _, c := range g.columns {
		row = append(row, Thousands(g.find(c, result.Loop).RowsOut))
	}
	return append(g.table(show), row).markdown()
}

var generated = []result.Engine{result.Go, result.Storm, result.Storm3}

func speed(set *result.Set) string {
	return newGrid(set, result.Engines, nil, workloadColumns(result.Usual)).withRowsOut(showLoops)
}

func footprint(set *result.Set) string {
	g := newGrid(set, result.Engines, nil, workloadColumns(result.Usual))
	t := g.table(showPeak)
	t[0] = append(t[0], "Start-up")
	for i, engine := range g.engines {
		var startups []float64
		for _, c := range g.columns {
			if m := g.find(c, engine); m.Taken() && m.Problem == "" {
				startups = append(startups, m.Startup)
			}
		}
		t[i+1] = append(t[i+1], figure(result.Median(startups), " s"))
	}
	return t.markdown()
}

func serial(set *result.Set) string {
	return newGrid(set, []result.Engine{result.Go}, nil, workloadColumns(result.Usual)).
		table(func(m result.Measurement) string { return figure(m.SerialShare(), "") }).markdown()
}

func manyKeys(set *result.Set) string {
	columns := append(workloadColumns(result.ManyKeys), column{result.Waiting, result.ManyKeys, result.Waiting})
	return newGrid(set, result.Engines, nil, columns).withRowsOut(showSecondsAndPeak)
}

func formats(set *result.Set) string {
	readers := slices.Concat(generated, []result.Engine{result.DuckDB, result.Consumer}) // The loop reads only CSV.
	return newGrid(set, readers, []column{{"CSV", result.Usual, result.Billing}}, []column{
		{"JSON lines", result.JSON, result.Billing},
		{"Kafka", result.Kafka, result.Billing},
	}).table(showSecondsAndPeak).markdown()
}

// order shows each time as a multiple of that with a lateness of 0, on a file that is in order.
func order(set *result.Set) string {
	return newGrid(set, generated, nil, []column{
		{"CSV in order", result.Undeclared, result.Billing},
		{"JSON lines in order", result.UndeclaredJSON, result.Billing},
		{"CSV, newest first", result.NewestFirst, result.Billing},
	}).table(func(m result.Measurement) string {
		declared := result.Usual
		if m.Input == result.UndeclaredJSON {
			declared = result.JSON
		}
		ratio := m.Net() / set.Find(declared, m.Workload, m.Engine).Net()
		if !result.Known(ratio) {
			return showSecondsAndPeak(m)
		}
		return fmt.Sprintf("%.2f times, %s", ratio, showPeak(m))
	}).markdown()
}

func windows(set *result.Set) string {
	return newGrid(set, generated, []column{{"billing", result.Usual, result.Billing}}, []column{
		{result.TimeWindow, result.Usual, result.TimeWindow},
		{result.ShortWindow, result.FewKeys, result.ShortWindow},
		{result.LongWindow, result.FewKeys, result.LongWindow},
		{result.OverlapWindow, result.FewKeys, result.OverlapWindow},
	}).withRowsOut(showSeconds)
}

func memory(set *result.Set) string {
	return newGrid(set, generated, nil, workloadColumns(result.Tenth)).table(func(tenth result.Measurement) string {
		return showPeak(tenth) + " → " + showPeak(set.Find(result.Usual, tenth.Workload, tenth.Engine))
	}).markdown()
}

func compiler(set *result.Set) string {
	return newGrid(set, generated, nil, []column{
		{result.UsualProgram + " queries", result.Program, result.UsualProgram},
		{result.LargeProgram + " queries", result.Program, result.LargeProgram},
	}).table(showSecondsAndPeak).markdown()
}

func verdicts(targets []result.Target) string {
	t := table{{"Program", "Workload", "Figure", "Target", "Measured", "Verdict"}}
	for _, target := range targets {
		if !target.Taken() {
			continue
		}
		bound := "at least"
		if target.AtMost {
			bound = "at most"
		}
		measured, verdict := judge(target)
		t = append(t, []string{
			target.Subject.Engine.Title(), target.Subject.Workload, target.What,
			fmt.Sprintf("%s %g", bound, target.Bound), measured, verdict,
		})
	}
	return t.markdown()
}

func judge(target result.Target) (measured, verdict string) {
	if !result.Known(target.Ratio) {
		return noFigure, "no figure"
	}
	measured = fmt.Sprintf("%.2f", target.Ratio)
	if len(target.Subject.Seconds) == 1 || len(target.Base.Seconds) == 1 {
		measured += onceMark
	}
	if target.Met() {
		return measured, "met"
	}
	return measured, "**missed**"
}
