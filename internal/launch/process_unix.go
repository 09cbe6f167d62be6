//go:build unix

package launch

import (
	"os"
	"os/exec"
	"syscall"
)

const (
	executableSuffix   = ""
	renamesOpenFolders = true
)

func killGroup(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL) // It fails only if they have all ended.
}

// become replaces this process with cmd, which so gets its signals and cannot outlive it.
func become(cmd *exec.Cmd) (status int, err error) {
	err = syscall.Exec(cmd.Path, cmd.Args, cmd.Environ())
	return 0, &os.PathError{Op: "cannot start", Path: cmd.Path, Err: err}
}

func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
