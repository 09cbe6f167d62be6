package launch

import "syscall"

// childAttributes has the kernel kill a child if this process is killed. One that was only asked to stop
// would hold its state folder against the run that is started next.
func childAttributes(detached bool) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: detached, Pdeathsig: syscall.SIGKILL}
}
