//go:build linux

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const (
	ctrlC, ctrlD, up = "\x03", "\x04", "\x1b[A"
	declaration      = "CREATE STREAMSCHEMA s WITH kind VARCHAR;\r"
)

// startShell keeps the history below dir, and builds where the other tests do.
func startShell(t *testing.T, dir string, args ...string) *terminal {
	cmd := exec.Command("cqlgen", append([]string{"shell"}, args...)...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "XDG_CONFIG_HOME="+dir, "NO_COLOR=1")
	term := startTerminal(t, cmd)
	term.await("cql> ")
	return term
}

func TestShellTakesEveryPastedLine(t *testing.T) {
	term := startShell(t, t.TempDir())
	term.press(declaration + "SELECT kind\r\tFROM s;\rEXPLAIN APPLICATION a;\r")
	term.await(`s = Source(?s:.*)cql> `)
	term.press("help\r")
	term.await(`SHOW FUNCTIONS(?s:.*)cql> `)
	term.press("SELECT 'open\r")
	term.await(`\.\.\.> `)
	term.press("still") // Its echo shows that the editor has taken over Ctrl-C.
	term.await("still")
	term.press(ctrlC)
	term.await(`\^C(?s:.*)cql> `)
	term.press("SELECT kin\t + 1 FROM s;\r")
	term.await(`\| SELECT kind \+ 1 FROM s;(?s:.*)cql> `)
	term.press(ctrlD)
	if status := term.awaitExit(); status != 0 || !strings.HasSuffix(string(term.unread), "\n") {
		t.Errorf("the shell ends with status %d after %q", status, term.unread)
	}
}

func TestShellHistorySurvivesAKillAndHoldsNoPassword(t *testing.T) {
	dir := t.TempDir()
	term := startShell(t, dir)
	term.press("SET 'db.password' =\r'hunter2';\rSHOW FUNCTIONS sqrt;\rSET 'password' = 'x'; GET 'none';\r")
	term.await("none is not set")
	if err := term.cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	term = startShell(t, dir)
	term.press(up + up + up + "\r")
	term.await(`\nsqrt\r`)
}

func TestCtrlCStopsAnApplicationAndNotTheShell(t *testing.T) {
	dir := t.TempDir()
	if err := syscall.Mkfifo(filepath.Join(dir, "live"), 0o600); err != nil {
		t.Fatal(err)
	}
	live, err := os.OpenFile(filepath.Join(dir, "live"), os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = live.Close() }() // Nothing waits in it.
	if _, err := live.WriteString("kind\nfirst\n"); err != nil {
		t.Fatal(err)
	}
	term := startShell(t, dir, "--input", "s=live")
	term.press(declaration + "SELECT upper(kind) AS k FROM s; SUBMIT APPLICATION a;\r")
	term.await("FIRST")
	term.press(ctrlC)
	term.await("cql> ")
	term.press("exit\r")
	if status := term.awaitExit(); status != 0 {
		t.Errorf("the shell ends with status %d after %q", status, term.unread)
	}
}
