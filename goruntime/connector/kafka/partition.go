package kafka

import (
	"context"
	"io"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/connector"
)

const (
	// readAhead is the bytes of messages that are fetched ahead, shared among an input's partitions.
	readAhead                 = 32 << 20
	leastShare, greatestShare = 8 << 10, 8 << 20
	messageOverhead           = 56
	// mostMessages bounds what one Read returns, so that the rows of several partitions stay in the cache until their turn.
	mostMessages = 1024

	// doubt is how long, beyond the wait of a fetch, an answer shows what a partition holds.
	doubt = 1500 * time.Millisecond
	// settling is how long producers are given to find a broker that has come back.
	settling = 10 * time.Second

	// noBroker is also what Kafka gives as the leader of a partition that has none.
	noBroker = -1
	noEpoch  = -1
)

// partition holds what has been fetched ahead of its reader. Its input's mutex guards all that changes.
type partition struct {
	in *input
	address
	// isRetired is set if it is only in the list because a checkpoint has it.
	isRetired bool
	// start is the first offset to read, and end that at which an input that is not live ends.
	start, end int64
	ready      chan struct{}
	// messages are the last that Read has returned, and only that uses them.
	messages []connector.Message

	queue  []*chunk
	queued int
	// inHand is what Read has returned, at readAt, until it is called again.
	inHand *chunk
	readAt time.Time

	position
	// broker is where to fetch: the leader, or a replica that it has named.
	leader, broker int32
	servedAt       time.Time
	// high is the high watermark, which the broker has given since checkedAt. It counts the messages of
	// open transactions too.
	high      int64
	checkedAt time.Time

	// awaited is set while the broker owes an answer, and unanswered is how long that has been so.
	awaited    bool
	unanswered time.Duration
	settledAt  time.Time
}

// position says what to fetch next.
type position struct {
	next int64
	// epoch is that of the leader that wrote the message before next, if it is known.
	epoch int32
	// fetchBytes is about what it takes to fill the partition's share.
	fetchBytes int
}

func newPartition(in *input, a address, start int64) *partition {
	return &partition{
		in: in, address: a, start: start, ready: make(chan struct{}, 1),
		position: position{next: start, epoch: noEpoch}, leader: noBroker, broker: noBroker,
	}
}

func (p *partition) Name() string { return p.String() }

func (p *partition) Place() (topic string, number int) { return p.topic, int(p.number) }

func (p *partition) Key() string { return p.key() }

func (p *partition) Start() int64 { return p.start }

func (p *partition) Read(ctx context.Context) ([]connector.Message, error) {
	for {
		if c, err := p.take(); err != nil {
			return nil, err
		} else if c != nil {
			p.messages = c.messages(p.messages, p.in.needsExtras)
			return p.messages, nil
		}
		select {
		case <-p.ready:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (p *partition) take() (*chunk, error) {
	in := p.in
	in.mutex.Lock()
	defer in.mutex.Unlock()
	in.recycle(p.inHand)
	switch p.inHand = nil; {
	case len(p.queue) == 0 && p.isFetched():
		return nil, io.EOF
	case len(p.queue) == 0 || in.taken < len(in.partitions):
		return nil, in.failure
	}
	first, wanted := p.queue[0], p.wantsMore()
	p.queue[0], p.queue = nil, p.queue[1:]
	p.queued, p.inHand, p.readAt = p.queued-first.size(), first, time.Now()
	if !wanted && p.wantsMore() && p.broker != noBroker {
		signal(in.fetchers[p.broker].work)
	}
	return first, nil
}

func (in *input) share() int {
	return min(max(readAhead/len(in.byPlace), leastShare), greatestShare)
}

func (p *partition) isFetched() bool { return p.isRetired || !p.in.live && p.next >= p.end }

func (p *partition) wantsMore() bool { return !p.isFetched() && p.queued <= p.in.share()/2 }

func (p *partition) CaughtUp() bool {
	in := p.in
	in.mutex.Lock()
	defer in.mutex.Unlock()
	now := time.Now()
	known := in.failure == nil && in.taken == len(in.partitions) && p.broker != noBroker &&
		now.Sub(p.checkedAt) < doubt+2*in.config.fetchWait && !now.Before(p.settledAt)
	return known && len(p.queue) == 0 && p.inHand == nil && p.next >= p.high
}
