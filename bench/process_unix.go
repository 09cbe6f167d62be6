//go:build unix

package main

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

// cancelWithChildren gives the command a process group, so that ending `cqlgen run` ends its JVM.
func cancelWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}

// peakBytes is the largest resident size of the process or of any child that it waited for.
func peakBytes(state *os.ProcessState) float64 {
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak * 1024
}
