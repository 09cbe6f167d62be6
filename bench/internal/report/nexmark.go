package report

import (
	"fmt"

	"github.com/cqlgen/cqlgen/bench/internal/result"
)

// nexmark names its own machine, since it is mostly measured alone.
func nexmark(set *result.Set) string {
	t := table{{"Query", result.Flink.Title(), result.Go.Title(), "Times as fast", result.Storm.Title(), "Times as fast", "Rows checked"}}
	for _, query := range result.NexmarkQueries() {
		row, checked, isTaken := []string{query}, 0, false
		for _, engine := range []result.Engine{result.Flink, result.Go, result.Storm} {
			m := set.Find(result.Nexmark, query, engine)
			row, checked, isTaken = append(row, view(showSecondsAndPeak).cell(m)), max(checked, m.RowsOut), isTaken || m.Taken()
			if engine != result.Flink {
				row = append(row, figure(set.AgainstFlink(query, engine), ""))
			}
		}
		if isTaken {
			t = append(t, append(row, Thousands(checked)))
		}
	}
	if len(t) == 1 {
		return ""
	}
	return fmt.Sprintf("%s\n%s%s events on %s.\n", t.markdown(), nexmarkTargets(set), Thousands(result.NexmarkEvents(set.Rows)), set.Machine)
}

func nexmarkTargets(set *result.Set) string {
	t := table{{"Program", "Ratio", "Target", "Measured", "Verdict"}}
	for _, target := range set.NexmarkTargets() {
		measured, verdict := judge(target.Target)
		if target.Query != "" {
			measured += " (" + target.Query + ")"
		}
		t = append(t, []string{target.Subject.Engine.Title(), target.What, fmt.Sprintf("at least %g", target.Bound), measured, verdict})
	}
	if len(t) == 1 {
		return ""
	}
	return t.markdown() + "\n"
}
