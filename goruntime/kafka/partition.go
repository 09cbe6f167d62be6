package kafka

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/cqlgen/cqlgen/goruntime/connector"
)

const (
	// mostMessages bounds what one Read returns.
	mostMessages = 4096
	// settling is how long a broker that has come back has to show what it holds.
	settling = 2 * time.Second
	// briefOutage is too short to warn of.
	briefOutage = time.Second
)

// partition has a client of its own, which fetches only one batch ahead. So one that the merge is
// holding back takes no more memory, and delays no other.
type partition struct {
	in     *input
	number int32
	client *kgo.Client
	// start is the first offset to read, and safe the one to commit.
	start, safe int64
	// next is the offset to read, and end is the first not known to be written. Without live, it
	// stays where it was at the start.
	next, end atomic.Int64

	mutex  sync.Mutex
	health health
}

// health says whether the partition's broker answers, and since when that has been so.
type health struct {
	lost, warned bool
	since        time.Time
}

func newPartition(in *input, number int32, start, end int64) (*partition, error) {
	p := &partition{in: in, number: number, start: start, safe: start}
	p.next.Store(start)
	p.end.Store(end)
	var err error
	p.client, err = in.newClient(
		kgo.ConsumePartitions(map[string]map[int32]kgo.Offset{in.name: {number: kgo.NoResetOffset().At(start)}}),
		kgo.ConsumeResetOffset(kgo.NoResetOffset()),
		// The markers of transactions take offsets too, and may be the last before the end.
		kgo.KeepControlRecords(),
		kgo.WithHooks(p),
	)
	return p, err
}

func (p *partition) Name() string { return fmt.Sprintf("%s[%d]", p.in.name, p.number) }

func (p *partition) Start() int64 { return p.start }

func (p *partition) Read(ctx context.Context) ([]connector.Message, error) {
	for p.in.live || p.next.Load() < p.end.Load() {
		fetches := p.poll(ctx)
		messages, next, err := p.take(fetches)
		p.next.Store(next)
		switch {
		case ctx.Err() != nil && len(messages) == 0:
			return nil, ctx.Err()
		case err != nil:
			return nil, err
		case len(messages) > 0:
			return messages, nil
		}
		if err := p.checkOutage(); err != nil {
			return nil, err
		}
	}
	return nil, io.EOF
}

// poll returns now and then with nothing, so that an outage gets noticed.
func (p *partition) poll(ctx context.Context) kgo.Fetches {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return p.client.PollRecords(ctx, mostMessages)
}

func (p *partition) take(fetches kgo.Fetches) (messages []connector.Message, next int64, err error) {
	next = p.next.Load()
	messages = make([]connector.Message, 0, fetches.NumRecords())
	fetches.EachPartition(func(fetched kgo.FetchTopicPartition) {
		if fetched.Err != nil && err == nil {
			err = p.failure(fetched.Err)
		}
		if p.in.live && len(fetched.Records) > 0 {
			end := fetched.LastStableOffset
			if p.in.config.uncommitted {
				end = fetched.HighWatermark
			}
			p.end.Store(end)
		}
		for _, record := range fetched.Records {
			if !record.Attrs.IsControl() && (p.in.live || record.Offset < p.end.Load()) {
				messages = append(messages, connector.Message{Offset: record.Offset, Value: record.Value})
			}
			next = record.Offset + 1
		}
	})
	return messages, next, err
}

// failure returns nil for an error that the client gets over by itself.
func (p *partition) failure(err error) error {
	_, isLoss := errors.AsType[*kgo.ErrDataLoss](err)
	_, isNetwork := errors.AsType[net.Error](err)
	if isLoss || errors.Is(err, kerr.OffsetOutOfRange) {
		return fmt.Errorf("%s no longer holds offset %d, so messages were removed before they were read", p.Name(), p.next.Load())
	}
	if errors.Is(err, kerr.UnknownTopicID) {
		err = errNoTopic
	}
	if refusal := p.in.refusal(err); refusal != nil {
		return refusal
	}
	if isNetwork || kerr.IsRetriable(err) || errors.Is(err, context.Canceled) || errors.Is(err, io.EOF) {
		return nil
	}
	return fmt.Errorf("cannot read %s: %w", p.Name(), err)
}

func (p *partition) checkOutage() error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	outage := time.Since(p.health.since)
	if !p.health.lost || outage < briefOutage {
		return nil
	}
	if !p.health.warned {
		p.health.warned = true
		if p.in.lost.Add(1) == 1 {
			p.in.warn(fmt.Sprintf("lost Kafka at %s; waiting for it to come back", p.in.brokers))
		}
	}
	if patience := p.in.config.deliveryTimeout; !p.in.live && outage > patience {
		return fmt.Errorf("lost Kafka at %s, and it did not come back in %.0f s", p.in.brokers, patience.Seconds())
	}
	return nil
}

func (p *partition) CaughtUp() bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	settled := !p.health.lost && time.Since(p.health.since) > settling
	return settled && p.client.BufferedFetchRecords() == 0 && p.next.Load() >= p.end.Load()
}

// OnBrokerConnect implements [kgo.HookBrokerConnect].
func (p *partition) OnBrokerConnect(_ kgo.BrokerMetadata, _ time.Duration, _ net.Conn, err error) {
	if err != nil {
		p.setLost(true)
	}
}

// OnBrokerE2E implements [kgo.HookBrokerE2E].
func (p *partition) OnBrokerE2E(_ kgo.BrokerMetadata, key int16, exchange kgo.BrokerE2E) {
	if key == kmsg.Fetch.Int16() {
		p.setLost(exchange.Err() != nil)
	}
}

func (p *partition) setLost(lost bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if lost == p.health.lost {
		return
	}
	if p.health.warned {
		p.in.lost.Add(-1)
	}
	p.health = health{lost: lost, since: time.Now()}
}

func (p *partition) close() { p.client.Close() }
