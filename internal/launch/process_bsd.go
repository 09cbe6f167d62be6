//go:build unix && !linux

package launch

import "syscall"

func childAttributes(detached bool) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: detached}
}
