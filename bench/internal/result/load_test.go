package result

import "testing"

func TestThreadsPredictWhatLimitsACluster(t *testing.T) {
	got, err := ParseThreads("1000 bytes between workers\n60.000 s Thread-9-calls-readers-executor[4, 4]\n" +
		"19.500 s kafka-reader\n0.500 s Thread-7-output-3-executor[6, 6]\n")
	if want := (Threads{Busiest: 60, Single: 0.5, Total: 80, Bytes: 1000}); err != nil || got != want {
		t.Fatalf("got %v, %v, want %v", got, err, want)
	}
	for _, test := range []struct {
		bytes    float64
		machines int
		seconds  float64
		limit    string
	}{{1000, 10, 1, "cores"}, {1000, 100, 0.5, "one task"}, {25e9, 2, 10, "network"}} {
		got.Bytes = test.bytes
		if seconds, limit := got.Predict(test.machines); seconds != test.seconds || limit != test.limit {
			t.Errorf("%v: got %v (%s)", test, seconds, limit)
		}
	}
}

func TestSerialWorkIsAddedUp(t *testing.T) {
	if total, err := ParseSerial("0.25 s loop\n0.5 s cutting\n"); err != nil || total != 0.75 {
		t.Errorf("got %v and %v, want 0.75", total, err)
	}
}
