//go:build unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"regexp"
	"testing"
	"time"

	"github.com/creack/pty"
)

// patience is long enough for a first build on a busy machine.
const patience = 3 * time.Minute

// terminal is a program at a pseudo-terminal.
type terminal struct {
	t      *testing.T
	cmd    *exec.Cmd
	keys   *os.File
	output chan []byte
	// unread is what has been shown since the last match.
	unread []byte
}

func startTerminal(t *testing.T, cmd *exec.Cmd) *terminal {
	t.Helper()
	cmd.Env = append(cmd.Environ(), "TERM=vt100")
	keys, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 50, Cols: 200})
	if err != nil {
		t.Fatal(err)
	}
	term := &terminal{t: t, cmd: cmd, keys: keys, output: make(chan []byte)}
	go term.read()
	t.Cleanup(func() {
		if cmd.ProcessState == nil {
			_ = cmd.Process.Kill() // It may have ended by itself.
			_ = cmd.Wait()
		}
		if err := keys.Close(); err != nil {
			t.Error(err)
		}
	})
	return term
}

func (term *terminal) read() {
	defer close(term.output)
	for {
		shown := make([]byte, 4096)
		n, err := term.keys.Read(shown)
		if err != nil {
			return
		}
		select {
		case term.output <- shown[:n]:
		case <-term.t.Context().Done():
			return
		}
	}
}

func (term *terminal) press(keys string) {
	term.t.Helper()
	if _, err := term.keys.WriteString(keys); err != nil {
		term.t.Fatal(err)
	}
}

// await reads up to the next match of a pattern, and returns its last group.
func (term *terminal) await(pattern string) string {
	term.t.Helper()
	wanted, late := regexp.MustCompile(pattern), time.After(patience)
	for {
		if at := wanted.FindSubmatchIndex(term.unread); at != nil {
			group := string(term.unread[at[len(at)-2]:at[len(at)-1]])
			term.unread = term.unread[at[1]:]
			return group
		}
		select {
		case shown, open := <-term.output:
			if !open {
				term.t.Fatalf("the program ended without showing %q, after %q", pattern, term.unread)
			}
			term.unread = append(term.unread, shown...)
		case <-late:
			term.t.Fatalf("the terminal does not show %q, only %q", pattern, term.unread)
		}
	}
}

// awaitExit returns the exit status.
func (term *terminal) awaitExit() int {
	term.t.Helper()
	defer time.AfterFunc(patience, func() { _ = term.cmd.Process.Kill() }).Stop()
	for shown := range term.output {
		term.unread = append(term.unread, shown...)
	}
	if err := term.cmd.Wait(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		term.t.Fatal(err)
	}
	return term.cmd.ProcessState.ExitCode()
}
