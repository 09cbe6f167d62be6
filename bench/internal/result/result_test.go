package result

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestFigures(t *testing.T) {
	m := Measurement{Seconds: []float64{30, 9, 10}, PeakBytes: []float64{5, 1, 2, 4}, Startup: 7, Unit: 2}
	if m.Net() != 3 || m.Loops() != 1.5 || m.Peak() != 3 {
		t.Errorf("net %v, loops %v, peak %v; want 3, 1.5 and 3", m.Net(), m.Loops(), m.Peak())
	}
	for name, m := range map[string]Measurement{
		"no runs":           {Unit: 1},
		"no loop":           {Seconds: []float64{3}},
		"wrong rows":        {Seconds: []float64{3}, Unit: 1, Problem: "some differ"},
		"below start-up":    {Seconds: []float64{6.5}, Startup: 7, Unit: 1},
		"close to start-up": {Seconds: []float64{7.1}, Startup: 7, Unit: 1},
	} {
		if Known(m.Loops()) {
			t.Errorf("%s: got the figure %v", name, m.Loops())
		}
	}
}

// took is a measurement of so many seconds beyond start-up, and as many bytes.
func took(input Input, workload string, engine Engine, net float64) Measurement {
	return Measurement{
		Key: Key{input, workload, engine}, Seconds: []float64{net + 2}, PeakBytes: []float64{net}, Startup: 2, Unit: 1,
	}
}

func TestTargets(t *testing.T) {
	failed := took(Usual, Join, Esper, 1)
	failed.Problem = "some differ"
	slowSession := took(Usual, Filter, DuckDB, 12)
	slowSession.Unit = 3
	set := Set{Measurements: []Measurement{
		took(Usual, Filter, Go, 1), took(Usual, Filter, Esper, 6), slowSession, took(Usual, Filter, LineCount, 0.2),
		took(Usual, Filter, HandStorm, 3), took(Usual, Filter, Storm, 1.5), took(Usual, Filter, Storm3, 4),
		took(Usual, Join, Go, 2), failed, took(Usual, Billing, Go, 1e6), took(ManyKeys, Billing, Go, 100e6),
		took(Kafka, Billing, Go, 5), took(Kafka, Billing, Consumer, 4),
		took(FewKeys, ShortWindow, Go, 2), took(FewKeys, LongWindow, Go, 3), took(FewKeys, OverlapWindow, Go, 4),
		took(Usual, Billing, Storm, 4), took(Usual, TimeWindow, Storm, 5),
		took(Tenth, Filter, Go, 0.25), took(Tenth, Billing, Storm, 2),
	}}
	var got []string
	for _, target := range slices.Concat(set.SpeedTargets(), set.KeyTargets(), set.FormatTargets(), set.WindowTargets(), set.MemoryTargets()) {
		if target.Taken() {
			got = append(got, fmt.Sprintf("%s %s, %s: %.4g %v",
				target.Subject.Engine, target.Subject.Workload, target.What, target.Ratio, target.Met()))
		}
	}
	want := []string{
		"go filter, speed against Esper: 6 false",
		"go join, speed against Esper: NaN false",
		"go filter, speed against DuckDB: 4 true",
		"go filter, time against wc -l: 5 false",
		"storm filter, speed against Storm by hand: 2 true",
		"storm3 filter, speed against cqlgen Storm: 0.375 false",
		"go billing, bytes of peak memory for each further key: 100 true",
		"go billing, time against Consumer that counts: 1.25 true",
		"go long, time with a window 1,000 times longer: 1.5 true",
		"go overlap, time with 1,000 times the overlap: 2 false",
		"storm timewindow, time with TIMEWINDOW in place of RANGE: 1.25 true",
		"go filter, peak memory with ten times the rows: 4 false",
		"storm billing, peak memory with ten times the rows: 2 true",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestLoadMerges(t *testing.T) {
	save := func(machine string, rows int, measurements ...Measurement) string {
		path := filepath.Join(t.TempDir(), "results.json")
		if err := (&Set{machine, rows, measurements}).Save(path); err != nil {
			t.Fatal(err)
		}
		return path
	}
	esper, faster := took(Usual, Join, Esper, 9), took(Usual, Join, Go, 1)
	first := save("here", 10, took(Usual, Join, Go, 2), esper)
	got, err := Load([]string{first, save("here", 10, faster)})
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(&Set{"here", 10, []Measurement{faster, esper}}, got); diff != "" {
		t.Error(diff)
	}
	for _, unlike := range []string{save("there", 10, faster), save("here", 20, faster)} {
		if _, err := Load([]string{first, unlike}); err == nil {
			t.Error("merged results that cannot be compared")
		}
	}
}
