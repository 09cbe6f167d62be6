package kafka

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
)

const (
	pingPatience     = 3 * time.Second
	creationPatience = 10 * time.Second
)

// The errors of Prepare that a rule server tells apart.
var (
	ErrUnreachable = errors.New("cannot reach Kafka")
	ErrNotCreated  = errors.New("the broker does not create topics")
)

// Prepare has the broker create a topic that it lacks. Unlike a run, it does not wait for a broker.
func Prepare(ctx context.Context, url string, options Options) error {
	t, err := newTopic(url, options)
	if err != nil {
		return err
	}
	client, err := t.newClient()
	if err != nil {
		return err
	}
	defer client.Close()
	pinging, cancel := context.WithTimeout(ctx, pingPatience)
	defer cancel()
	if err := client.Ping(pinging); err != nil {
		if refusal := t.refusal(err); refusal != nil {
			return refusal
		}
		return fmt.Errorf("%w at %s", ErrUnreachable, t.brokers)
	}
	creating, cancel := context.WithTimeout(ctx, creationPatience)
	defer cancel()
	switch missing, err := t.awaitCreation(creating, client); {
	case missing:
		return fmt.Errorf("%w, and %w", t.refusal(errNoTopic), ErrNotCreated)
	case err != nil && creating.Err() != nil:
		return fmt.Errorf("%w at %s", ErrUnreachable, t.brokers)
	default:
		return err
	}
}

// Seek sets a group's offsets in a topic to options.Start. With keep, it leaves alone a group that has
// any there.
func Seek(ctx context.Context, url string, options Options, keep bool) (moved bool, err error) {
	t, err := newTopic(url, options)
	if err != nil {
		return false, err
	}
	client, err := t.newClient()
	if err != nil {
		return false, err
	}
	defer client.Close()
	in := &input{topic: t, admin: kadm.NewClient(client)}
	var b bounds
	if err := t.await(ctx, func(ctx context.Context) error { return in.listBounds(ctx, &b) }); err != nil {
		return false, err
	}
	var offsets kadm.Offsets
	for number, end := range b.end[t.name] {
		if kept, has := b.committed.Lookup(t.name, number); keep && has && kept.At >= 0 {
			return false, nil
		}
		offsets.AddOffset(t.name, number, min(b.start[t.name][number].Offset, end.Offset), -1)
	}
	return true, t.await(ctx, func(ctx context.Context) error { return in.admin.CommitAllOffsets(ctx, t.group, offsets) })
}
