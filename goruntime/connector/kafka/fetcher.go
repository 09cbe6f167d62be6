package kafka

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
)

const (
	// mostFetched bounds a broker's answer, unless its first batch is larger.
	mostFetched = 8 << 20
	// spentAnswers is the bytes of answers that may wait for the collector, since the client does not use them again.
	spentAnswers = 4 * mostFetched
	// briefWait is that of a fetch while a busy partition is left out of it, and may want more at any moment.
	briefWait = 2 * time.Millisecond
	// confirmEvery is how often the partitions of a quiet topic are counted.
	confirmEvery = 250 * time.Millisecond
	longestRest  = 500 * time.Millisecond
)

// fetcher gets messages from one broker. It sends the requests itself, since the client's consumer
// neither bounds what it unpacks nor passes on an answer without records, which is what shows silence.
type fetcher struct {
	in          *input
	id          int32
	broker      *kgo.Broker
	work        chan struct{}
	unpacker    *unpacker
	confirmedAt time.Time
	// restUntil spares the broker, for which it may be much work to list all topics for a pattern.
	restUntil time.Time
}

// claim is a partition's part in one fetch.
type claim struct {
	*partition
	from, to   position
	fromLeader bool
	// highBefore and highNow are the high watermark as it was known, and as the answer has it.
	highBefore, highNow int64
	answered            bool
	// nextBroker is where to fetch from now on.
	nextBroker int32
	chunks     []*chunk
}

// route has a partition fetched from a broker. The mutex must be held.
func (in *input) route(p *partition, broker int32) {
	if p.broker = broker; broker == noBroker {
		return
	}
	if in.fetchers[broker] == nil {
		f := &fetcher{in: in, id: broker, broker: in.client.Broker(int(broker)), work: make(chan struct{}, 1), unpacker: newUnpacker(in)}
		in.fetchers[broker] = f
		in.workers.Go(f.run)
	}
	signal(in.fetchers[broker].work)
}

func (f *fetcher) run() {
	for ctx := f.in.reading; ctx.Err() == nil; {
		claims, share, wait := f.claim()
		if len(claims) == 0 {
			select {
			case <-f.work:
			case <-ctx.Done():
			}
			continue
		}
		askedAt := time.Now()
		err := f.fetch(ctx, claims, share, wait)
		if err == nil {
			err = f.confirm(ctx, claims, askedAt)
		}
		if err != nil {
			f.in.mishap(err)
		}
		f.deliver(claims, err == nil)
	}
}

// claim puts first the partitions that have waited longest, since only the first is sure of a whole batch.
func (f *fetcher) claim() (claims []*claim, share int, wait time.Duration) {
	in := f.in
	in.mutex.Lock()
	defer in.mutex.Unlock()
	wait = in.config.fetchWait
	for _, p := range in.partitions {
		switch {
		case p.broker != f.id || p.isFetched():
		case p.wantsMore():
			p.awaited = true
			claims = append(claims, &claim{partition: p, from: p.position, fromLeader: p.leader == f.id, highBefore: p.high, nextBroker: noBroker})
		case time.Since(p.readAt) < time.Second:
			wait = min(wait, briefWait)
		}
	}
	slices.SortStableFunc(claims, func(a, b *claim) int { return a.servedAt.Compare(b.servedAt) })
	return claims, in.share(), wait
}

func (f *fetcher) request(claims []*claim, share int, wait time.Duration) *kmsg.FetchRequest {
	config := f.in.config
	request := kmsg.NewPtrFetchRequest()
	request.MaxWaitMillis, request.MinBytes, request.MaxBytes = int32(wait.Milliseconds()), config.fetchMinBytes, mostFetched
	if request.Rack = config.rack; !config.uncommitted {
		request.IsolationLevel = 1
	}
	for _, c := range claims {
		// A topic may be in the list several times, so the claims keep their order.
		if n := len(request.Topics); n == 0 || request.Topics[n-1].Topic != c.topic {
			request.Topics = append(request.Topics, kmsg.FetchRequestTopic{Topic: c.topic, TopicID: c.id})
		}
		p, topic := kmsg.NewFetchRequestTopicPartition(), &request.Topics[len(request.Topics)-1]
		p.Partition, p.FetchOffset, p.LastFetchedEpoch = c.number, c.from.next, c.from.epoch
		p.PartitionMaxBytes = int32(min(max(c.from.fetchBytes, share/8), config.partitionFetchBytes))
		topic.Partitions = append(topic.Partitions, p)
	}
	return request
}

func (f *fetcher) fetch(ctx context.Context, claims []*claim, share int, wait time.Duration) error {
	response, err := f.request(claims, share, wait).RequestWith(ctx, f.broker)
	if err != nil {
		return err
	}
	// A newer broker gives a topic's id, and an older one its name.
	answers := map[address]*kmsg.FetchResponseTopicPartition{}
	for _, topic := range response.Topics {
		for i := range topic.Partitions {
			answers[address{topic.Topic, topic.Partitions[i].Partition, topic.TopicID}] = &topic.Partitions[i]
		}
	}
	for _, c := range claims {
		if answer := cmp.Or(answers[address{number: c.number, id: c.id}], answers[address{topic: c.topic, number: c.number}]); answer != nil {
			if err := f.unpack(c, answer, share); err != nil {
				f.in.fail(err)
				return err
			}
		}
	}
	return kerr.ErrorForCode(response.ErrorCode)
}

// unpack leaves a claim unanswered after an error that may pass.
func (f *fetcher) unpack(c *claim, answer *kmsg.FetchResponseTopicPartition, share int) error {
	err := kerr.ErrorForCode(answer.ErrorCode)
	switch isGone := errors.Is(err, kerr.OffsetOutOfRange) || err == nil && answer.DivergingEpoch.EndOffset >= 0; {
	case isGone && c.fromLeader:
		return fmt.Errorf("%s no longer holds offset %d, so messages were removed before they were read", c.Name(), c.from.next)
	case isGone || kerr.IsRetriable(err):
		return nil
	case err == nil:
		end := c.end
		if f.in.live {
			end = math.MaxInt64
		}
		c.chunks, c.to, err = f.unpacker.unpack(answer, c.from, end, share)
	}
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", c.Name(), err)
	}
	if c.answered, c.highNow, c.nextBroker = true, answer.HighWatermark, f.id; answer.PreferredReadReplica >= 0 {
		c.nextBroker = answer.PreferredReadReplica
	}
	return nil
}

// confirm counts the partitions before an answer is acted on. A message in an added partition may be
// older than those of the answer, and time must not pass it.
func (f *fetcher) confirm(ctx context.Context, claims []*claim, askedAt time.Time) error {
	hasNews := slices.ContainsFunc(claims, func(c *claim) bool { return c.highNow > c.highBefore })
	if !hasNews && askedAt.Sub(f.confirmedAt) < confirmEvery {
		return nil
	}
	if f.in.pattern != nil {
		sleep(ctx, time.Until(f.restUntil))
		defer func(began time.Time) { f.restUntil = time.Now().Add(min(4*time.Since(began), longestRest)) }(time.Now())
	}
	err := f.in.survey(ctx, f.broker)
	if err == nil {
		f.confirmedAt = askedAt
	}
	return err
}

func (f *fetcher) deliver(claims []*claim, confirmed bool) {
	f.in.mutex.Lock()
	defer f.in.mutex.Unlock()
	now := time.Now()
	for _, c := range claims {
		switch {
		case c.broker != f.id || c.next != c.from.next:
			// It has moved to another broker meanwhile.
		case !confirmed || !c.answered:
			f.in.route(c.partition, noBroker)
		case c.nextBroker != f.id:
			f.in.route(c.partition, c.nextBroker)
		default:
			c.accept(now, f.confirmedAt)
		}
	}
}

func (c *claim) accept(now, confirmedAt time.Time) {
	if c.unanswered > doubt+c.in.config.fetchWait {
		c.settledAt = now.Add(settling)
	}
	c.awaited, c.unanswered = false, 0
	c.position, c.high, c.checkedAt = c.to, c.highNow, confirmedAt
	for _, chunk := range c.chunks {
		c.queue, c.queued = append(c.queue, chunk), c.queued+chunk.size()
	}
	if c.to.next > c.from.next {
		c.servedAt = now
		signal(c.ready)
	}
}
