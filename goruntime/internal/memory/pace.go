package memory

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Pace has the collector run as often as is cheap, unless GOGC is set. By itself it lets garbage grow as large as all
// that is live, although its work follows only the part that holds pointers, and large state holds few.
func Pace() {
	if os.Getenv("GOGC") == "" {
		pace(0)
	}
}

// pace runs again after each collection.
func pace(int) {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(samples)
	debug.SetGCPercent(garbagePercent(samples[0].Value.Uint64(), samples[1].Value.Uint64()))
	runtime.AddCleanup(new(*int), pace, 0)
}

// garbagePercent returns how much garbage may pile up, given the bytes that are live and those that hold pointers.
func garbagePercent(live, scanned uint64) int {
	const least, usual, leastBytes, smallHeap = 5, 100, 4 << 20, 32 << 20
	if live < smallHeap {
		return usual
	}
	return int(min(max(100*max(2*scanned, leastBytes)/live, least), usual))
}
