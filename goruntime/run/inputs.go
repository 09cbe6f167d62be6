package run

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/connector"
	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/internal/core"
	"github.com/cqlgen/cqlgen/goruntime/kafka"
)

// feed brings the batches of a partition from the goroutine that waits for them.
type feed struct {
	partition  core.Partition
	deliveries chan delivery
	// early are the deliveries that were looked at before the run began.
	early []delivery
	// unseen returns the attributes that no JSON record has had.
	unseen  func() []string
	hadRows bool
}

type delivery struct {
	batch *core.Batch
	err   error
}

// topic is an input that has offsets.
type topic struct {
	connector.Input
	input     *core.Input
	ledgers   []*core.Ledger
	committed []int64
	warned    bool
}

func (r *runner) openInput(in *core.Input, where string) error {
	if kafka.IsURL(where) {
		return r.openTopic(in, where)
	}
	name := where
	info, err := os.Stat(where)
	if where == standard {
		name = "standard input"
		info, err = r.stdin.Stat()
	}
	if err == nil && info.IsDir() {
		err = errIsFolder
	}
	if err != nil {
		return cannotRead(in.Name, name, err)
	}
	isFile := info.Mode().IsRegular()
	var bytes io.Reader = r.stdin
	if where != standard {
		file := &lazyFile{path: where}
		if isFile && file.open() != nil {
			return cannotRead(in.Name, name, file.err)
		}
		r.closeAtEnd(file.close)
		bytes = file
	}
	if isFile {
		r.protected = append(r.protected, info)
		bytes = r.progress.track(bytes, info.Size())
	}
	reader := in.Decoder.Reader(bytes, r.formatOptions(in, name, !isFile))
	r.closeAtEnd(reader.Close)
	r.startFeed(core.Partition{Input: in, Name: name, IsFile: isFile, Live: !isFile}, reader.Next, reader.Unseen)
	return nil
}

func (r *runner) formatOptions(in *core.Input, name string, live bool) format.Options {
	options := format.Options{Name: name, Live: live, Unused: in.Unused}
	if in.Time == core.ByField || in.Time == core.Undecided {
		options.TimeField = in.TimeField
	}
	for _, route := range r.routes {
		if route.stream != nil && !route.stream.IsOutput {
			options.Unused = nil
		}
	}
	return options
}

func (r *runner) openTopic(in *core.Input, url string) error {
	opened, err := kafka.OpenInput(r.reading, url, r.settings.kafka)
	if err != nil {
		return err
	}
	r.closeAtEnd(func() { _ = opened.Close() }) // Nothing is lost if a reader fails to say goodbye.
	t := &topic{Input: opened, input: in}
	for _, source := range opened.Partitions() {
		partition := core.Partition{Input: in, Name: source.Name(), Live: opened.Live(), CaughtUp: source.CaughtUp}
		if r.settings.kafka.Group != "" {
			partition.Ledger = &core.Ledger{}
			t.ledgers = append(t.ledgers, partition.Ledger)
		}
		messages := in.Decoder.Messages(r.formatOptions(in, source.Name(), true))
		r.startFeed(partition, func() (*core.Batch, error) { return readMessages(r.reading, source, messages) }, messages.Unseen)
	}
	if len(t.ledgers) > 0 {
		r.topics = append(r.topics, t)
	}
	return nil
}

func readMessages(ctx context.Context, source connector.Partition, decoder core.Messages) (*core.Batch, error) {
	messages, err := source.Read(ctx)
	if err != nil {
		return nil, err
	}
	for _, m := range messages {
		decoder.Add(m.Value, m.Offset+1)
	}
	batch := decoder.Take()
	batch.NextOffset = messages[len(messages)-1].Offset + 1
	return batch, nil
}

func (r *runner) startFeed(partition core.Partition, next func() (*core.Batch, error), unseen func() []string) {
	f := &feed{partition: partition, deliveries: make(chan delivery, 1), unseen: unseen}
	f.partition.Take = func() (*core.Batch, error) {
		batch, err := f.take(r.reading)
		f.hadRows = f.hadRows || batch != nil
		return batch, err
	}
	r.feeds = append(r.feeds, f)
	r.live = r.live || partition.Live
	go f.deliver(r.reading, next, r.wake)
}

func (f *feed) deliver(ctx context.Context, next func() (*core.Batch, error), wake chan<- struct{}) {
	for {
		batch, err := next()
		if ctx.Err() != nil {
			return
		}
		if batch != nil {
			batch.Arrived = time.Now()
		}
		select {
		case f.deliveries <- delivery{batch, err}:
		case <-ctx.Done():
			return
		}
		select {
		case wake <- struct{}{}:
		default:
		}
		if err != nil {
			return
		}
	}
}

// take waits only for a file. The wait is short, and makes the order in which unconnected parts take
// turns the same in every run.
func (f *feed) take(ctx context.Context) (*core.Batch, error) {
	if len(f.early) > 0 {
		d := f.early[0]
		f.early = f.early[1:]
		return d.batch, d.err
	}
	if !f.partition.IsFile && len(f.deliveries) == 0 {
		return nil, nil
	}
	select {
	case d := <-f.deliveries:
		return d.batch, d.err
	case <-ctx.Done():
		return nil, nil
	}
}

// pipeGrace is how long a pipe's first records are waited for before the outputs are opened anyway.
const pipeGrace = 200 * time.Millisecond

// checkInputs looks at the start of each input, so that a wrong header harms no output.
func (r *runner) checkInputs() error {
	grace, cancel := context.WithTimeout(r.reading, pipeGrace)
	defer cancel()
	for _, f := range r.feeds {
		ctx := grace
		if f.partition.IsFile {
			ctx = r.reading
		}
		if err := f.check(ctx); err != nil {
			return err
		}
	}
	return nil
}

// mostEarly bounds the search for a first row in an input that starts with nothing but rejects.
const mostEarly = 16

func (f *feed) check(ctx context.Context) error {
	for len(f.early) < mostEarly {
		select {
		case d := <-f.deliveries:
			f.early = append(f.early, d)
			switch {
			case errors.Is(d.err, io.EOF):
				return nil
			case d.err != nil:
				return d.err
			case d.batch.Rows.Len() > 0:
				return f.partition.Input.DecideTime(d.batch, &f.partition)
			}
		case <-ctx.Done():
			return nil
		}
	}
	return nil
}
