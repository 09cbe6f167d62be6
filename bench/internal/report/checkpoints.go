package report

import (
	"fmt"
	"strconv"

	"github.com/cqlgen/cqlgen/bench/internal/result"
)

// mostCheckpointCost bounds the time with checkpoints, as a multiple of that without.
const mostCheckpointCost = 1.15

// checkpoints names its own machine, since it is mostly measured alone.
func checkpoints(set *result.Set) string {
	t := table{{"Program", "Query", "Calls", "Without", "With", "Checkpoints", "Ratio", fmt.Sprintf("At most %.2f", mostCheckpointCost)}}
	for _, with := range set.Measurements {
		if with.Engine == with.Engine.Plain() {
			continue
		}
		without, rows := set.Find(with.Input, with.Workload, with.Engine.Plain()), set.Rows
		if with.Input == result.PairedLong {
			rows *= result.LongFactor
		}
		ratio, verdict := judge(result.Target{
			Subject: with, Base: without, Ratio: with.Net() / without.Net(), Bound: mostCheckpointCost, AtMost: true,
		})
		t = append(t, []string{
			without.Engine.Title(), with.Workload, Thousands(rows), view(showSeconds).cell(without), view(showSeconds).cell(with),
			strconv.Itoa(with.Checkpoints), ratio, verdict,
		})
	}
	if len(t) == 1 {
		return ""
	}
	return t.markdown() + "\nMeasured on " + set.Machine + ".\n"
}
