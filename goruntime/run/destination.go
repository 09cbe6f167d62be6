package run

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"syscall"

	"github.com/cqlgen/cqlgen/goruntime/connector"
	"github.com/cqlgen/cqlgen/goruntime/internal/core"
)

const bufferSize = 64 << 10

// errClosedPipe ends a run quietly: whoever read its results has seen enough.
var errClosedPipe = errors.New("the reader of an output has gone")

// writer takes whole rows.
type writer interface {
	write(rows []byte) error
	// flush makes what was written visible. With confirm, it also waits until that has been accepted.
	flush(confirm bool) error
	close() error
}

// destination buffers the rows for a writer. An error fails the run.
type destination struct {
	core.Sink
	name          string
	writer        writer
	program       *core.Program
	dirty, broken bool
}

func (r *runner) newDestination(name string, w writer, limit int) *destination {
	d := &destination{name: name, writer: w, program: r.program}
	d.Sink = core.Sink{Limit: limit, Drain: d.drain}
	r.destinations = append(r.destinations, d)
	return d
}

func (d *destination) drain() {
	if len(d.Buffer) > 0 && !d.broken {
		d.dirty = true
		d.check(d.writer.write(d.Buffer))
	}
	d.Buffer = d.Buffer[:0]
}

func (d *destination) flush(confirm bool) {
	if d.drain(); (d.dirty || confirm) && !d.broken {
		d.dirty = false
		d.check(d.writer.flush(confirm))
	}
}

func (d *destination) check(err error) {
	if err == nil || d.broken {
		return
	}
	d.broken = true
	if errors.Is(err, syscall.EPIPE) {
		d.program.Fail(errClosedPipe)
		return
	}
	if errors.Is(d.program.Err, errClosedPipe) {
		d.program.Err = nil // A real failure must not pass quietly.
	}
	d.program.Fail(cannotWrite(d.name, err))
}

// plainWriter does not close what it writes to.
type plainWriter struct{ out io.Writer }

func (w plainWriter) write(rows []byte) error {
	_, err := w.out.Write(rows)
	return err
}

func (plainWriter) flush(bool) error { return nil }

func (plainWriter) close() error { return nil }

type fileWriter struct {
	plainWriter
	file *os.File
	// zipped is nil unless the file's name asks for gzip.
	zipped *gzip.Writer
}

func newFileWriter(file *os.File) fileWriter {
	if strings.HasSuffix(strings.ToLower(file.Name()), ".gz") {
		zipped := gzip.NewWriter(file)
		return fileWriter{plainWriter{zipped}, file, zipped}
	}
	return fileWriter{plainWriter{file}, file, nil}
}

func (w fileWriter) flush(bool) error {
	if w.zipped == nil {
		return nil
	}
	return w.zipped.Flush()
}

func (w fileWriter) close() (err error) {
	if w.zipped != nil {
		err = w.zipped.Close()
	}
	return cmp.Or(err, w.file.Close())
}

// topicWriter is given one row at a time.
type topicWriter struct {
	output connector.Output
	ctx    context.Context
}

func (w topicWriter) write(row []byte) error {
	return w.output.Write(bytes.TrimSuffix(row, []byte("\n")))
}

func (w topicWriter) flush(confirm bool) error {
	if !confirm {
		return nil
	}
	return w.output.Flush(w.ctx)
}

func (w topicWriter) close() error { return w.output.Close() }
