package run

import (
	"cmp"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"syscall"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/internal/core"
	"github.com/cqlgen/cqlgen/goruntime/internal/store"
)

const bufferSize = 64 << 10

// errClosedPipe ends a run quietly: whoever read its results has seen enough.
var errClosedPipe = errors.New("the reader of an output has gone")

// writer is an open output.
type writer interface {
	// flush makes what was written visible. With confirm, it also waits until that has been accepted.
	flush(confirm bool) error
	close() error
}

// byteWriter takes any number of whole rows at once.
type byteWriter interface {
	writer
	write(rows []byte) error
}

// destination gathers the rows for a writer. An error fails the run.
type destination struct {
	core.Sink
	name          string
	writer        writer
	program       *core.Program
	dirty, broken bool
	// One of bytes and messages is the writer again, and so may file be. One route leads to either of the last two.
	bytes    byteWriter
	messages messageWriter
	file     *fileWriter
	route    route
}

func (r *runner) newDestination(name string, w writer) *destination {
	d := &destination{name: name, writer: w, program: r.program}
	if d.messages, _ = w.(messageWriter); d.messages != nil {
		d.Sink = core.Sink{Drain: d.send}
	} else {
		d.Sink, d.bytes = core.Sink{Limit: bufferSize, Drain: d.drain}, w.(byteWriter)
	}
	r.destinations = append(r.destinations, d)
	return d
}

func (d *destination) drain() {
	if len(d.Buffer) > 0 && !d.broken {
		d.dirty = true
		d.check(d.bytes.write(d.Buffer))
	}
	d.Buffer = d.Buffer[:0]
}

// send passes on the one row in the buffer, or makes a reject of it.
func (d *destination) send() {
	row := encodedRow{d.Buffer, d.Last}
	if d.Buffer = d.Buffer[:0]; d.broken {
		return
	}
	if len(row.Message) == 0 && d.route.packer != nil {
		d.route.stream.Written--
	} else if err := d.messages.check(row); err == nil {
		d.dirty = true
		d.check(d.messages.send(row))
	} else if stream := d.route.stream; stream != nil {
		stream.Written--
		d.program.RejectWork(core.Overflow, rowRefused(stream.Name, err), stream.Name)
	}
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
	file *os.File
	// zipped is nil unless the file's name asks for gzip. inMember is set while it owes a trailer.
	zipped   *gzip.Writer
	inMember bool
	// tail is nil unless checkpoints cut the file back. synced is its length at the last of them, or -1.
	tail   *tail
	synced int64
	ahead  store.Writeback
	// adopted is set if the file has rows that no checkpoint knows of.
	adopted bool
}

func newFileWriter(f *outputFile, kept *tail) *fileWriter {
	w := &fileWriter{file: f.target(), tail: kept, synced: -1, adopted: f.adopted}
	if format.IsZipped(f.route.where) {
		// Even a file with no rows needs a member.
		w.zipped, w.inMember = gzip.NewWriter(w), f.kept.length == 0
	}
	return w
}

// Write takes the bytes that the file is to hold.
func (w *fileWriter) Write(p []byte) (int, error) {
	if w.tail != nil {
		w.ahead.Reached(w.file, w.tail.length)
		w.tail.add(p)
	}
	return w.file.Write(p)
}

func (w *fileWriter) write(rows []byte) (err error) {
	if w.inMember = w.zipped != nil; w.inMember {
		_, err = w.zipped.Write(rows)
	} else {
		_, err = w.Write(rows)
	}
	return err
}

func (w *fileWriter) flush(bool) error {
	if !w.inMember {
		return nil
	}
	return w.zipped.Flush()
}

// endMember leaves a gzip file whole, so that it can be cut back to here.
func (w *fileWriter) endMember() error {
	if !w.inMember {
		return nil
	}
	err := w.zipped.Close()
	w.inMember = false
	w.zipped.Reset(w)
	return err
}

func (w *fileWriter) close() error { return cmp.Or(w.endMember(), w.file.Close()) }
