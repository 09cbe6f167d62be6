package memory

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// allowed is the bytes of garbage that may pile up however little is live.
var allowed atomic.Uint64

// Pace has the collector run as often as is cheap, unless GOGC is set. By itself it lets garbage grow as large as all
// that is live, although its work follows only the part that holds pointers, and large state holds few.
func Pace() {
	if os.Getenv("GOGC") == "" {
		pace(0)
	}
}

// AllowGarbage is for a library that takes a large new buffer for all that it reads, and so would start a collection
// with each. It counts from the next.
func AllowGarbage(bytes uint64) { allowed.Store(bytes) }

// pace runs again after each collection.
func pace(int) {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(samples)
	live, scanned := samples[0].Value.Uint64(), samples[1].Value.Uint64()
	debug.SetGCPercent(max(garbagePercent(live, scanned), percentFor(allowed.Load(), live)))
	runtime.AddCleanup(new(*int), pace, 0)
}

// garbagePercent returns how much garbage may pile up, given the bytes that are live and those that hold pointers. It
// is the usual from a third on, and below that a byte of garbage costs at most about as much as in a heap full of them.
func garbagePercent(live, scanned uint64) int {
	const least, usual, smallHeap = 5, 100, 40 << 20
	if live < smallHeap {
		return usual
	}
	share := float64(scanned) / float64(live)
	return min(max(int(9*share*share*usual), least), usual)
}

// percentFor returns what allows some bytes of garbage. The collector takes a smaller heap for one of 4 MiB.
func percentFor(garbage, live uint64) int { return int(100 * garbage / max(live, 4<<20)) }
