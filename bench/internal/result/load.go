package result

import (
	"fmt"
	"strings"
)

// Threads says what the Java threads of a run on Storm did, from the start of its first task.
type Threads struct {
	// Busiest, Single and Total are seconds on a processor: of one thread, of the busiest among the tasks
	// that are never split, and of all threads.
	Busiest float64 `json:"busiest"`
	Single  float64 `json:"single"`
	Total   float64 `json:"total"`
	// Bytes went from one worker to another.
	Bytes float64 `json:"bytes"`
}

// ParseThreads reads what a run writes to the file that CQLGEN_STORM_LOAD names.
func ParseThreads(text string) (t Threads, err error) {
	first, rest, _ := strings.Cut(text, "\n")
	if _, err := fmt.Sscanf(first, "%g bytes", &t.Bytes); err != nil {
		return t, fmt.Errorf("cannot read the load %q: %w", first, err)
	}
	err = readTimes(rest, func(seconds float64, line string) {
		t.Busiest, t.Total = max(t.Busiest, seconds), t.Total+seconds
		if strings.Contains(line, "-output-") || strings.Contains(line, "-cqlgen-report-") {
			t.Single = max(t.Single, seconds)
		}
	})
	return t, err
}

// ParseSerial adds up the file that CQLGEN_GO_LOAD names: the seconds of work that only one goroutine can do at a time.
func ParseSerial(text string) (total float64, err error) {
	err = readTimes(text, func(seconds float64, _ string) { total += seconds })
	return total, err
}

func readTimes(text string, take func(seconds float64, line string)) error {
	for line := range strings.Lines(text) {
		var seconds float64
		if _, err := fmt.Sscanf(line, "%g s", &seconds); err != nil {
			return fmt.Errorf("cannot read the load %q: %w", line, err)
		}
		take(seconds, line)
	}
	return nil
}

// SerialShare is the median share of the processor time that only one goroutine can spend at a time.
func (m Measurement) SerialShare() float64 {
	if m.Problem != "" {
		return unknown
	}
	return Median(m.SerialShares)
}

// Load has the median of each figure of the runs.
func (m Measurement) Load() Threads {
	median := func(figure func(Threads) float64) float64 {
		var values []float64
		for _, t := range m.Loads {
			values = append(values, figure(t))
		}
		if m.Problem != "" {
			return unknown
		}
		return Median(values)
	}
	return Threads{
		Busiest: median(func(t Threads) float64 { return t.Busiest }),
		Single:  median(func(t Threads) float64 { return t.Single }),
		Total:   median(func(t Threads) float64 { return t.Total }),
		Bytes:   median(func(t Threads) float64 { return t.Bytes }),
	}
}

// The machines that Predict assumes.
const (
	coresOfMachine = 8
	bytesOfLink    = 1.25e9 // a second
)

// Predict returns the least time that a run on two workers would take on so many machines, and what sets it.
func (t Threads) Predict(machines int) (seconds float64, limit string) {
	n := float64(machines)
	// Half of all that is sent goes between two workers, and all but one part in n between n.
	network := 2 * t.Bytes * (n - 1) / n / (n * bytesOfLink)
	switch seconds = max(t.Total/(n*coresOfMachine), t.Single, network); seconds {
	case t.Single:
		return seconds, "one task"
	case network:
		return seconds, "network"
	default:
		return seconds, "cores"
	}
}
