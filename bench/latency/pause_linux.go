package main

import (
	"syscall"
	"time"
)

// pause does without Go's timers, which can be a millisecond late here.
func pause(d time.Duration) {
	length := syscall.NsecToTimespec(d.Nanoseconds())
	_ = syscall.Nanosleep(&length, nil) // A signal may end it early, and the caller goes by the clock.
}
