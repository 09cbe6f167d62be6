package launch

import (
	"os"
	"os/exec"
	"syscall"
)

const (
	executableSuffix   = ".exe"
	renamesOpenFolders = false
)

func childAttributes(bool) *syscall.SysProcAttr { return nil }

func killGroup(leader *os.Process) {
	_ = leader.Kill() // It fails only if the process has ended.
}

// become runs cmd as a child, since Windows cannot replace a process.
func become(cmd *exec.Cmd) (status int, err error) { return runAttached(cmd) }

func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
