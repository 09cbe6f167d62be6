package run

import (
	"context"
	"io"
	"os"

	"github.com/cqlgen/cqlgen/goruntime/connector"
	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/internal/core"
	"github.com/cqlgen/cqlgen/goruntime/kafka"
)

// topic is an input that has offsets.
type topic struct {
	connector.Input
	input     *core.Input
	ledgers   []*core.Ledger
	committed []int64
	warned    bool
}

func (r *runner) openInput(in *core.Input, where string) error {
	if in.Source.Random != nil {
		r.openRandom(in)
		return nil
	}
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
	context.AfterFunc(r.reading, reader.Close)
	r.startFeed(core.Partition{Input: in, Name: name, IsFile: isFile, Live: !isFile}, reader.Next, reader.Unseen)
	return nil
}

func (r *runner) formatOptions(in *core.Input, name string, live bool) format.Options {
	options := format.Options{Name: name, Live: live, Unused: in.Unused, Paths: in.Paths, Serde: in.Source.Serde}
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
	options := r.topicOptions(in)
	opened, err := kafka.OpenInput(r.reading, url, options)
	if err != nil {
		return err
	}
	r.closeAtEnd(func() { _ = opened.Close() }) // Nothing is lost if a reader fails to say goodbye.
	t := &topic{Input: opened, input: in}
	for _, source := range opened.Partitions() {
		partition := core.Partition{Input: in, Name: source.Name(), Live: opened.Live(), CaughtUp: source.CaughtUp}
		if options.Group != "" {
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
