//go:build unix

package recovery

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/internal/testing/testserver"
)

// onSmallDisk moves the folder $1 to a file system of $2 bytes, runs a command, and moves it back.
const onSmallDisk = `set -e
folder=$1 size=$2
shift 2
mv "$folder" aside
mkdir "$folder"
mount -t tmpfs -o "size=$size" tmpfs "$folder"
cp -R aside/. "$folder"
rm -r aside
status=0
"$@" || status=$?
cp -R "$folder" aside
umount "$folder"
rmdir "$folder"
mv aside "$folder"
exit $status`

// runWithRoom runs a job, in a mount namespace of its own, with only so many pages free in a folder.
func (j *job) runWithRoom(folder string, pages int64, flags ...string) result {
	j.t.Helper()
	testserver.RequireNamespace(j.t, "mount")
	page := int64(os.Getpagesize())
	for _, name := range j.list(folder + "/*") {
		pages += (j.size(name) + page - 1) / page
	}
	inner := j.command(slices.Concat(withState, flags)...)
	cmd := exec.Command("unshare", append([]string{"--map-root-user", "--mount", "sh", "-c", onSmallDisk, "sh", folder, fmt.Sprint(pages * page)}, inner.Args...)...)
	cmd.Dir, cmd.Env = inner.Dir, inner.Env
	r := j.launch(cmd).wait().ends(1)
	if !strings.Contains(strings.ToLower(r.messages), "no space left on device") {
		r.failf("want the cause")
	}
	return r
}

func (c crash) fullStateDisk(j *job) {
	for _, name := range j.become(c.crashed).list("state/*") {
		if !slices.Contains(append(j.checkpoints(), j.entries()...), name) {
			must(j.t, os.Remove(j.path(name))) // The run would make room by removing it.
		}
	}
	r := j.runWithRoom("state", 0).says("error: cannot write a checkpoint in state: ")
	for _, name := range c.crashed.checkpoints() {
		r.wrote(name, c.crashed.read(name))
	}
	j.run().equals(c.unbroken).resumed(c.unbroken)
}

func (c crash) fullOutputDisk(j *job) {
	j.become(c.crashed).runWithRoom("out", 1, "--checkpoint-every", "1ms").says("error: cannot write ", "out/")
	j.run().equals(c.unbroken).resumed(c.unbroken)
}
