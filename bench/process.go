package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"time"
)

type usage struct{ seconds, processorSeconds, peakBytes float64 }

// execute times a process from start to exit. Standard output is dropped.
func execute(ctx context.Context, args, env []string, timeout time.Duration) (usage, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var messages head
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Stderr, cmd.Env = &messages, append(os.Environ(), env...)
	cmd.WaitDelay = time.Second
	cancelWithChildren(cmd)
	start := time.Now()
	err := cmd.Run()
	seconds := time.Since(start).Seconds()
	switch {
	case err == nil:
		return usage{seconds, (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), peakBytes(cmd.ProcessState)}, nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return usage{}, fmt.Errorf("not finished after %v; -timeout allows more", timeout)
	}
	return usage{}, fmt.Errorf("%w: %s", err, strings.TrimSpace(string(messages)))
}

// forgetOwnPeak resets this process's peak memory, from which Linux starts counting a child's.
func forgetOwnPeak() {
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // Other systems have no such file.
}

// head keeps the start of what is written to it, which is where the cause of a failure is.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	const limit = 2000
	*h = append(*h, p[:min(len(p), limit-len(*h))]...)
	return len(p), nil
}
