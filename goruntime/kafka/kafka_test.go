package kafka

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"

	"github.com/cqlgen/cqlgen/goruntime/connector"
	"github.com/cqlgen/cqlgen/internal/testserver"
)

// TestBroker covers what the tests of whole programs cannot see from outside.
func TestBroker(t *testing.T) {
	broker := testserver.NewKafka(t)
	t.Run("an unread partition holds up no other", func(t *testing.T) { testIndependence(t, broker) })
	t.Run("removed messages are never skipped in silence", func(t *testing.T) { testRetention(t, broker) })
	t.Run("a partition is not caught up during an outage", func(t *testing.T) { testOutage(t, broker) })
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, broker *testserver.Kafka, path string, options Options) connector.Input {
	t.Helper()
	in, err := OpenInput(t.Context(), "kafka://"+broker.Address+"/"+path, options)
	must(t, err)
	t.Cleanup(func() { must(t, in.Close()) })
	return in
}

func readAll(t *testing.T, p connector.Partition) (values []string, err error) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for {
		messages, err := p.Read(ctx)
		if errors.Is(err, io.EOF) {
			return values, nil
		} else if err != nil {
			return values, err
		}
		for _, message := range messages {
			values = append(values, string(message.Value))
		}
	}
}

func wantAll(t *testing.T, p connector.Partition, want ...string) {
	t.Helper()
	if got, err := readAll(t, p); err != nil || !slices.Equal(got, want) {
		t.Errorf("%s gave %d messages and error %v, want %d", p.Name(), len(got), err, len(want))
	}
}

func testIndependence(t *testing.T, broker *testserver.Kafka) {
	many := slices.Repeat([]string{strings.Repeat("x", 500)}, 20_000)
	broker.CreateTopic(t, "wide", 3)
	broker.Produce(t, "wide", 0, many...)
	broker.Produce(t, "wide", 1, many...)
	partitions := open(t, broker, "wide?end", Options{}).Partitions()
	broker.Produce(t, "wide", 0, "after the end")
	wantAll(t, partitions[2])
	wantAll(t, partitions[1], many...)
	wantAll(t, partitions[0], many...)
}

func testRetention(t *testing.T, broker *testserver.Kafka) {
	broker.CreateTopic(t, "brief", 1)
	broker.Produce(t, "brief", 0, "a", "b", "c")
	var before kadm.Offsets
	before.AddOffset("brief", 0, 2, -1)
	_, err := kadm.NewClient(broker.Client(t)).DeleteRecords(t.Context(), before)
	must(t, err)

	for _, offsets := range [][]int64{{1}, {4}, {2, 0}} {
		_, err := OpenInput(t.Context(), "kafka://"+broker.Address+"/brief", Options{Resume: offsets})
		if _, isGone := errors.AsType[*GoneError](err); !isGone {
			t.Errorf("resuming at %v gave %v", offsets, err)
		}
	}
	wantAll(t, open(t, broker, "brief?end", Options{Resume: []int64{2}, Start: "latest"}).Partitions()[0], "c")
	wantAll(t, open(t, broker, "brief?end", Options{Resume: []int64{}, Start: "latest"}).Partitions()[0], "c")

	in := open(t, broker, "brief?end", Options{})
	behind, err := newPartition(in.(*input), 0, 1, 3)
	must(t, err)
	defer behind.close()
	if _, err := readAll(t, behind); err == nil || !strings.Contains(err.Error(), "no longer holds offset 1") {
		t.Errorf("reading from a removed offset gave %v", err)
	}
}

func testOutage(t *testing.T, broker *testserver.Kafka) {
	broker.CreateTopic(t, "quiet", 1)
	p := open(t, broker, "quiet", Options{}).Partitions()[0]
	out, err := OpenOutput(t.Context(), "kafka://"+broker.Address+"/new", "s", Options{ConfigFile: writeConfig(t, "delivery.timeout.ms=2000")})
	must(t, err)
	awaitCaughtUp(t, p, true)
	broker.Stop()
	awaitCaughtUp(t, p, false)
	must(t, out.Write([]byte("lost"), ""))
	if err := out.Close(); err == nil || !strings.Contains(err.Error(), "took no message for 2 s") {
		t.Errorf("closing an output without its broker gave %v", err)
	}
	must(t, broker.Start(t.Context()))
	awaitCaughtUp(t, p, true)
}

func awaitCaughtUp(t *testing.T, p connector.Partition, want bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); p.CaughtUp() != want; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("CaughtUp never became %t", want)
		}
	}
}
