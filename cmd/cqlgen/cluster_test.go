package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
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
	runScripts(t, "testdata/cluster", "CLUSTER="+script)
}
