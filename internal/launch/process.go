package launch

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"syscall"
)

// StopSignals returns the signals that ask a run to stop. Under nohup, a hang-up is not one.
func StopSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) {
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

// runDetached runs cmd away from the terminal, and kills it and its children if ctx is cancelled.
func runDetached(ctx context.Context, cmd *exec.Cmd) (status int, err error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	runtime.LockOSThread() // Linux ties a child to the thread that started it.
	defer runtime.UnlockOSThread()
	cmd.SysProcAttr = childAttributes(true)
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	defer tieGroup(cmd.Process)()
	stop := context.AfterFunc(ctx, func() { killGroup(cmd.Process) })
	defer stop()
	status, err = wait(cmd)
	if ctx.Err() != nil {
		return 0, ctx.Err()
	}
	return status, err
}

// runAttached runs cmd on this process's standard streams, and passes on the signals that stop it.
func runAttached(cmd *exec.Cmd) (status int, err error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.SysProcAttr = childAttributes(false)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, StopSignals()...)
	defer close(signals)
	defer signal.Stop(signals)
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	go func() {
		for received := range signals {
			_ = cmd.Process.Signal(received) // It fails only if the program has ended, or on Windows.
		}
	}()
	return wait(cmd)
}

// runWatched runs cmd on this process's outputs. It is kept from the terminal's signals, so that it
// gets exactly one interrupt, when ctx is cancelled.
func runWatched(ctx context.Context, cmd *exec.Cmd) (status int, err error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	cmd.SysProcAttr = childAttributes(true)
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	defer context.AfterFunc(ctx, func() {
		if cmd.Process.Signal(syscall.SIGTERM) != nil {
			killGroup(cmd.Process)
		}
	})()
	return wait(cmd)
}

// wait returns the exit status as a shell would give it.
func wait(cmd *exec.Cmd) (status int, err error) {
	err = cmd.Wait()
	exit, exited := errors.AsType[*exec.ExitError](err)
	if !exited {
		return 0, err
	}
	if state, ok := exit.Sys().(syscall.WaitStatus); ok && state.Signaled() {
		return 128 + int(state.Signal()), nil
	}
	return exit.ExitCode(), nil
}
