package store

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, bodies ...string) *Store {
	t.Helper()
	s, err := Open("state")
	check(t, err)
	t.Cleanup(s.Close)
	for _, body := range bodies {
		check(t, commit(s, &Checkpoint{Body: []byte(body)}, true))
	}
	return s
}

func commit(s *Store, c *Checkpoint, isWhole bool, chunks ...string) error {
	draft := s.Begin(isWhole)
	for _, chunk := range chunks {
		draft.Add([]byte(chunk))
	}
	draft.End()
	_, err := draft.Commit(c)
	return err
}

// load returns the notices, and then the body and the chunks without their padding, or the error.
func load(s *Store) string {
	var said []string
	checkpoint, chunks, err := s.Load(func(text string) { said = append(said, text) })
	body := string(checkpoint.Body) + strings.ReplaceAll(string(chunks), padding, "")
	if err != nil {
		body = err.Error()
	}
	return filepath.ToSlash(strings.Join(append(said, body), "; "))
}

func wantFiles(t *testing.T, want ...string) {
	t.Helper()
	entries, err := os.ReadDir("state")
	check(t, err)
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	if !slices.Equal(got, want) {
		t.Errorf("the folder has %q, want %q", got, want)
	}
}

const first, second = "state/checkpoint-0000000001", "state/checkpoint-0000000002"

func TestKeepsTheLastTwo(t *testing.T) {
	t.Chdir(t.TempDir())
	open(t, "a", "b", "c").Close()
	check(t, os.WriteFile("state/checkpoint-0000000004.tmp", []byte("half"), 0o666))
	check(t, os.WriteFile("state/notes", nil, 0o666))
	if got := load(open(t)); got != "c" {
		t.Errorf("loaded %q", got)
	}
	wantFiles(t, "checkpoint-0000000002", "checkpoint-0000000003", "lock", "notes")
}

func TestAnyDamageIsPassedOver(t *testing.T) {
	t.Chdir(t.TempDir())
	s := open(t, "a", "b")
	whole, err := os.ReadFile(second)
	check(t, err)
	for i := range whole {
		flipped := slices.Clone(whole)
		flipped[i] ^= 0x40
		for _, content := range [][]byte{flipped, whole[:i]} {
			check(t, os.WriteFile(second, content, 0o666))
			if got := load(s); got != second+" is damaged, and is passed over for the checkpoint before it; a" {
				t.Fatalf("%q gives %q", content, got)
			}
		}
	}
	check(t, commit(s, &Checkpoint{Body: []byte("c")}, true))
	wantFiles(t, "checkpoint-0000000001", "checkpoint-0000000003", "lock")
}

func TestRefusals(t *testing.T) {
	t.Chdir(t.TempDir())
	s := open(t, "a", "b")
	check(t, os.WriteFile(first, nil, 0o666))
	for content, want := range map[string]string{
		"cqlgen checkpoint storm 1\n": second + " was written by the storm back end; run it with --target=storm",
		"cqlgen checkpoint go 4\n":    second + " has format 4, which needs a newer cqlgen",
		"cqlgen checkpoint go 1\n":    "every checkpoint in state is damaged",
	} {
		check(t, os.WriteFile(second, []byte(content), 0o666))
		if got := load(s); !strings.HasPrefix(got, want) {
			t.Errorf("%q gives %q, want %q", content, got, want)
		}
	}
}

func TestFailedCommitHarmsNothing(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("needs /dev/full")
	}
	t.Chdir(t.TempDir())
	s := open(t, "a", "b")
	check(t, os.Symlink("/dev/full", "state/checkpoint-0000000003.tmp"))
	if err := commit(s, &Checkpoint{}, true, padding); err == nil || err.Error() != "cannot write a checkpoint in state: no space left on device" {
		t.Errorf("the error is %v", err)
	}
	wantFiles(t, "checkpoint-0000000001", "checkpoint-0000000002", "lock")
	if got := load(s); got != "b" {
		t.Errorf("loaded %q", got)
	}
}

// A record lock stops only other processes, so the test runs itself as one.
func TestLock(t *testing.T) {
	const rival = "STORE_TEST_RIVAL"
	if os.Getenv(rival) != "" {
		open(t)
		return
	}
	self, err := os.Executable()
	check(t, err)
	t.Chdir(t.TempDir())
	t.Setenv(rival, "1")
	s := open(t)
	if said, err := exec.Command(self, "-test.run=^TestLock$").Output(); err == nil || !strings.Contains(string(said), "the state folder state is in use by another run") {
		t.Errorf("while the folder is held: %v\n%s", err, said)
	}
	s.Close()
	if said, err := exec.Command(self, "-test.run=^TestLock$").Output(); err != nil {
		t.Errorf("once the folder is free: %v\n%s", err, said)
	}
}
