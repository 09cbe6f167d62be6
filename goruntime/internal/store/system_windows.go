package store

import (
	"errors"
	"math"
	"os"
	"syscall"
	"unsafe"
)

// lock locks the whole file, as Java's FileChannel.tryLock does.
func lock(file *os.File) error {
	const (
		failAtOnce, exclusive = 1, 2
		lockViolation         = syscall.Errno(33)
	)
	var from syscall.Overlapped
	ok, _, err := syscall.NewLazyDLL("kernel32.dll").NewProc("LockFileEx").Call(
		file.Fd(), failAtOnce|exclusive, 0, math.MaxUint32, math.MaxInt32, uintptr(unsafe.Pointer(&from)))
	switch {
	case ok != 0:
		return nil
	case errors.Is(err, lockViolation):
		return errLocked
	}
	return err
}

// SyncFolder does nothing, since Windows cannot sync a folder.
func SyncFolder(string) error { return nil }
