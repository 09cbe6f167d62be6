package state

import (
	"syscall"
	"unsafe"
)

// preferHugePages is only advice, so a refusal does not matter. It covers each huge page that the bytes reach into,
// since memory that is taken piece by piece would otherwise get few.
func preferHugePages(start unsafe.Pointer, bytes uintptr) {
	from, to := uintptr(start)&^(hugePage-1), (uintptr(start)+bytes+hugePage-1)&^(hugePage-1)
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, from, to-from, syscall.MADV_HUGEPAGE)
}
