package main

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"cqlgen": main})
}

func TestCommands(t *testing.T) { runScripts(t, "testdata/commands") }

// Each of these would add seconds to a user's first command.
func TestTheCommandLinksNoLibraryThatOnlyProgramsNeed(t *testing.T) {
	linked, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"modernc", "pgx", "franz-go", "parquet", "avro", "go/types", "format/text"} {
		if strings.Contains(string(linked), path) {
			t.Errorf("the command links %s", path)
		}
	}
}

// runScripts runs scripts with the user's own tools and caches, without which each would build everything.
func runScripts(t *testing.T, dir string, variables ...string) {
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(append(os.Environ(), "WORK="+env.WorkDir, "CQLGEN_DB="), variables...)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits STATUS COMMAND ARGS... runs a command that must end with that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	status := 0
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d, want %s", status, args[0])
	}
}
