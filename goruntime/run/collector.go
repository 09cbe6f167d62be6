package run

import (
	"os"
	"runtime"
)

// ballast is never touched, so it takes address space and no memory.
var ballast []byte

// tuneCollector keeps the collector from running every few chunks of input while the heap is small.
// Unlike a higher GOGC, it does not multiply the memory of a large state.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		ballast = make([]byte, 16<<20)
		runtime.KeepAlive(ballast)
	}
}
