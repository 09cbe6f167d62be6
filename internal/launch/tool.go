package launch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"
)

// maxToolLines bounds how much of a tool's output an error repeats.
const maxToolLines = 30

// toolError is the failure of a compiler or of Maven.
type toolError struct {
	// task completes "cannot …".
	task   string
	output string
}

func (e *toolError) Error() string {
	lines := strings.Split(strings.TrimSpace(e.output), "\n")
	if len(lines) > maxToolLines {
		lines = append(lines[:maxToolLines], "…")
	}
	return "cannot " + e.task + ":\n  " + strings.Join(lines, "\n  ")
}

// blame returns the part of a failed build that names a program, or nil if none does.
func blame(err error, name string) error {
	failure, ok := errors.AsType[*toolError](err)
	if !ok {
		return nil
	}
	var lines []string
	for line := range strings.Lines(failure.output) {
		if strings.Contains(line, name) {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		return nil
	}
	return &toolError{task: failure.task, output: strings.Join(lines, "")}
}

// runTool runs a build step, whose output matters only if it fails.
func runTool(ctx context.Context, task string, cmd *exec.Cmd) error {
	var output strings.Builder
	cmd.Stdout, cmd.Stderr = &output, &output
	status, err := runDetached(ctx, cmd)
	switch {
	case err != nil:
		return err
	case status == 0:
		return nil
	case output.Len() == 0:
		return &toolError{task: task, output: fmt.Sprintf("%s ended with status %d", cmd.Path, status)}
	default:
		return &toolError{task: task, output: output.String()}
	}
}

func notify(progress io.Writer, message string) {
	_, _ = fmt.Fprintln(progress, "notice:", message) // The build can go on unheard.
}

// notifyIfSlow gives a notice unless stop is called soon.
func notifyIfSlow(progress io.Writer, message string) (stop func()) {
	done := make(chan struct{})
	timer := time.AfterFunc(5*time.Second, func() {
		notify(progress, message)
		close(done)
	})
	return func() {
		if !timer.Stop() {
			<-done
		}
	}
}
