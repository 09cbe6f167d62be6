package text

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"runtime"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

const (
	defaultBlockSize = 256<<10 - padding
	// usualWorkers decode faster than one goroutine can use the rows.
	usualWorkers = 4
)

// reader reads a file or a pipe. It decodes ahead, on goroutines of its own, unless it is to work on demand.
type reader struct {
	in      io.Reader
	options format.Options
	shape   *format.Shape
	target  *format.Target
	seen    seenFields
	// table is nil unless a table's format says how records are written.
	table *tableSyntax
	// jobs are in the order of the input. Their number bounds the memory of one that is read faster than it is used.
	jobs    chan *job
	closed  chan struct{}
	closing sync.Once

	// turn is filled by the worker whose turn it is to read. It then decodes what it has read, while
	// that is in its core's cache.
	turn    chan struct{}
	text    *format.Text
	cutter  cutter
	dialect *format.Dialect
	notices []string
	ended   bool

	// line is the first line of the batch that Next returns next. The first worker sets it.
	line int64
	err  error
	// decode is nil unless Next has begun to work on demand.
	decode func(*batch, chunk)
}

// job is a batch that may not be decoded yet, or the error that ends the input.
type job struct {
	batch
	err     error
	decoded sync.WaitGroup
}

func newReader(in io.Reader, shape *format.Shape, options format.Options) format.Reader {
	return startReader(in, shape, options, nil)
}

func startReader(in io.Reader, shape *format.Shape, options format.Options, table *tableSyntax) format.Reader {
	if options.BlockSize == 0 {
		options.BlockSize = defaultBlockSize
	}
	options.Workers = max(options.Workers, usualWorkers)
	r := &reader{
		in:      in,
		table:   table,
		options: options,
		target:  format.NewTarget(shape, options),
		shape:   shape,
		jobs:    make(chan *job, options.Workers),
		closed:  make(chan struct{}),
		turn:    make(chan struct{}, 1),
	}
	if !options.OnDemand {
		go r.start()
	}
	return r
}

func (r *reader) Next() (*format.Batch, error) {
	if r.err != nil {
		return nil, r.err
	}
	if r.options.OnDemand && len(r.jobs) == 0 {
		r.workOnce()
	}
	defer r.options.Serial.NoteWait(time.Now())
	select {
	case j := <-r.jobs:
		if r.err = j.err; r.err != nil {
			return nil, r.err
		}
		j.decoded.Wait()
		j.Number(r.options.Name, r.line)
		r.line += j.lines
		j.End.Line += r.line
		return j.Batch, nil
	case <-r.closed:
		r.err = io.EOF
		return nil, r.err
	}
}

func (r *reader) Unseen() []string { return r.seen.unseen(r.target) }

func (r *reader) Close() { r.closing.Do(func() { close(r.closed) }) }

func (r *reader) start() {
	if err := r.open(); err != nil {
		r.end(err)
		return
	}
	for range min(runtime.GOMAXPROCS(0), r.options.Workers) {
		go r.work()
	}
}

func (r *reader) workOnce() {
	if r.decode == nil {
		if err := r.open(); err != nil {
			r.end(err)
			return
		}
		r.decode = r.newDecoder()
	}
	r.decodeNext(r.decode)
}

func (r *reader) blockSize() int {
	if r.options.Room != nil {
		return r.options.Room() - padding
	}
	return r.options.BlockSize
}

// open learns the input's format, and goes to its first record that is wanted.
func (r *reader) open() (err error) {
	r.text = format.OpenText(r.in, r.options.Encoding)
	r.cutter.window = window{in: r.text, blockSize: r.blockSize()}
	var metadata []byte
	if r.table != nil {
		t := r.table.newTarget(r.shape, r.options)
		r.cutter.syntax, r.cutter.table, metadata = tableRecords, r.table.newParser(t), t.appendMetadata(nil, r.options.Metadata)
	} else if r.target.IsPlainText() {
		r.cutter.syntax = plainLines
	} else if serde := r.options.Serde; serde != nil {
		r.cutter.detection, err = serdeSyntax(r.target, serde)
	} else {
		err = r.cutter.detect(r.target, r.text.Encoding, r.options.Live)
	}
	if err != nil {
		return err
	}
	if r.cutter.notice != "" {
		r.notice(r.cutter.notice)
	}
	if r.dialect = r.cutter.dialect(r.options.Serde); metadata != nil {
		r.dialect.Header = string(metadata)
	}
	if r.line = 1 + r.cutter.skipHeader(); r.options.From.Offset > r.cutter.offset {
		return r.resume(r.options.From)
	}
	r.line = max(r.line, r.options.From.Line)
	return nil
}

func (r *reader) work() {
	for decode, more := r.newDecoder(), true; more; {
		more = r.decodeNext(decode)
		if r.options.Prepare != nil {
			runtime.Gosched() // With every core at work, whoever waits for the batch would have none.
		}
	}
}

// decodeNext reports whether the input had another chunk.
func (r *reader) decodeNext(decode func(*batch, chunk)) bool {
	j, c := r.cut()
	if j == nil {
		return false
	}
	b := &j.batch
	if b.Data, b.lines = c.text, c.lines; !utf8.ValidString(c.text) {
		b.failed = r.text.Encoding
	}
	if c.truncated {
		b.rejectLong(0, c.text)
	} else {
		decode(b, c)
	}
	if r.options.Prepare != nil {
		r.options.Prepare(b.Batch)
	}
	j.decoded.Done()
	return true
}

// cut reads a chunk and queues a job for it. It returns no job once the input has ended.
func (r *reader) cut() (*job, chunk) {
	r.turn <- struct{}{}
	defer func() { <-r.turn }()
	if r.ended {
		return nil, chunk{}
	}
	began, b := time.Now(), r.shape.NewBatch()
	if b.Block != nil {
		r.cutter.spare = b.Block
	}
	r.cutter.blockSize = r.blockSize()
	c, err := r.cutter.next()
	if err != nil {
		r.end(err)
		return nil, chunk{}
	}
	b.Block, b.Dialect, b.End, b.IsTail = c.block, r.dialect, r.position(), c.isTail && !r.options.Live
	j := r.newJob(b)
	j.decoded.Add(1)
	r.options.Serial.NoteCutting(began)
	r.queue(j)
	return j, c
}

func (r *reader) newJob(b *format.Batch) *job {
	j := &job{batch: batch{Batch: b}}
	j.Notices, r.notices = r.notices, nil
	return j
}

func (r *reader) queue(j *job) {
	select {
	case r.jobs <- j:
	case <-r.closed:
		r.ended = true
	}
}

func (r *reader) end(err error) {
	r.ended = true
	if len(r.notices) > 0 {
		r.queue(r.newJob(r.shape.NewBatch()))
	}
	var pathError *fs.PathError
	if errors.As(err, &pathError) {
		err = pathError.Err // It would repeat the name.
	}
	if err != io.EOF {
		err = fmt.Errorf("%s: %w", r.options.Name, err)
	}
	r.queue(&job{err: err})
}

func (r *reader) notice(text string) { r.notices = append(r.notices, r.options.Name+": "+text) }
