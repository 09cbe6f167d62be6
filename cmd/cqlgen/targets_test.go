package main

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/cqlgen/cqlgen/internal/launch"
)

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
	onBothTargets(t, func(t *testing.T, target string) {
		layouts := [][2]int{{1, 1}}
		if target == launch.Storm {
			layouts = append(layouts, [2]int{3, 2})
		}
		for _, layout := range layouts {
			cmd := exec.Command("cqlgen", "test", "--target", target, "../../testdata/cases", "../../examples",
				fmt.Sprint("--parallelism=", layout[0]), fmt.Sprint("--workers=", layout[1]))
			if report, err := cmd.CombinedOutput(); err != nil || !strings.HasSuffix(string(report), " passed, 0 failed\n") {
				t.Errorf("%s: %v\n%s", cmd, err, report)
			}
		}
	})
}
