//go:build unix

package recovery

import (
	"io/fs"
	"os"
	"testing"

	"github.com/cqlgen/cqlgen/internal/launch"
)

func TestStateIsPrivate(t *testing.T) {
	for _, target := range targets {
		t.Run(target, func(t *testing.T) {
			if target == launch.Storm {
				skipIfShort(t)
			}
			playAll(t, target, []scenario{
				{"a new folder", func(j *job) {
					j.load("every.cql", newEvents(20), plain).run()
					j.wantPrivateCheckpoints(0o700)
				}},
				{"a folder of an earlier release", func(j *job) {
					j.resumeFixture("testdata/format1/" + target + "-cql")
					j.wantPrivateCheckpoints(0o700)
				}},
				{"a folder with other files", func(j *job) {
					must(j.t, os.Mkdir(j.path("state"), 0o700))
					must(j.t, os.Chmod(j.path("state"), 0o755))
					j.write("state/notes.txt", "")
					j.load("every.cql", newEvents(20), plain).run()
					j.wantPrivateCheckpoints(0o755)
				}},
			})
		})
	}
}

func (j *job) wantPrivateCheckpoints(folderMode fs.FileMode) {
	j.t.Helper()
	want := map[string]fs.FileMode{"state": folderMode}
	for _, name := range append(j.checkpoints(), j.entries()...) {
		want[name] = 0o600
	}
	if len(want) == 1 {
		j.t.Error("there is no checkpoint")
	}
	for name, mode := range want {
		info, err := os.Stat(j.path(name))
		if must(j.t, err); info.Mode().Perm() != mode {
			j.t.Errorf("%s has the mode %v, want %v", name, info.Mode().Perm(), mode)
		}
	}
}
