package result

import "testing"

func TestSavingHasAllBytesAndTheLongestPause(t *testing.T) {
	got, err := ParseSaving(`{"checkpoint":1,"bytes":5,"pause_ms":7.5}` + "\n" + `{"checkpoint":2,"bytes":6,"pause_ms":2}` + "\n")
	if want := (Saving{Checkpoints: 2, Bytes: 11, Pause: 7.5}); err != nil || got != want {
		t.Errorf("got %+v and %v, want %+v", got, err, want)
	}
	if _, err := ParseSaving(`{"bytes":`); err == nil {
		t.Error("a line that is cut short was read")
	}
}
