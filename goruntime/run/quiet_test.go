package run

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/connector"
	"github.com/cqlgen/cqlgen/goruntime/engine"
	"github.com/cqlgen/cqlgen/goruntime/operator"
)

// These tests run on a made-up clock, which moves only while every goroutine waits for it or for another of them.

// forEachSplit tries a query that copies its input, in each way that cores can share it, with checkpoints and without.
func forEachSplit(t *testing.T, test func(t *testing.T, program Program, args string)) {
	for name, split := range map[string]func(*engine.Engine, *operator.Clock){
		"whole": func(*engine.Engine, *operator.Clock) {}, "by batch": (*engine.Engine).SplitByBatch, "by key": (*engine.Engine).SplitByKey,
	} {
		program := Program{File: "q.cql", Declare: func(e *engine.Engine) {
			clock, out := e.NewClock(), engine.NewOutput(e, "out", rowSchema)
			split(e, clock)
			engine.NewInput(e, engine.Source[row]{Stream: engine.NewStream(e, "s", rowSchema), Clock: clock, Push: func(in *row, _ bool) { out.Write(in) }})
		}}
		for _, args := range []string{"", "--state-dir state"} {
			t.Run(name+" "+args, func(t *testing.T) {
				t.Chdir(t.TempDir())
				synctest.Test(t, func(t *testing.T) {
					test(t, program, "--quiet --parallelism 3 "+args)
					time.Sleep(time.Minute) // The run's last timers end its goroutines.
				})
			})
		}
	}
}

func startRun(t *testing.T, program Program, args string, in, out *os.File) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var messages strings.Builder
	var run sync.WaitGroup
	run.Go(func() {
		if execute(ctx, program, strings.Fields(args), streams{in, out, &messages}) != exitSuccess {
			t.Error(&messages)
		}
	})
	return func() {
		cancel()
		run.Wait()
	}
}

// A goroutine that reads a pipe keeps the clock from moving, so no timer can bring a row here.
func TestAQuietPipeWaitsForNoTimer(t *testing.T) {
	forEachSplit(t, func(t *testing.T, program Program, args string) {
		stdin, events, err := os.Pipe()
		check(t, err)
		results, stdout, err := os.Pipe()
		check(t, err)
		defer startRun(t, program, args+" --format jsonl", stdin, stdout)()
		defer func() { check(t, events.Close()) }()
		check(t, results.SetReadDeadline(time.Now().Add(10*time.Second))) // This goes by the real clock.
		rows := bufio.NewReader(results)
		for n := range 5 {
			event := fmt.Sprintf("{\"n\":%d}\n", n)
			must(io.WriteString(events, event))
			if got, err := rows.ReadString('\n'); got != event {
				t.Fatalf("the event %q gave %q and %v", event, got, err)
			}
		}
	})
}

// With checkpoints, the rows are held until one has them.
func TestAQuietTopicWaitsForNoTimer(t *testing.T) {
	forEachSplit(t, func(t *testing.T, program Program, args string) {
		relayed = &relay{events: make(chan string), rows: make(chan string, 1)}
		defer startRun(t, program, args+" --input s=shelf://relay-in --output out=shelf://relay-out", os.Stdin, os.Stdout)()
		for n := range 5 {
			time.Sleep(2*longestSleep + flushEvery/2) // The run has just looked around, so no flush is due anyway.
			event, sent := fmt.Sprintf(`{"n":%d}`, n), time.Now()
			relayed.events <- event
			if got := <-relayed.rows; got != event || time.Since(sent) > 0 {
				t.Errorf("the event %s gave %s after %v", event, got, time.Since(sent))
			}
		}
	})
}

// relay is a connector of two channels. It is its own input, partition and output.
type relay struct {
	events, rows chan string
	read         int64
	isTaken      bool
}

// relayed is what the shelves relay-in and relay-out stand for.
var relayed *relay

func (r *relay) OpenInput(context.Context, connector.Reading) (connector.Input, error) { return r, nil }
func (r *relay) OpenOutput(context.Context, connector.Writing) (connector.Output, error) {
	return r, nil
}

func (r *relay) NewPartitions() []connector.Partition {
	if r.isTaken {
		return nil
	}
	r.isTaken = true
	return []connector.Partition{r}
}

func (r *relay) Read(ctx context.Context) ([]connector.Message, error) {
	select {
	case event := <-r.events:
		r.read++
		return []connector.Message{{Offset: r.read - 1, Value: []byte(event)}}, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (r *relay) Write(row connector.Row) error {
	r.rows <- string(row.Message)
	return nil
}

func (*relay) Name() string                          { return "relay" }
func (*relay) Origin() string                        { return "relay" }
func (*relay) ID() connector.ID                      { return connector.ID{} }
func (*relay) Beginning() connector.Beginning        { return connector.Beginning{} }
func (*relay) Live() bool                            { return true }
func (*relay) Start() int64                          { return 0 }
func (*relay) CaughtUp() bool                        { return false }
func (*relay) Commit(context.Context, []int64) error { return nil }
func (*relay) Guarantee() connector.Guarantee        { return connector.AlwaysHeld }
func (*relay) Check([]byte) error                    { return nil }
func (*relay) Flush(context.Context) error           { return nil }
func (*relay) Mark(context.Context) ([]byte, error)  { return nil, nil }
func (*relay) Close() error                          { return nil }
