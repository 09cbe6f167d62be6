package rows

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"
)

// digest reads a folder with one file for each text.
func digest(t *testing.T, header bool, texts ...string) Digest {
	t.Helper()
	dir := t.TempDir()
	for i, text := range texts {
		if err := os.WriteFile(filepath.Join(dir, strconv.Itoa(i)), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	d, err := Read(dir, header)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestCompare(t *testing.T) {
	want := digest(t, false, "a,1\na,1\nb,2\n")
	for _, c := range []struct {
		name             string
		got              Digest
		match, sameOrder bool
	}{
		{"the same", digest(t, false, "a,1\na,1\nb,2\n"), true, true},
		{"below a header", digest(t, true, "k,v\na,1\na,1\nb,2\n"), true, true},
		{"in two files", digest(t, false, "a,1\n", "a,1\nb,2\n"), true, true},
		{"in another order", digest(t, false, "a,1\nb,2\na,1\n"), true, false},
		{"a changed value", digest(t, false, "a,1\na,1\nb,3\n"), false, false},
		{"values swapped between rows", digest(t, false, "a,1\na,2\nb,1\n"), false, false},
		{"a lost duplicate", digest(t, false, "a,1\nb,2\n"), false, false},
		{"another row twice", digest(t, false, "c,9\nc,9\nb,2\n"), false, false},
		{"no rows", digest(t, false), false, false},
	} {
		if err := c.got.Match(want); (err == nil) != c.match {
			t.Errorf("%s: Match = %v", c.name, err)
		}
		if same := c.got.SameOrder(want); same != c.sameOrder {
			t.Errorf("%s: SameOrder = %v", c.name, same)
		}
	}
}

func TestMissingOutputIsNotEmptyOutput(t *testing.T) {
	if _, err := Read(filepath.Join(t.TempDir(), "out.csv"), false); err == nil {
		t.Error("no error for a file that was never written")
	}
}
