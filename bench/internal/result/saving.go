package result

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Saving says what the checkpoints of a run cost.
type Saving struct {
	Checkpoints int     `json:"checkpoints"`
	Bytes       float64 `json:"bytes"`
	// Pause is the longest that events stood still for one, in milliseconds.
	Pause float64 `json:"pause"`
}

// ParseSaving reads what a run writes to the file that CQLGEN_CHECKPOINT_LOG names.
func ParseSaving(log string) (s Saving, err error) {
	for line := range strings.Lines(log) {
		var checkpoint struct {
			Bytes float64 `json:"bytes"`
			Pause float64 `json:"pause_ms"`
		}
		if err := json.Unmarshal([]byte(line), &checkpoint); err != nil {
			return s, fmt.Errorf("cannot read the checkpoint %q: %w", line, err)
		}
		s = Saving{s.Checkpoints + 1, s.Bytes + checkpoint.Bytes, max(s.Pause, checkpoint.Pause)}
	}
	return s, nil
}

// Saving is that of the run with the longest pause.
func (m Measurement) Saving() Saving {
	if m.Problem != "" || len(m.Savings) == 0 {
		return Saving{Bytes: unknown, Pause: unknown}
	}
	return slices.MaxFunc(m.Savings, func(a, b Saving) int { return cmp.Compare(a.Pause, b.Pause) })
}
