package kafka

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/cqlgen/cqlgen/goruntime/connector"
)

const idHeader = "cqlgen-row"

// output writes to a topic's first partition, since only a partition keeps an order, unless rows have keys.
type output struct {
	*topic
	stream string
	client *kgo.Client
	key    func(row []byte) []byte
	// failure holds the first error of delivery.
	failure atomic.Pointer[error]
}

// OpenOutput prepares to write a stream to a topic, which the broker creates if it is set to.
func OpenOutput(ctx context.Context, url, stream string, options Options) (connector.Output, error) {
	t, err := newTopic(url, options)
	if err != nil {
		return nil, err
	}
	t.warnOfIgnored()
	client, err := t.newClient(
		kgo.RecordPartitioner(byKey()),
		kgo.DefaultProduceTopic(t.name),
		kgo.MaxBufferedBytes(32<<20),
		kgo.MaxBufferedRecords(100_000),
		kgo.RecordDeliveryTimeout(t.config.deliveryTimeout),
		// The run ends at the first failure, so giving up on a batch can cause no repeat.
		kgo.AllowIdempotentProduceCancellation(),
		kgo.StopProducerOnDataLossDetected(),
		kgo.UnknownTopicRetries(-1),
	)
	if err != nil {
		return nil, err
	}
	out := &output{topic: t, stream: stream, client: client, key: options.Key}
	if err := out.awaitTopic(ctx); err != nil {
		client.Close()
		return nil, err
	}
	return out, nil
}

var errNotYet = errors.New("the topic may be in the making")

func (out *output) awaitTopic(ctx context.Context) error {
	missing, err := out.awaitCreation(ctx, out.client)
	if missing {
		return out.refusal(errNoTopic)
	}
	return err
}

// awaitCreation waits, because a broker that is creating a topic says meanwhile that there is none.
func (t *topic) awaitCreation(ctx context.Context, client *kgo.Client) (missing bool, err error) {
	request := kmsg.NewPtrMetadataRequest()
	request.Topics = []kmsg.MetadataRequestTopic{{Topic: &t.name}}
	request.AllowAutoTopicCreation = true
	err = t.await(ctx, func(ctx context.Context) error {
		response, err := request.RequestWith(ctx, client)
		if err != nil {
			return err
		}
		for _, found := range response.Topics {
			err = kerr.ErrorForCode(found.ErrorCode)
		}
		if missing = errors.Is(err, errNoTopic); missing {
			return errNotYet
		}
		return err
	})
	return missing, err
}

func (out *output) Write(row []byte, id string) error {
	if err := out.err(); err != nil {
		return err
	}
	record := &kgo.Record{Value: bytes.Clone(row)}
	if out.key != nil {
		record.Key = out.key(record.Value)
	}
	if id != "" {
		record.Headers = []kgo.RecordHeader{{Key: idHeader, Value: []byte(id)}}
	}
	out.client.Produce(context.Background(), record, out.delivered)
	return nil
}

func (out *output) delivered(_ *kgo.Record, err error) {
	if err != nil {
		cause := err
		out.failure.CompareAndSwap(nil, &cause)
	}
}

func (out *output) err() error {
	cause := out.failure.Load()
	switch {
	case cause == nil:
		return nil
	case errors.Is(*cause, kgo.ErrRecordTimeout):
		return fmt.Errorf("cannot write to topic %s: Kafka at %s took no message for %.0f s",
			out.name, out.brokers, out.config.deliveryTimeout.Seconds())
	}
	return fmt.Errorf("cannot write to topic %s: a row of %s was refused: %w", out.name, out.stream, *cause)
}

func (out *output) Flush(ctx context.Context) error {
	if err := out.client.Flush(ctx); err != nil {
		return fmt.Errorf("cannot write to topic %s: %w", out.name, err)
	}
	return out.err()
}

func (out *output) Close() error {
	defer out.client.Close()
	if err := out.err(); err != nil {
		return err
	}
	return out.Flush(context.Background())
}
