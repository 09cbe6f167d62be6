package store

import (
	"os"
	"sync/atomic"
)

// writebackStep is a multiple of any page, so that none is sent to the disk while it is still being filled.
const writebackStep = 4 << 20

// Writeback sends a file to the disk as it grows, so that a checkpoint's sync has little left to wait for.
// The zero value is ready to use.
type Writeback struct {
	sent   int64
	isBusy atomic.Bool
}

// Reached is told how long the file has become. It does not wait.
func (w *Writeback) Reached(file *os.File, length int64) {
	from, to := w.sent, length&^(writebackStep-1)
	if to <= from || !w.isBusy.CompareAndSwap(false, true) {
		return
	}
	w.sent = to
	go func() {
		startWriteback(file, from, to-from)
		w.isBusy.Store(false)
	}()
}
