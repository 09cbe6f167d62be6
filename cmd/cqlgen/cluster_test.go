package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
)

var (
	randomKills = flag.Int("kills", 0, "how many more of the real cluster's workers to kill, at random")
	killSeed    = flag.Int("seed", 1, "the seed of those kills")
)

func TestRealCluster(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a Storm cluster")
	}
	probe := exec.CommandContext(t.Context(), "unshare", "--map-root-user", "--net", "true")
	if os.Getenv("CI") == "" && probe.Run() != nil {
		t.Skip("cannot make a network namespace for Storm's daemons")
	}
	script, err := filepath.Abs("../../scripts/storm-cluster")
	if err != nil {
		t.Fatal(err)
	}
	runScripts(t, "testdata/cluster", "CLUSTER="+script, "KILLS="+strconv.Itoa(*randomKills), "SEED="+strconv.Itoa(*killSeed))
}
