//go:build unix

package launch

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

const (
	executableSuffix   = ""
	renamesOpenFolders = true
)

func killGroup(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL) // It fails only if they have all ended.
}

// tieGroup has a group killed if this process dies before untie. No Unix does that by itself for a
// child's children, so a shell waits on a pipe for it. Without one, they merely finish their work.
func tieGroup(leader *os.Process) (untie func()) {
	guard := exec.Command("/bin/sh", "-c", `read -r line; kill -s KILL -- "-$0"`, strconv.Itoa(leader.Pid))
	guard.SysProcAttr = ownGroup()
	if _, err := guard.StdinPipe(); err != nil || guard.Start() != nil {
		return func() {}
	}
	return func() {
		_ = guard.Process.Kill()
		_ = guard.Wait() // It reports the kill.
	}
}

// become replaces this process with cmd, which so gets its signals and cannot outlive it.
func become(cmd *exec.Cmd) (status int, err error) {
	err = syscall.Exec(cmd.Path, cmd.Args, cmd.Environ())
	return 0, &os.PathError{Op: "cannot start", Path: cmd.Path, Err: err}
}

func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
