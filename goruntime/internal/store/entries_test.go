package store

import (
	"errors"
	"hash/crc32"
	"os"
	"strings"
	"testing"
)

// padding is a chunk too large for a checkpoint's own file.
var padding = strings.Repeat(".", LeastEntries)

const odd, even = "state/entries-0000000001", "state/entries-0000000002"

// grown has the checkpoints 3 and 4, which have added to the entries of 1 and 2.
func grown(t *testing.T) *Store {
	t.Chdir(t.TempDir())
	s := open(t)
	check(t, commit(s, &Checkpoint{}, true, "a", padding))
	check(t, commit(s, &Checkpoint{}, true, padding, "b"))
	check(t, commit(s, &Checkpoint{}, false, "c"))
	check(t, commit(s, &Checkpoint{}, false, "d"))
	return s
}

func wantLoaded(t *testing.T, s *Store, want string) {
	t.Helper()
	if got := load(s); got != want {
		t.Errorf("loaded %q, want %q", got, want)
	}
}

func TestEntriesGoWithTheLastCheckpointThatNamesThem(t *testing.T) {
	s := grown(t)
	wantLoaded(t, s, "bd")
	check(t, commit(s, &Checkpoint{}, false))
	wantLoaded(t, s, "ac")
	check(t, commit(s, &Checkpoint{}, true, "e", padding))
	wantFiles(t, "checkpoint-0000000005", "checkpoint-0000000006", "entries-0000000001", "entries-0000000006", "lock")
	check(t, commit(s, &Checkpoint{}, true, "few"))
	wantFiles(t, "checkpoint-0000000006", "checkpoint-0000000007", "entries-0000000006", "lock")
	wantLoaded(t, s, "few")
}

func TestWhatACrashLeavesOfEntriesIsIgnored(t *testing.T) {
	grown(t).Close()
	check(t, os.WriteFile(even, []byte(padding+"bd and half of more"), 0o600))
	check(t, os.WriteFile("state/entries-0000000005", []byte("half"), 0o600))
	wantLoaded(t, open(t), "bd")
	wantFiles(t, "checkpoint-0000000003", "checkpoint-0000000004", "entries-0000000001", "entries-0000000002", "lock")
}

func TestDamagedEntriesCostOneCheckpoint(t *testing.T) {
	const passedOver = ", so state/checkpoint-0000000004 is passed over for the checkpoint before it; ac"
	s := grown(t)
	for _, content := range []string{"", padding + "b", padding + "bD", padding + "Bd", "!" + padding[1:] + "bd"} {
		check(t, os.WriteFile(even, []byte(content), 0o600))
		wantLoaded(t, s, even+" is damaged"+passedOver)
	}
	check(t, os.Remove(even))
	wantLoaded(t, s, even+" is missing"+passedOver)
	check(t, os.Remove(odd))
	wantLoaded(t, s, AllDamaged{"state"}.Error())
}

func TestACarriedCheckpointKeepsItsEntries(t *testing.T) {
	s := grown(t)
	earlier := &Checkpoint{Body: []byte("earlier")}
	check(t, commit(s, earlier, false, "e"))
	for range 3 {
		check(t, commit(s, &Checkpoint{Earlier: earlier}, true))
	}
	wantFiles(t, "checkpoint-0000000007", "checkpoint-0000000008", "entries-0000000001", "lock")
	last, _, err := s.Load(func(text string) { t.Error(text) })
	check(t, err)
	chunks, err := s.Chunks(last.Earlier)
	if check(t, err); string(last.Earlier.Body) != "earlier" || string(chunks) != "a"+padding+"ce" || last.Earlier.Format != formatVersion {
		t.Errorf("it carries %q of format %d, with %d bytes of entries", last.Earlier.Body, last.Earlier.Format, len(chunks))
	}
	check(t, os.Truncate(odd, 5))
	if _, err := s.Chunks(last.Earlier); !errors.As(err, &Damaged{}) {
		t.Errorf("entries that were cut short give the error %v", err)
	}
}

// Checkpoints outlive releases. If these bytes change, the old ones must still be read.
func TestSealedBytesStayForEver(t *testing.T) {
	c := Checkpoint{Body: []byte("last"), entries: entries{within: []byte("few")}}
	c.Earlier = &Checkpoint{Format: 3, Body: []byte("earlier"), entries: entries{file: 7, length: 100, checksum: 5}}
	const want = "cqlgen checkpoint go 3\n\x04last\x00\x00\x00\x03few\x01\x06\x07earlier\x0e\xc8\x01\x05\x00\x00"
	if got := seal(&c); string(got[:len(got)-crc32.Size]) != want {
		t.Errorf("the bytes are %q", got)
	}
}

func TestAFullDiskForEntriesHarmsNothing(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("needs /dev/full")
	}
	s := grown(t)
	for name, isWhole := range map[string]bool{"entries-0000000005": true, "checkpoint-0000000005.tmp": false} {
		check(t, os.Symlink("/dev/full", "state/"+name))
		if err := commit(s, &Checkpoint{}, isWhole, padding, "e"); err == nil || !strings.HasSuffix(err.Error(), "no space left on device") {
			t.Errorf("the error for %s is %v", name, err)
		}
	}
	if left, err := os.ReadFile(odd); err != nil || string(left) != "a"+padding+"c" {
		t.Errorf("%s has %d bytes, and the error %v", odd, len(left), err)
	}
	wantLoaded(t, s, "bd")
}
