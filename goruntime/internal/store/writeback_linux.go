//go:build !arm

package store

import (
	"os"
	"syscall"
)

// startWriteback is only advice. It leaves any error of the disk for the next sync to report.
func startWriteback(file *os.File, offset, length int64) {
	const writeWithoutWaiting = 2
	if raw, err := file.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { _ = syscall.SyncFileRange(int(fd), offset, length, writeWithoutWaiting) })
	}
}
