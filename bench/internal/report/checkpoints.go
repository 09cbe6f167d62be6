package report

import (
	"strconv"

	"github.com/cqlgen/cqlgen/bench/internal/result"
)

// checkpoints names its own machine, since it is mostly measured alone.
func checkpoints(set *result.Set) string {
	t := table{{"Program", "Query", "Calls", "Without", "With", "Checkpoints", "Written"}}
	for _, with := range set.Measurements {
		if with.Engine == with.Engine.Plain() {
			continue
		}
		without, rows := set.Find(with.Input, with.Workload, with.Engine.Plain()), set.Rows
		if with.Input == result.PairedLong {
			rows *= result.LongFactor
		}
		saving := with.Saving()
		t = append(t, []string{
			without.Engine.Title(), with.Workload, Thousands(rows), view(showSecondsAndPeak).cell(without), view(showSecondsAndPeak).cell(with),
			strconv.Itoa(saving.Checkpoints), megabytes(saving.Bytes),
		})
	}
	if len(t) == 1 {
		return ""
	}
	return t.markdown() + "\nMeasured on " + set.Machine + ".\n"
}
