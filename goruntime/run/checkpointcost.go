package run

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"time"
)

// costLogVariable names a file that gets a line for each checkpoint.
const costLogVariable = "CQLGEN_CHECKPOINT_LOG"

// checkpointCost is such a line. Its times are in milliseconds.
type checkpointCost struct {
	Number  int64 `json:"checkpoint"`
	Bytes   int64 `json:"bytes"`
	IsWhole bool  `json:"whole"`
	// Pause is the longest that events stood still for it. Gap is the longest turn of the run's loop until the sweep
	// was through, whatever took the time.
	Pause float64 `json:"pause_ms"`
	Gap   float64 `json:"gap_ms"`
	Took  float64 `json:"took_ms"`
	// eventsWait is false before a run's first event, and after the end of its inputs.
	eventsWait bool
}

func inMilliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

func (c *checkpointCost) note(pause, gap time.Duration) {
	if c.eventsWait {
		c.Pause, c.Gap = max(c.Pause, inMilliseconds(pause)), max(c.Gap, inMilliseconds(gap))
	}
}

func (c *checkpointCost) log(took time.Duration) error {
	path := os.Getenv(costLogVariable)
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if c.Took = inMilliseconds(took); err == nil {
		err = cmp.Or(json.NewEncoder(file).Encode(c), file.Close())
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", costLogVariable, err)
	}
	return nil
}
