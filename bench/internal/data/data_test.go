package data

import (
	"os"
	"strings"
	"testing"
)

func read(t *testing.T, set Set, file File) string {
	t.Helper()
	path, err := set.Ensure(t.TempDir(), file)
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// If these bytes change, version must too, or files from before would be reused.
func TestFirstRows(t *testing.T) {
	for file, want := range map[File]string{
		Calls:     "613889560,637671341,76,1767225600000\n646575524,682344179,518,1767225600050\n",
		CallsJSON: `{"idcaller":"613889560","idreceiver":"637671341","duration":76,"timestamp":1767225600000}` + "\n",
		Places:    "688809197,790,1767225600025\n698029378,789,1767225600275\n",
	} {
		if got := read(t, Set{Rows: 10, Keys: 10_000}, file); !strings.HasPrefix(got, want) {
			t.Errorf("%s is\n%swant it to start with\n%s", file, got, want)
		}
	}
}

func TestRowsAndKeys(t *testing.T) {
	rows, callers := 0, map[string]bool{}
	for line := range strings.Lines(read(t, Set{Rows: 5000, Keys: 100}, Calls)) {
		caller, _, _ := strings.Cut(line, ",")
		callers[caller] = true
		rows++
	}
	if rows != 5000 || len(callers) != 100 {
		t.Errorf("%d rows of %d callers, want 5000 of 100", rows, len(callers))
	}
}
