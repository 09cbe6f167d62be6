package main

import (
	"flag"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/cqlgen/cqlgen/internal/launch"
)

var long = flag.Bool("long", false, "also run all result cases on Storm with restarts")

// onBothTargets runs one test on each back end. They must behave alike.
func onBothTargets(t *testing.T, test func(t *testing.T, target string)) {
	for _, target := range []string{launch.Go, launch.Storm} {
		t.Run(target, func(t *testing.T) {
			if target == launch.Storm && testing.Short() {
				t.Skip("starts Storm")
			}
			t.Parallel()
			test(t, target)
		})
	}
}

func TestRun(t *testing.T) {
	onBothTargets(t, func(t *testing.T, target string) { runScripts(t, "testdata/run", "TARGET=--target="+target) })
}

func TestResultCases(t *testing.T) {
	runs, folders := [][]string{{"--restarts"}, {"--parallelism=3", "--workers=2"}}, []string{"../../examples", "../../testdata/cases", "../../testdata/functions"}
	if testing.Short() {
		// The interpreter has the other cases.
		runs, folders = runs[:1], folders[:1]
	}
	onBothTargets(t, func(t *testing.T, target string) {
		for _, flags := range runs {
			folders := folders
			if target == launch.Storm && flags[0] == "--restarts" && !*long {
				folders = folders[:1]
			}
			args := slices.Concat([]string{"test", "--target", target}, folders, flags)
			cmd := exec.Command("cqlgen", args...)
			cmd.Env = append(cmd.Environ(), "CQLGEN_GO_GRAIN=64") // Go then takes a few records at a time to its cores.
			if report, err := cmd.CombinedOutput(); err != nil || !strings.HasSuffix(string(report), " passed, 0 failed\n") {
				t.Errorf("%s: %v\n%s", cmd, err, report)
			}
		}
	})
}
