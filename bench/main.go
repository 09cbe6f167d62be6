// Bench runs cqlgen's programs beside other engines, checks that their rows agree, and prints
// how they compare. docs/performance.md describes the method.
//
//	go run ./bench                                   # everything
//	go run ./bench -engines go -workloads billing    # one workload against the loop
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/cqlgen/cqlgen/bench/internal/report"
	"github.com/cqlgen/cqlgen/bench/internal/result"
)

func main() {
	log.SetFlags(0)
	opts, err := parseOptions(os.Args[1:])
	if errors.Is(err, flag.ErrHelp) {
		return
	}
	if err != nil {
		log.Print("error: ", err)
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err = run(ctx, opts)
	stop()
	if err != nil {
		log.Fatal("error: ", err)
	}
}

func run(ctx context.Context, opts options) error {
	set, err := result.Load(opts.load)
	if err != nil {
		return err
	}
	if len(opts.trials) > 0 {
		if err := measure(ctx, opts, set); err != nil || opts.prepare {
			return err
		}
	}
	fmt.Print(report.Text(set))
	if err := opts.saveResults(set); err != nil {
		return err
	}
	if opts.page != "" {
		if err := report.UpdatePage(opts.page, set); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(set.Measurements, func(m result.Measurement) bool { return m.Problem != "" }) {
		return errors.New("some runs failed or wrote the wrong rows")
	}
	return nil
}

// measure runs the trials and adds their results to set. It saves after each, so that an
// interrupt loses little.
func measure(ctx context.Context, opts options, set *result.Set) (err error) {
	if err := set.Merge(&result.Set{Machine: describeMachine(), Rows: opts.rows}); err != nil {
		return err
	}
	s, err := newSession(opts)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.close()) }()
	if err := s.prepare(ctx); err != nil || opts.prepare {
		return err
	}
	for _, t := range opts.trials {
		measurements, err := s.runTrial(ctx, t)
		if err != nil {
			return err
		}
		for _, m := range measurements {
			set.Put(m)
		}
		if err := opts.saveResults(set); err != nil {
			return err
		}
	}
	return nil
}
