package main

import (
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
)

// plan writes one row for each 100 events that it reads. Another bound gives another build.
func plan(topic string, bound int64) string {
	return fmt.Sprintf("from %s[bytes < %dL]#window.length(1000) select src, bytes, sum(bytes) as total group by src having bytes == 0 insert into Out;",
		topic, bound)
}

const (
	usualBound = 1000
	rowEvery   = 100
)

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds()
}

// timeToLive uses plans that no cache has. Its first round warms up.
func (b *bench) timeToLive() (rows string, err error) {
	log.Print("posting new rules")
	s, err := b.start("live")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, s.stop()) }()
	var served, alone []time.Duration
	for round := range *rounds + 1 {
		began := time.Now()
		if err := s.post("", newRule(fmt.Sprint("live", round), "live", usualBound+rand.Int64N(1<<60))); err != nil {
			return "", err
		}
		served = append(served, time.Since(began))
		took, err := b.runAlone("live", usualBound+rand.Int64N(1<<60))
		if err != nil {
			return "", err
		}
		alone = append(alone, took)
	}
	own, peer := median(served[1:]), median(alone[1:])
	return fmt.Sprintf("| A new plan, from POST to live (or run on no events) | %.2f s | %.2f s | %.2f |\n", own, peer, own/peer), nil
}

func (b *bench) oneRule() (string, error) {
	log.Print("running one rule")
	var served, alone []time.Duration
	if _, err := b.runAlone("live", usualBound); err != nil { // This builds it.
		return "", err
	}
	for round := range *rounds {
		topic := fmt.Sprint("one", round)
		took, _, err := b.catchUp(topic, 1, *events)
		if err != nil {
			return "", err
		}
		served = append(served, took)
		if took, err = b.runAlone(topic, usualBound); err != nil {
			return "", err
		}
		alone = append(alone, took)
	}
	own, peer := float64(*events)/median(served), float64(*events)/median(alone)
	return fmt.Sprintf("| Events a second, one rule, Kafka to Kafka | %.2f million | %.2f million | %.2f |\n", own/1e6, peer/1e6, own/peer), nil
}

func (b *bench) manyRules() (string, error) {
	log.Printf("running %d rules", *rules)
	took, memory, err := b.catchUp("many", *rules, *events/10)
	return fmt.Sprintf("| Events a second, summed over %d rules | %.2f million | | |\n| Resident memory of a rule, at first and after that load | %s | | |\n",
		*rules, float64(*rules*(*events/10))/took.Seconds()/1e6, memory), err
}

// catchUp posts rules, fills their topic while the server is down, and times it from its start until all have read all.
func (b *bench) catchUp(topic string, count, events int) (took time.Duration, memory string, err error) {
	var list []rule
	for i := range count {
		list = append(list, newRule(fmt.Sprint(topic, "-", i), topic, usualBound))
	}
	s, err := b.start(topic)
	if err != nil {
		return 0, "", err
	}
	err = s.post("synchronize", list)
	memory = s.memoryOfARule(list)
	if err := errors.Join(err, s.stop(), b.fill(topic, events)); err != nil {
		return 0, "", err
	}
	began := time.Now()
	if s, err = b.start(topic); err != nil {
		return 0, "", err
	}
	for _, r := range list {
		if err == nil {
			err = s.awaitRead(r.ID, events)
		}
	}
	took, memory = time.Since(began), memory+" and "+s.memoryOfARule(list)
	return took, memory, errors.Join(err, s.stop(), b.checkRows(topic+"-out", count*rowsOf(events)))
}

func rowsOf(events int) int { return (events + rowEvery - 1) / rowEvery }

// runAlone times the plan under cqlgen run. The stream has one name, so that all topics share a build.
func (b *bench) runAlone(topic string, bound int64) (time.Duration, error) {
	query := filepath.Join(b.dir, "alone.siddhi")
	if err := os.WriteFile(query, []byte("define stream S (src string, dst string, bytes long);\n"+plan("S", bound)), 0o644); err != nil {
		return 0, err
	}
	url, began := "kafka://"+b.kafka.Address+"/"+topic, time.Now()
	cmd := exec.CommandContext(b.ctx, b.command, "run", query, "--input", "S="+url+"?end", "--output", "Out="+url+"-alone")
	if output, err := cmd.CombinedOutput(); err != nil {
		return 0, fmt.Errorf("cqlgen run failed: %w\n%s", err, output)
	}
	took := time.Since(began)
	read, err := b.count(topic)
	return took, errors.Join(err, b.checkRows(topic+"-alone", rowsOf(read)))
}

func (b *bench) fill(topic string, events int) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(b.kafka.Address), kgo.DefaultProduceTopic(topic), kgo.ProducerBatchCompression(kgo.NoCompression()))
	if err != nil {
		return err
	}
	defer client.Close()
	sent := kgo.AbortingFirstErrPromise(client)
	for i := range events {
		event := fmt.Appendf(nil, `{"src":"10.0.0.%d","dst":"192.0.2.%d","bytes":%d}`, i%251, i%199, i%rowEvery)
		client.Produce(b.ctx, kgo.SliceRecord(event), sent.Promise())
	}
	return errors.Join(client.Flush(b.ctx), sent.Err())
}

func (b *bench) count(topic string) (int, error) {
	client, err := kadm.NewOptClient(kgo.SeedBrokers(b.kafka.Address))
	if err != nil {
		return 0, err
	}
	defer client.Close()
	ends, err := client.ListEndOffsets(b.ctx, topic)
	return int(ends[topic][0].Offset), errors.Join(err, ends.Error())
}

func (b *bench) checkRows(topic string, want int) error {
	got, err := b.count(topic)
	if err == nil && got != want {
		return fmt.Errorf("the topic %s has %d rows, and should have %d", topic, got, want)
	}
	return err
}
