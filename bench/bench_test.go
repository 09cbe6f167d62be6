package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cqlgen/cqlgen/bench/internal/result"
	"github.com/cqlgen/cqlgen/bench/internal/rows"
)

func TestFlagsChooseTrials(t *testing.T) {
	for flags, want := range map[string][]trial{
		"-engines go -workloads billing": {
			{result.Usual, result.Billing, runs{result.Loop: 3, result.Go: 3}},
		},
		"-engines flink,esper -workloads count -runs 5": {
			{result.Usual, result.Count, runs{result.Loop: 5, result.Esper: 5}},
		},
		"-suites keys -engines siddhi -workloads join": {
			{result.ManyKeys, result.Join, runs{result.Loop: 1, result.Siddhi: 1}},
		},
		"-suites main,json -engines storm -workloads billing": {
			{result.Usual, result.Billing, runs{result.Loop: 3, result.Storm: 3}},
			{result.JSON, result.Billing, runs{result.Loop: 1, result.Storm: 1}},
		},
		"-suites checkpoints -engines go -workloads count -runs 2": {
			{result.PairedLong, result.Count, runs{result.Loop: 1, result.Go: 2, result.GoSaving: 2}},
		},
		"-load saved.json": nil,
	} {
		opts, err := parseOptions(strings.Fields(flags))
		if diff := cmp.Diff(want, opts.trials, cmp.AllowUnexported(trial{})); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", flags, err, diff)
		}
	}
}

func TestWrongFlags(t *testing.T) {
	for flags, want := range map[string]string{
		"-engines spark":                  "choose from all, go, go1, storm",
		"-engines go esper":               "lists take commas",
		"-rows 5":                         "-rows must be at least",
		"-engines flink -workloads count": "do not run those workloads",
	} {
		if _, err := parseOptions(strings.Fields(flags)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", flags, err, want)
		}
	}
}

func TestReferee(t *testing.T) {
	var judge referee
	for _, turn := range []struct {
		engine result.Engine
		output string
		right  bool
	}{
		{result.Loop, "a\nb\n", true},
		{result.Go, "b\na\n", true},
		{result.LineCount, "", true},
		{result.Esper, "a\nb\n", true},
		{result.Siddhi, "a\nc\n", false},
		{result.Storm, "b\na\n", true},
		{result.Storm3, "a\nb\n", false},
	} {
		path := filepath.Join(t.TempDir(), "out.csv")
		if err := os.WriteFile(path, []byte(turn.output), 0o644); err != nil {
			t.Fatal(err)
		}
		got, err := rows.Read(path, false)
		if err != nil {
			t.Fatal(err)
		}
		if err := judge.check(turn.engine, got); (err == nil) != turn.right {
			t.Errorf("%s wrote %q: got %v", turn.engine, turn.output, err)
		}
	}
}
