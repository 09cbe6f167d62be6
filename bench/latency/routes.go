package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"os/exec"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
)

// route takes calls to a program, and brings its rows back.
type route interface {
	send(lines []byte) error
	// receive waits for some rows, which are valid until it is called again.
	receive() (iter.Seq[[]byte], error)
	// end tells the program to.
	end() error
	close()
}

// connector gives a route to a program that has not been started.
type connector func(context.Context, *exec.Cmd) (route, error)

var newline = []byte("\n")

// pipes are the program's standard input and output.
type pipes struct {
	in  io.WriteCloser
	out io.Reader
	// buffer holds what has been read, of which half is the start of a row.
	buffer, half []byte
}

func newPipes(_ context.Context, cmd *exec.Cmd) (route, error) {
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	return &pipes{in: in, out: out, buffer: make([]byte, 1<<16)}, cmp.Or(inErr, outErr)
}

func (p *pipes) send(lines []byte) error {
	_, err := p.in.Write(lines)
	return err
}

func (p *pipes) receive() (iter.Seq[[]byte], error) {
	kept := copy(p.buffer, p.half)
	n, err := p.out.Read(p.buffer[kept:])
	text := p.buffer[:kept+n]
	end := bytes.LastIndexByte(text, '\n')
	p.half = text[end+1:]
	if end < 0 {
		return func(func([]byte) bool) {}, err
	}
	return bytes.SplitSeq(text[:end], newline), err
}

func (p *pipes) end() error { return p.in.Close() }

func (*pipes) close() {} // The command does that.

// topics are one for the calls and one for the rows, each of one partition.
type topics struct {
	ctx    context.Context
	cmd    *exec.Cmd
	client *kgo.Client
	sent   *kgo.FirstErrPromise
}

func newTopics(ctx context.Context, cmd *exec.Cmd, broker string, number int) (route, error) {
	in, out := fmt.Sprint("calls", number), fmt.Sprint("rows", number)
	cmd.Args = append(cmd.Args, "--input", "calls=kafka://"+broker+"/"+in, "--output", "out=kafka://"+broker+"/"+out+"?format=csv")
	client, err := kgo.NewClient(kgo.SeedBrokers(broker), kgo.DefaultProduceTopic(in), kgo.ProducerLinger(0),
		kgo.ProducerBatchCompression(kgo.NoCompression()), kgo.FetchIsolationLevel(kgo.ReadCommitted()))
	if err != nil {
		return nil, err
	}
	created, err := kadm.NewClient(client).CreateTopics(ctx, 1, 1, nil, in, out)
	if err = cmp.Or(err, created.Error()); err != nil {
		client.Close()
		return nil, err
	}
	client.AddConsumeTopics(out)
	return &topics{ctx, cmd, client, kgo.AbortingFirstErrPromise(client)}, nil
}

func (t *topics) send(lines []byte) error {
	for line := range bytes.Lines(lines) {
		t.client.Produce(t.ctx, kgo.SliceRecord(bytes.TrimSuffix(line, newline)), t.sent.Promise())
	}
	return t.ctx.Err()
}

func (t *topics) receive() (iter.Seq[[]byte], error) {
	fetches := t.client.PollFetches(t.ctx)
	return func(yield func([]byte) bool) {
		for record := range fetches.RecordsAll() {
			if !yield(record.Value) {
				return
			}
		}
	}, fetches.Err()
}

func (t *topics) end() error { return cmp.Or(t.sent.Err(), t.cmd.Process.Signal(os.Interrupt)) }

func (t *topics) close() { t.client.Close() }
