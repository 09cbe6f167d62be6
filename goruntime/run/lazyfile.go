package run

import (
	"os"
	"sync"
	"sync/atomic"
)

// lazyFile opens a file when it is first read, since opening a named pipe waits for its writer.
type lazyFile struct {
	path string
	once sync.Once
	file atomic.Pointer[os.File]
	err  error
}

func (f *lazyFile) open() error {
	f.once.Do(func() {
		var file *os.File
		file, f.err = os.Open(f.path)
		f.file.Store(file)
	})
	return f.err
}

func (f *lazyFile) Read(p []byte) (int, error) {
	if err := f.open(); err != nil {
		return 0, err
	}
	return f.file.Load().Read(p)
}

func (f *lazyFile) close() {
	if file := f.file.Load(); file != nil {
		_ = file.Close() // It was only read.
	}
}
