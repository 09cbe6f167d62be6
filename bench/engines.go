package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/cqlgen/cqlgen/bench/internal/result"
	"github.com/cqlgen/cqlgen/bench/internal/rows"
)

// peerModules names each Java peer's folder in bench/peers.
var peerModules = map[result.Engine]string{
	result.DuckDB: "duckdb", result.Esper: "esper", result.Siddhi: "siddhi", result.Flink: "flink", result.HandStorm: "storm",
}

// peerJVM favours throughput. cqlgen's own JVM gets whatever `cqlgen run` gives it.
var peerJVM = []string{
	"-XX:+UseParallelGC", "-Xms2g", "-Xmn512m",
	"-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseTransparentHugePages", // Only Linux has them.
}

type outcome struct {
	usage
	startup float64 // the part of the seconds that the engine itself reports as such
	rows    rows.Digest
	// These are nil unless they were measured.
	load          *result.Threads
	saving        *result.Saving
	serialSeconds *float64
}

// runOnce runs an engine in a folder of its own, and digests what it wrote.
func (s *session) runOnce(ctx context.Context, engine result.Engine, workload string, in inputs) (o outcome, err error) {
	dir, err := os.MkdirTemp(s.scratch, "run-")
	if err != nil {
		return o, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if in.nexmark != "" {
		return s.timeNexmark(ctx, engine, in, dir)
	}
	out := filepath.Join(dir, "out.csv")
	args, err := s.command(engine, workload, in, out)
	if err != nil {
		return o, err
	}
	own := filepath.Join(dir, "own-figures")
	variable := ownFigures(engine, in)
	var env []string
	if variable != "" {
		env = []string{variable + "=" + own}
	}
	if o.usage, err = execute(ctx, args, env, s.timeout); err != nil || in.program != "" || engine.OnlyReads() {
		return o, err
	}
	switch variable {
	case checkpointLog:
		o.saving, err = readFigures(own, result.ParseSaving)
	case stormLoad:
		o.load, err = readFigures(own, result.ParseThreads)
	case goLoad:
		o.serialSeconds, err = readFigures(own, result.ParseSerial)
	}
	if err == nil {
		o.rows, err = rows.Read(out, engine.Generated())
	}
	return o, err
}

// These variables have a run measure itself.
const (
	checkpointLog = "CQLGEN_CHECKPOINT_LOG"
	stormLoad     = "CQLGEN_STORM_LOAD"
	goLoad        = "CQLGEN_GO_LOAD"
)

func ownFigures(engine result.Engine, in inputs) (variable string) {
	switch {
	case engine != engine.Plain():
		return checkpointLog
	case in.isSplit && engine.Layout() != (result.Layout{}):
		return stormLoad
	case engine == result.Go:
		return goLoad
	}
	return ""
}

// readFigures reads what a run has measured of itself.
func readFigures[T any](path string, parse func(string) (T, error)) (*T, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	figures, err := parse(string(text))
	return &figures, err
}

func (s *session) command(engine result.Engine, workload string, in inputs, out string) ([]string, error) {
	if in.program != "" {
		return []string{s.program("cqlgen"), "--target=" + target(engine), in.program}, nil
	}
	if engine.Generated() {
		return s.cqlgenRun(engine, workload, in, out), nil
	}
	job := []string{workload, out, in.calls}
	if in.places != "" {
		job = append(job, in.places)
	}
	switch engine {
	case result.Loop:
		return append([]string{s.program("loop")}, job...), nil
	case result.LineCount:
		return []string{"wc", "-l", in.source}, nil
	case result.Consumer:
		return []string{s.program("consumer"), in.source}, nil
	case result.DuckDB:
		job[2] = in.source // It reads JSON lines too.
	}
	java, err := s.java(peerModules[engine], "Main", filepath.Dir(out))
	return append(java, job...), err
}

func (s *session) cqlgenRun(engine result.Engine, query string, in inputs, out string) []string {
	file, timeFlag := query+".cql", []string(nil)
	if query == result.Pattern || query == result.Waiting {
		file, timeFlag = query+".siddhi", []string{"--time", "calls=timestamp:millis", "--lateness", "0"}
	}
	args := append([]string{
		s.program("cqlgen"), "run", "--target=" + target(engine), cmp.Or(in.query, filepath.Join(s.root, "bench", "queries", file)),
		"--input", "calls=" + in.source, "--output", "out=" + out,
	}, timeFlag...)
	if in.places != "" {
		args = append(args, "--input", "places="+cmp.Or(in.splitPlaces, in.places))
	}
	if engine != engine.Plain() {
		args = append(args, "--state-dir", filepath.Join(filepath.Dir(out), "state"), "--checkpoint-every", "1s")
	}
	if engine == result.Go1 {
		args = append(args, "--parallelism", "1")
	}
	if layout := engine.Layout(); layout != (result.Layout{}) {
		args = append(args, "--parallelism", strconv.Itoa(layout.Parallelism), "--workers", strconv.Itoa(layout.Workers))
	}
	return args
}

func (s *session) java(module, class, tempDir string, options ...string) ([]string, error) {
	built := filepath.Join(s.root, "bench", "peers", module, "target")
	libraries, err := os.ReadFile(filepath.Join(built, "classpath.txt"))
	classPath := filepath.Join(built, "classes") + string(os.PathListSeparator) + strings.TrimSpace(string(libraries))
	args := slices.Concat([]string{javaCommand()}, peerJVM, options)
	return append(args, "-Djava.io.tmpdir="+tempDir, "-cp", classPath, "bench."+module+"."+class), err
}

// javaCommand prefers JAVA_HOME, as cqlgen does, so that all run on one JVM.
func javaCommand() string {
	if home := os.Getenv("JAVA_HOME"); home != "" {
		return filepath.Join(home, "bin", "java")
	}
	return "java"
}

func (s *session) program(name string) string { return filepath.Join(s.scratch, name) }

// target is the back end of one of cqlgen's engines.
func target(engine result.Engine) string {
	if engine.IsGo() {
		return "go"
	}
	return "storm"
}
