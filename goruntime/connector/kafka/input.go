package kafka

import (
	"context"
	"errors"
	"sync"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/cqlgen/cqlgen/goruntime/connector"
	"github.com/cqlgen/cqlgen/goruntime/internal/memory"
)

// input reads every partition of some topics. It joins no group, since one run must see them all, and
// uses the group only to keep offsets.
type input struct {
	*topic
	client *kgo.Client
	admin  *kadm.Client
	// id is that of the topic, unless there are several.
	id          connector.ID
	needsExtras bool
	beginning   connector.Beginning
	wake        func()
	group       *group
	// spares has chunks that have been read.
	spares sync.Pool

	// reading is cancelled by Close, which then waits for the workers.
	reading context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup

	// mutex guards what follows, and the partitions.
	mutex      sync.Mutex
	partitions []*partition
	// byPlace has those that are not retired.
	byPlace map[place]*partition
	// taken counts the partitions that NewPartitions has returned.
	taken    int
	fetchers map[int32]*fetcher
	failure  error
}

func (t *topic) OpenInput(ctx context.Context, options connector.Reading) (connector.Input, error) {
	t.warnOfIgnored()
	client, err := t.newClient()
	if err != nil {
		return nil, err
	}
	memory.AllowGarbage(spentAnswers)
	in := &input{topic: t, client: client, admin: kadm.NewClient(client), wake: options.Wake, fetchers: map[int32]*fetcher{}}
	in.needsExtras, in.byPlace = options.NeedsExtras, map[place]*partition{}
	in.reading, in.stop = context.WithCancel(context.Background())
	if err := in.open(ctx, options); err != nil {
		return nil, errors.Join(err, in.Close())
	}
	if t.groupName != "" {
		in.group = newGroup(in)
		in.workers.Go(func() { in.group.renew(in.reading, renewEvery) })
	}
	in.workers.Go(in.watch)
	return in, nil
}

func (in *input) NewPartitions() (added []connector.Partition) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	for _, p := range in.partitions[in.taken:] {
		added = append(added, p)
	}
	if in.taken = len(in.partitions); len(added) > 0 {
		in.wakeReaders()
	}
	return added
}

func (in *input) wakeReaders() {
	for _, p := range in.partitions {
		signal(p.ready)
	}
}

// signal leaves a token in a channel that has room for one.
func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// fail ends the reading of every partition, after what has been fetched. The first cause is kept.
func (in *input) fail(cause error) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	if in.failure == nil {
		in.failure = cause
	}
	in.stop()
	in.wakeReaders()
}

func (in *input) ID() connector.ID { return in.id }

func (in *input) Beginning() connector.Beginning { return in.beginning }

func (in *input) Live() bool { return in.live }

func (in *input) Commit(ctx context.Context, next []int64) error {
	if in.group == nil {
		return nil
	}
	return in.group.commit(ctx, next)
}

func (in *input) Close() error {
	in.stop()
	in.workers.Wait()
	in.client.Close()
	return nil
}
