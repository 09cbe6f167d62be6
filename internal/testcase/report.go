package testcase

import (
	"fmt"
	"strings"
)

// Report describes each result, and ends with the line "N passed, N failed".
func Report(results []Result) (text string, failed int) {
	var report strings.Builder
	for _, result := range results {
		if result.Err == nil {
			fmt.Fprintf(&report, "ok    %s\n", result.Dir)
			continue
		}
		failed++
		fmt.Fprintf(&report, "FAIL  %s\n", result.Dir)
		for line := range strings.SplitSeq(result.Err.Error(), "\n") {
			fmt.Fprintf(&report, "      %s\n", line)
		}
	}
	fmt.Fprintf(&report, "%d passed, %d failed\n", len(results)-failed, failed)
	return report.String(), failed
}
