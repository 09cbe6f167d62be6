package kafka

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"

	"github.com/cqlgen/cqlgen/goruntime/connector"
)

// input reads every partition of a topic. It joins no group, since one run must see them all, and
// uses the group only to keep offsets.
type input struct {
	*topic
	admin      *kadm.Client
	resume     []int64
	partitions []*partition
	// lost counts the partitions whose broker is away, so that one outage makes one warning.
	lost    atomic.Int32
	stop    context.CancelFunc
	watcher sync.WaitGroup
}

// OpenInput starts reading a topic.
func OpenInput(ctx context.Context, url string, options Options) (connector.Input, error) {
	t, err := newTopic(url, options)
	if err != nil {
		return nil, err
	}
	t.warnOfIgnored()
	client, err := t.newClient()
	if err != nil {
		return nil, err
	}
	watching, stop := context.WithCancel(context.Background())
	in := &input{topic: t, admin: kadm.NewClient(client), resume: options.Resume, stop: stop}
	if err := in.open(ctx); err != nil {
		return nil, errors.Join(err, in.Close())
	}
	if t.live {
		in.watcher.Go(func() { in.watchPartitionCount(watching, options.OnGrowth) })
	}
	return in, nil
}

// GoneError says that a partition does not have an offset of [Options.Resume].
type GoneError struct {
	topic     string
	partition int
	offset    int64
}

func (e *GoneError) Error() string {
	return fmt.Sprintf("the checkpoint needs offset %d of %s partition %d, which the broker no longer has", e.offset, e.topic, e.partition)
}

// bounds holds the offsets that decide where to read.
type bounds struct {
	first, end, start kadm.ListedOffsets
	committed         kadm.OffsetResponses
}

func (in *input) open(ctx context.Context) error {
	var b bounds
	if err := in.await(ctx, func(ctx context.Context) error { return in.listBounds(ctx, &b) }); err != nil {
		return err
	}
	for number, offset := range in.resume {
		first, exists := b.first.Lookup(in.name, int32(number))
		if !exists || offset < first.Offset || offset > b.end[in.name][int32(number)].Offset {
			return &GoneError{in.name, number, offset}
		}
	}
	for number := range int32(len(b.end[in.name])) {
		p, err := newPartition(in, number, in.startOffset(&b, number), b.end[in.name][number].Offset)
		if err != nil {
			return err
		}
		in.partitions = append(in.partitions, p)
	}
	return nil
}

func (in *input) listBounds(ctx context.Context, b *bounds) (err error) {
	listEnds := in.admin.ListCommittedOffsets
	if in.config.uncommitted {
		listEnds = in.admin.ListEndOffsets
	}
	if _, err = in.countPartitions(ctx); err != nil {
		return err
	}
	if b.end, err = checked(listEnds(ctx, in.name)); err != nil {
		return err
	}
	if b.first, err = checked(in.admin.ListStartOffsets(ctx, in.name)); err != nil {
		return err
	}
	switch in.start {
	case earliest:
		b.start = b.first
	case latest:
		b.start = b.end
	default:
		b.start, err = checked(in.admin.ListOffsetsAfterMilli(ctx, in.start, in.name))
	}
	if err == nil && in.group != "" {
		b.committed, err = checked(in.admin.FetchOffsets(ctx, in.group))
	}
	if errors.Is(err, kerr.GroupIDNotFound) {
		return nil
	}
	return err
}

// checked also fails for an error of one partition.
func checked[T interface{ Error() error }](response T, err error) (T, error) {
	if err == nil {
		err = response.Error()
	}
	return response, err
}

func (in *input) countPartitions(ctx context.Context) (int, error) {
	topics, err := checked(in.admin.ListTopicsWithInternal(ctx, in.name))
	return len(topics[in.name].Partitions), err
}

func (in *input) startOffset(b *bounds, number int32) int64 {
	first, end := b.first[in.name][number].Offset, b.end[in.name][number].Offset
	kept, ok := b.committed.Lookup(in.name, number)
	switch {
	case int(number) < len(in.resume):
		return in.resume[number]
	case in.resume != nil:
		return first
	case !ok || kept.At < 0:
		return min(b.start[in.name][number].Offset, end)
	case kept.At < first || kept.At > end:
		in.warn(fmt.Sprintf("group %s stopped at offset %d of %s[%d], which now runs from %d to %d; reading from %d",
			in.group, kept.At, in.name, number, first, end, first))
		return first
	}
	return kept.At
}

func (in *input) watchPartitionCount(ctx context.Context, onGrowth func()) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(30 * time.Second):
		}
		if count, err := in.countPartitions(ctx); err == nil && count > len(in.partitions) {
			if onGrowth != nil {
				onGrowth()
			} else {
				in.warn(fmt.Sprintf("topic %s has grown to %d partitions; start the run again to read the new ones", in.name, count))
			}
			return
		}
	}
}

func (in *input) Partitions() []connector.Partition {
	partitions := make([]connector.Partition, len(in.partitions))
	for i, p := range in.partitions {
		partitions[i] = p
	}
	return partitions
}

func (in *input) Live() bool { return in.live }

func (in *input) Commit(ctx context.Context, next []int64) error {
	if in.group == "" {
		return nil
	}
	var offsets kadm.Offsets
	for i, p := range in.partitions {
		// Even the start is worth keeping, or --start latest would skip what comes between two runs.
		p.safe = max(p.safe, next[i])
		offsets.AddOffset(in.name, p.number, p.safe, -1)
	}
	err := in.await(ctx, func(ctx context.Context) error { return in.admin.CommitAllOffsets(ctx, in.group, offsets) })
	if errors.Is(err, kerr.UnknownMemberID) {
		return fmt.Errorf("other consumers are using group %s", in.group)
	}
	return err
}

func (in *input) Close() error {
	in.stop()
	in.watcher.Wait()
	for _, p := range in.partitions {
		p.close()
	}
	in.admin.Close()
	return nil
}
