// Latency measures the time from a live event to its row on Go, with checkpoints on.
//
//	go run ./bench/latency -page docs/performance.md
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/cqlgen/cqlgen/bench/internal/report"
	"github.com/cqlgen/cqlgen/internal/testing/testserver"
)

var (
	pipeCalls  = flag.Int("pipe", 10_000, "the thousands of calls that a busy pipe gets, or 0 to leave it out")
	topicCalls = flag.Int("kafka", 1_000, "likewise for a topic")
	page       = flag.String("page", "", "a Markdown `file` whose marked section gets the table")
)

// A quiet stream has quietRate calls a second, each of which gives a row.
const quietCalls, quietRate = 400, 200

// bench is what the measurements share.
type bench struct {
	dir, cqlgen string
	runs        int
	table       strings.Builder
}

func main() {
	log.SetFlags(0)
	if flag.Parse(); *pipeCalls < 0 || *topicCalls < 0 || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	var b bench
	err := b.run(ctx)
	stop()
	if fmt.Print(b.table.String()); err == nil && *page != "" {
		err = report.UpdateSection(*page, "latency", b.table.String())
	}
	if err != nil {
		log.Fatal("error: ", err)
	}
}

func (b *bench) run(ctx context.Context) (err error) {
	if b.dir, err = os.MkdirTemp("", "cqlgen-bench-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.dir)) }()
	b.cqlgen = filepath.Join(b.dir, "cqlgen")
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", b.cqlgen, "./cmd/cqlgen").CombinedOutput(); err != nil {
		return fmt.Errorf("run this command at the top of a clone of cqlgen: %w\n%s", err, output)
	}
	b.table.WriteString("| Through | Query | Stream | Calls a second | Rows | Median | 99.9th percentile |\n|---|---|---|---|---|---|---|\n")
	if *pipeCalls > 0 {
		err = b.measure(ctx, "Pipes", newPipes, *pipeCalls)
	}
	if err != nil || *topicCalls == 0 {
		return err
	}
	broker, err := testserver.StartKafka(ctx, b.dir)
	if err != nil {
		return err
	}
	defer broker.Stop()
	return b.measure(ctx, "Kafka", func(ctx context.Context, cmd *exec.Cmd) (route, error) {
		return newTopics(ctx, cmd, broker.Address, b.runs)
	}, *topicCalls)
}

// measure first finds the top rate, and then sends the same calls at half of that.
func (b *bench) measure(ctx context.Context, through string, connect connector, thousands int) error {
	busy, quiet := newCalls(thousands*1000, 1000), newCalls(quietCalls, 1)
	for _, query := range []string{"filter", "rolling"} {
		top, err := b.try(ctx, connect, query, busy, 0)
		if err != nil {
			return err
		}
		half, err := b.try(ctx, connect, query, busy, top.reached()/2)
		if err != nil {
			return err
		}
		slow, err := b.try(ctx, connect, query, quiet, quietRate)
		if err != nil {
			return err
		}
		if !slices.EqualFunc(top.rows, half.rows, func(a, b row) bool { return a.call == b.call }) || len(slow.rows) != quietCalls {
			return fmt.Errorf("%s through %s gave %d and then %d rows when busy, and %d for %d quiet calls",
				query, through, len(top.rows), len(half.rows), len(slow.rows), quietCalls)
		}
		b.addLine(through, query, "half the top rate", half)
		b.addLine(through, query, "quiet", slow)
	}
	return nil
}

func (b *bench) addLine(through, query, stream string, t *trial) {
	delays := t.delays()
	slices.Sort(delays)
	fmt.Fprintf(&b.table, "| %s | %s | %s | %s | %s | %s | %s |\n", through, query, stream,
		report.Thousands(int(t.rate)), report.Thousands(len(delays)), report.Milliseconds(delays[len(delays)/2]), report.Milliseconds(delays[len(delays)*999/1000]))
}
