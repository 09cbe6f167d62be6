package run

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/flags"
	"github.com/cqlgen/cqlgen/goruntime/internal/core"
)

// feed brings in the batches of a partition. A file is simply waited for, since the wait is short.
// Anything else is waited for by a goroutine of its own.
type feed struct {
	partition core.Partition
	// reading is cancelled when next should give up.
	reading    context.Context
	next       func() (*core.Batch, error)
	deliveries chan delivery
	// early are the deliveries that were looked at before the run began.
	early []delivery
	// unseen returns the attributes that no JSON record has had.
	unseen  func() []string
	hadRows bool
	// These are the same for the runs before the checkpoint.
	unseenBefore  []string
	hadRowsBefore bool
	// file is nil unless the partition is one.
	file *inputFile
	// inherited is set once a rehearsal has handed the feed to a new runner.
	inherited bool
}

// delivery is empty if there is nothing yet.
type delivery struct {
	batch *core.Batch
	err   error
}

func (r *runner) startFeed(reading context.Context, partition core.Partition, next func() (*core.Batch, error), unseen func() []string) *feed {
	f := &feed{reading: reading, next: next, unseen: unseen}
	r.addFeed(f, partition)
	if !partition.IsFile {
		f.deliveries = make(chan delivery, 1)
		go f.deliver(partition.Input, r.nudge)
	}
	return f
}

func (r *runner) addFeed(f *feed, partition core.Partition) {
	f.partition = partition
	if f.partition.Take = f.take; r.given.Has(flags.RehearseRecovery) {
		f.partition.Allowance = &r.rehearsal.allowance
	}
	r.program.Add(&f.partition)
	r.feeds = append(r.feeds, f)
	r.live = r.live || partition.Live
}

func (r *runner) feedsOf(in *core.Input) (feeds []*feed) {
	for _, f := range r.feeds {
		if f.partition.Input == in {
			feeds = append(feeds, f)
		}
	}
	return feeds
}

func (f *feed) everHadRows() bool { return f.hadRows || f.hadRowsBefore }

// neverSeen returns the attributes that no JSON record has had, in this run or an earlier one.
func (f *feed) neverSeen() []string {
	switch {
	case !f.hadRows:
		return f.unseenBefore
	case !f.hadRowsBefore:
		return f.unseen()
	}
	return inBoth(f.unseenBefore, f.unseen())
}

// fetch waits for a batch. What an interrupt cuts short must not pass for the end of the input.
func (f *feed) fetch() delivery {
	batch, err := f.next()
	if f.reading.Err() != nil {
		return delivery{}
	}
	if batch != nil {
		batch.Arrived = time.Now()
	}
	return delivery{batch, err}
}

func (f *feed) deliver(in *core.Input, wake func()) {
	for {
		d := f.fetch()
		if d.batch != nil {
			in.Prepare(d.batch)
		}
		select {
		case f.deliveries <- d:
		case <-f.reading.Done():
		}
		if wake(); d.batch == nil {
			return
		}
	}
}

func (f *feed) take() (*core.Batch, error) {
	var d delivery
	switch {
	case len(f.early) > 0:
		d, f.early[0], f.early = f.early[0], delivery{}, f.early[1:]
	case f.partition.IsFile:
		d = f.fetch()
	case len(f.deliveries) > 0:
		d = <-f.deliveries
	}
	if f.inherited && d.batch != nil {
		f.partition.Input.Typed.Adopt(d.batch)
	}
	f.hadRows = f.hadRows || d.batch != nil && d.batch.Rows.Len() > 0
	return d.batch, d.err
}

// takeWithin returns the next batch, or nil if none comes in time.
func (f *feed) takeWithin(patience time.Duration) *core.Batch {
	if len(f.early) == 0 {
		grace, cancel := context.WithTimeout(f.reading, patience)
		defer cancel()
		f.early = append(f.early, f.await(grace))
	}
	b, _ := f.take() // What ends the pipe does not matter to a run that is over.
	return b
}

const (
	// pipeGrace is how long a pipe's first records are waited for before the outputs are opened anyway.
	pipeGrace = 200 * time.Millisecond
	// mostEarly bounds the search for a first row in an input that starts with nothing but rejects.
	mostEarly = 16
)

// checkInputs looks at the start of each input, so that a wrong header harms no output. Files have had their look.
func (r *runner) checkInputs() error {
	grace, cancel := context.WithTimeout(r.reading, pipeGrace)
	defer cancel()
	for _, f := range r.feeds {
		if err := f.check(grace); err != nil {
			return err
		}
	}
	r.program.FindReferences()
	for _, f := range r.feeds {
		if err := f.partition.CheckTime(); err != nil {
			return err
		}
	}
	return nil
}

func (f *feed) check(grace context.Context) error {
	for len(f.early) < mostEarly && !f.inherited && f.deliveries != nil {
		d := f.await(grace)
		if d.batch == nil && d.err == nil {
			return nil
		}
		f.early = append(f.early, d)
		switch {
		case errors.Is(d.err, io.EOF):
			return nil
		case d.err != nil:
			return d.err
		case d.batch.Rows.Len() > 0:
			f.partition.Input.DecideTime(d.batch)
			return nil
		}
	}
	return nil
}

func (f *feed) await(grace context.Context) delivery {
	select {
	case d := <-f.deliveries:
		return d
	case <-grace.Done():
		return delivery{}
	}
}
