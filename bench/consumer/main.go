// Consumer counts the messages of a topic with franz-go, and looks at none of them. cqlgen's reading of Kafka is
// measured against it.
//
//	consumer kafka://HOST:PORT/TOPIC?end
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/url"
	"os"
	"strings"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
)

// fetchBytes is much faster than the client's default of 1 MiB, and more is no faster.
const fetchBytes = 16 << 20

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: consumer kafka://HOST:PORT/TOPIC?end")
	}
	place, err := url.Parse(os.Args[1])
	if err == nil {
		err = count(context.Background(), place.Host, strings.TrimPrefix(place.Path, "/"))
	}
	if err != nil {
		log.Fatal("error: ", err)
	}
}

// count needs a topic that has a message at each offset.
func count(ctx context.Context, broker, topic string) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(broker), kgo.ConsumeTopics(topic), kgo.DisableClientMetrics(),
		kgo.FetchIsolationLevel(kgo.ReadCommitted()), kgo.FetchMaxPartitionBytes(fetchBytes))
	if err != nil {
		return err
	}
	defer client.Close()
	ends, err := kadm.NewClient(client).ListEndOffsets(ctx, topic)
	if err = errors.Join(err, ends.Error()); err != nil {
		return err
	}
	var held, counted int64
	ends.Each(func(end kadm.ListedOffset) { held += end.Offset })
	for counted < held {
		fetches := client.PollFetches(ctx)
		if err := fetches.Err(); err != nil {
			return err
		}
		counted += int64(fetches.NumRecords())
	}
	if counted != held {
		return fmt.Errorf("counted %d messages, but the topic holds %d", counted, held)
	}
	_, err = fmt.Println(counted)
	return err
}
