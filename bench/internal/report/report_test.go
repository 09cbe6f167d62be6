package report

import (
	"encoding/xml"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cqlgen/cqlgen/bench/internal/result"
)

func sample() *result.Set {
	filter := func(engine result.Engine, problem string, seconds ...float64) result.Measurement {
		return result.Measurement{
			Key:     result.Key{Input: result.Usual, Workload: result.Filter, Engine: engine},
			Seconds: seconds, Startup: 1, Unit: 2, RowsOut: 1_002_003, Problem: problem,
		}
	}
	return &result.Set{Rows: 10_000_000, Measurements: []result.Measurement{
		filter(result.Loop, "", 3, 3, 3), filter(result.Go, "", 2, 2, 9),
		filter(result.Esper, "some differ", 2), filter(result.Flink, "", 41),
	}}
}

func TestSpeedTable(t *testing.T) {
	want := `|                 | filter       |
|-----------------|--------------|
| cqlgen Go       | 0.50 (1.0 s) |
| Go loop by hand | 1.0 (2.0 s)  |
| Esper           | failed       |
| Flink SQL       | 20 (40 s) †  |
| Rows written    | 1,002,003    |
`
	if diff := cmp.Diff(want, speed(sample())); diff != "" {
		t.Error(diff)
	}
}

func TestBarsAreInProportion(t *testing.T) {
	var svg struct {
		Bars []struct {
			Width float64 `xml:"width,attr"`
		} `xml:"g>rect"`
	}
	if err := xml.Unmarshal([]byte(chart(sample())), &svg); err != nil {
		t.Fatal(err)
	}
	var widths []float64
	for _, bar := range svg.Bars {
		widths = append(widths, bar.Width)
	}
	if want := []float64{longestBar, longestBar / 2, longestBar / 40}; !slices.Equal(widths, want) {
		t.Errorf("widths %v, want %v", widths, want)
	}
}

func TestUpdateTheManualsPage(t *testing.T) {
	original, err := os.ReadFile("../../../docs/performance.md")
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "page.md")
	if err := os.WriteFile(path, original, 0o644); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if err := UpdatePage(path, sample()); err != nil {
			t.Fatal(err)
		}
	}
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, once := range []string{speed(sample()), "](page.svg)", "\n## Method\n"} {
		if n := strings.Count(string(page), once); n != 1 {
			t.Errorf("the page holds %q %d times", once, n)
		}
	}
	if _, err := os.Stat(filepath.Join(filepath.Dir(path), "page.svg")); err != nil {
		t.Error(err)
	}
}

func TestCheckpointsAreUpdatedAlone(t *testing.T) {
	billing := func(engine result.Engine, seconds float64) result.Measurement {
		return result.Measurement{
			Key:     result.Key{Input: result.Paired, Workload: result.Billing, Engine: engine},
			Seconds: []float64{seconds, seconds}, Startup: 8, PeakBytes: []float64{5e7},
			Savings: []result.Saving{{Checkpoints: 6, Bytes: 1e7, Pause: 3}, {Checkpoints: 7, Bytes: 2e7, Pause: 40}},
		}
	}
	set := &result.Set{Machine: "an abacus", Rows: 1000, Measurements: []result.Measurement{
		billing(result.Storm, 13), billing(result.StormSaving, 14),
	}}
	const (
		before = "<!-- bench:machine -->old<!-- /bench:machine -->\n<!-- bench:checkpoints -->"
		after  = "<!-- /bench:checkpoints -->"
		want   = `

| Program      | Query   | Calls | Without      | With         | Checkpoints | Written |
|--------------|---------|-------|--------------|--------------|-------------|---------|
| cqlgen Storm | billing | 1,000 | 5.0 s, 50 MB | 6.0 s, 50 MB | 7           | 20 MB   |

Measured on an abacus.

| Program                       | Workload | Figure               | Target       | Measured | Verdict    |
|-------------------------------|----------|----------------------|--------------|----------|------------|
| cqlgen Storm with checkpoints | billing  | time against none    | at most 1.15 | 1.20     | **missed** |
| cqlgen Storm with checkpoints | billing  | longest pause, in ms | at most 50   | 40.00    | met        |

`
	)
	path := filepath.Join(t.TempDir(), "page.md")
	if err := errors.Join(os.WriteFile(path, []byte(before+after), 0o644), UpdatePage(path, set)); err != nil {
		t.Fatal(err)
	}
	page, err := os.ReadFile(path)
	if diff := cmp.Diff(before+want+after, string(page)); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestFillNeedsBothMarks(t *testing.T) {
	for _, page := range []string{"", "<!-- bench:a -->", "<!-- /bench:a --><!-- bench:a -->"} {
		if _, err := fill(page, "a", "body"); err == nil {
			t.Errorf("no error for %q", page)
		}
	}
}
