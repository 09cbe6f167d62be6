package launch

import (
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

const (
	executableSuffix   = ".exe"
	renamesOpenFolders = false
)

func childAttributes(bool) *syscall.SysProcAttr { return nil }

func killGroup(leader *os.Process) {
	_ = leader.Kill() // It fails only if the process has ended.
}

// tieGroup has a process and its children killed at untie, or when this process dies. Should the system
// refuse, they merely finish their work.
func tieGroup(leader *os.Process) (untie func()) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return func() {}
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, _ = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	_ = leader.WithHandle(func(process uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	return func() { _ = windows.CloseHandle(job) }
}

// become runs cmd as a child, since Windows cannot replace a process.
func become(cmd *exec.Cmd) (status int, err error) { return runAttached(cmd) }

func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
