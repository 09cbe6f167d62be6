// Loop computes the benchmarks' workloads as a Go programmer would by hand: one thread, Go's
// map, and no checks on the input. Its time is the unit of the ratios, and its rows are those
// that every engine must match.
//
//	loop WORKLOAD OUT CALLS [PLACES]
package main

import (
	"log"
	"os"
)

const (
	minute = 60_000
	day    = 24 * 60 * minute
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 4 || os.Args[1] == "join" && len(os.Args) < 5 {
		log.Fatal("usage: loop WORKLOAD OUT CALLS [PLACES]")
	}
	out, calls := create(os.Args[2]), open(os.Args[3])
	switch os.Args[1] {
	case "filter":
		filter(calls, out)
	case "billing":
		billing(calls, out)
	case "count":
		count(calls, out)
	case "join":
		join(calls, open(os.Args[4]), out)
	case "rolling":
		rolling(calls, out)
	case "pattern":
		pattern(calls, out, 6, 10*minute)
	case "waiting":
		pattern(calls, out, 60, 20*60*minute)
	case "short":
		ranges(calls, out, 2*minute, minute)
	case "long":
		ranges(calls, out, 2000*minute, 1000*minute)
	case "overlap":
		ranges(calls, out, 2000*minute, minute)
	case "timewindow":
		timeWindows(calls, out, day, day/2)
	default:
		log.Fatalf("there is no workload %s", os.Args[1])
	}
	out.close()
}
