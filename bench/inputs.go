package main

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strconv"

	"github.com/cqlgen/cqlgen/bench/internal/data"
	"github.com/cqlgen/cqlgen/bench/internal/result"
)

// startupRows is the size of an input that takes no time.
const startupRows = 10

// inputs says where a trial's data is.
type inputs struct {
	calls, places string // CSV files; only the join has places
	source        string // the same calls, where cqlgen reads them
	program       string // in place of all these, for the compiler
	query         string // in place of the workload's own file
	nexmark       string // the folder of its data, which query reads
	isSplit       bool
	splitPlaces   string // in place of places, for cqlgen
}

// files makes a trial's files, unless they are there.
func (s *session) files(t trial, rows int) (in inputs, err error) {
	set := data.Set{Rows: rows, Keys: t.input.Keys()}
	switch t.input {
	case result.Program:
		return s.programFile(t.workload)
	case result.Nexmark:
		return s.nexmarkFiles(t.workload, data.Nexmark{Events: max(result.NexmarkEvents(rows), startupRows)})
	case result.Tenth:
		set.Rows = max(rows/10, startupRows)
	case result.PairedLong:
		if rows > startupRows {
			set.Rows = rows * result.LongFactor
		}
	}
	if in.calls, err = set.Ensure(s.dataDir, data.Calls); err != nil {
		return in, err
	}
	in.source, in.isSplit = in.calls, t.input.IsSplit()
	switch t.input {
	case result.JSON, result.UndeclaredJSON, result.Kafka, result.SplitTopic:
		in.source, err = set.Ensure(s.dataDir, data.CallsJSON)
	case result.SplitFiles:
		in.source, err = data.Split(in.calls, result.Partitions)
	case result.NewestFirst:
		in.source, err = set.Ensure(s.dataDir, data.NewestFirst)
	}
	if err == nil && (t.input == result.Undeclared || t.input == result.UndeclaredJSON || t.input == result.NewestFirst) {
		in.query, err = s.withoutLateness(t.workload + ".cql")
	}
	if err == nil && t.workload == result.Join {
		in.places, err = set.Ensure(s.dataDir, data.Places)
	}
	if err == nil && in.places != "" && in.isSplit {
		in.splitPlaces, err = data.Split(in.places, result.Partitions)
	}
	return in, err
}

func (s *session) withoutLateness(file string) (path string, err error) {
	text, err := os.ReadFile(filepath.Join(s.root, "bench", "queries", file))
	if err != nil {
		return "", err
	}
	path = filepath.Join(s.scratch, file)
	return path, os.WriteFile(path, bytes.ReplaceAll(text, []byte(" LATENESS 0"), nil), 0o644)
}

func (s *session) programFile(queries string) (inputs, error) {
	n, err := strconv.Atoi(queries)
	if err != nil {
		return inputs{}, err
	}
	path := filepath.Join(s.scratch, "queries"+queries+".cql")
	return inputs{program: path}, os.WriteFile(path, []byte(data.Program(n)), 0o644)
}

// inputs is files, with the calls in a topic if the trial reads Kafka.
func (s *session) inputs(ctx context.Context, t trial, rows int) (inputs, error) {
	in, err := s.files(t, rows)
	if err == nil && t.input.IsTopic() {
		filling := filling{in.source, 1}
		if in.isSplit {
			filling.partitions = result.Partitions
		}
		in.source, err = s.topicOf(ctx, filling)
	}
	return in, err
}
