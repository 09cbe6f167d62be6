package shell

import (
	"slices"
	"testing"
)

func TestCompletion(t *testing.T) {
	s := &session{program: "CREATE STREAMSCHEMA señales WITH sensor_id INT;"}
	s.unfinished.add("SELECT sensor_id AS selected")
	head, completions, tail := s.complete("é, se FROM", 5)
	if head != "é, " || tail != " FROM" {
		t.Errorf("the line around the word is %q and %q", head, tail)
	}
	for _, want := range []string{"SELECT", "selected", "sensor_id", "señales"} {
		if !slices.Contains(completions, want) {
			t.Errorf("%v lacks %s", completions, want)
		}
	}
}
