package main

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// patience covers the first build of a program.
	patience = 5 * time.Minute
	// shortestPause keeps the sender from taking a core for itself.
	shortestPause = 100 * time.Microsecond
)

// trial is one run of a query.
type trial struct {
	calls *calls
	// rate is in calls a second, or 0 for as many as are taken.
	rate  float64
	began time.Time
	rows  []row
}

type row struct {
	call int
	// came counts from when the trial began.
	came time.Duration
}

func (b *bench) try(ctx context.Context, connect connector, query string, sent *calls, rate float64) (*trial, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	group, ctx := errgroup.WithContext(ctx)
	b.runs++
	cmd := exec.CommandContext(ctx, b.cqlgen, "run", filepath.Join("bench", "queries", query+".cql"),
		"--state-dir", filepath.Join(b.dir, fmt.Sprint("state", b.runs)), "--checkpoint-every", "1s")
	var messages strings.Builder
	cmd.Stderr = &messages
	r, err := connect(ctx, cmd)
	if err != nil {
		return nil, err
	}
	defer r.close()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	t := &trial{calls: sent, rate: rate, rows: make([]row, 0, sent.count()/8)}
	group.Go(cmd.Wait)
	group.Go(func() error { return t.run(r) })
	if err := group.Wait(); err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", query, err, &messages)
	}
	return t, nil
}

func (t *trial) run(r route) error {
	if err := r.send(t.calls.between(0, opening)); err != nil {
		return err
	}
	if err := t.receiveUntil(r, opening); err != nil {
		return err
	}
	t.rows, t.began = t.rows[:0], time.Now()
	sent := make(chan error, 1)
	go func() { sent <- t.send(r) }()
	if err := t.receiveUntil(r, t.calls.count()); err != nil {
		return err
	}
	if err := <-sent; err != nil {
		return err
	}
	return r.end()
}

// due is when a call is to be sent. One that is sent later, as when the program takes none, has that counted as its delay.
func (t *trial) due(call int) time.Duration {
	return time.Duration(float64(call+1-opening) / t.rate * float64(time.Second))
}

func (t *trial) send(r route) error {
	for from, to := opening, t.calls.count(); from < t.calls.count(); from = to {
		if t.rate > 0 {
			pause(max(t.due(from)-time.Since(t.began), shortestPause))
			to = min(opening+int(time.Since(t.began).Seconds()*t.rate), t.calls.count())
		}
		if err := r.send(t.calls.between(from, to)); err != nil {
			return err
		}
	}
	return nil
}

// receiveUntil takes rows until it has that of the call before end.
func (t *trial) receiveUntil(r route, end int) error {
	for len(t.rows) == 0 || t.rows[len(t.rows)-1].call < end-1 {
		rows, err := r.receive()
		if err != nil {
			return err
		}
		came := time.Since(t.began)
		for text := range rows {
			t.rows = append(t.rows, row{callOf(text), came})
		}
	}
	return nil
}

// reached is the rate at which calls went through.
func (t *trial) reached() float64 {
	return float64(t.calls.count()-opening) / t.rows[len(t.rows)-1].came.Seconds()
}

func (t *trial) delays() (delays []time.Duration) {
	for _, r := range t.rows {
		delays = append(delays, r.came-t.due(r.call))
	}
	return delays
}
