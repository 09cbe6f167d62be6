package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/cqlgen/cqlgen/bench/internal/result"
)

// A session is one run of this command.
type session struct {
	options
	root     string // of the repository
	dataDir  string // kept from one session to the next
	scratch  string // programs and outputs
	startups map[startupKey][]float64
	tables   map[result.Key]checkedTable
	broker   *broker // nil until a trial reads Kafka
}

func newSession(opts options) (*session, error) {
	goMod, err := exec.Command("go", "env", "GOMOD").Output()
	root := filepath.Dir(strings.TrimSpace(string(goMod)))
	if _, missing := os.Stat(filepath.Join(root, "bench", "queries")); err != nil || missing != nil {
		return nil, errors.New("run this command inside a clone of cqlgen, with go on the PATH")
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "cqlgen-bench-")
	if err != nil {
		return nil, err
	}
	return &session{
		options: opts, root: root, dataDir: filepath.Join(cache, "cqlgen-bench", "data"),
		scratch: scratch, startups: map[startupKey][]float64{},
	}, nil
}

func (s *session) close() error {
	if s.broker != nil {
		s.broker.Stop()
	}
	return os.RemoveAll(s.scratch)
}

// prepare does all that must not be timed: it makes the data and builds the programs.
func (s *session) prepare(ctx context.Context) error {
	log.Print("making the data and building")
	used := map[result.Engine]bool{}
	for _, t := range s.trials {
		for engine := range t.runs {
			used[engine] = true
		}
		used[result.Flink] = used[result.Flink] || t.input == result.Nexmark // It gives the right tables.
		if _, err := s.files(t, s.rows); err != nil {
			return err
		}
	}
	if err := s.build(ctx, used); err != nil {
		return err
	}
	if err := s.checkTables(ctx); err != nil {
		return err
	}
	return s.warmUp(ctx)
}

func (s *session) build(ctx context.Context, used map[result.Engine]bool) error {
	commands := [][]string{{"go", "build", "-o", s.scratch, "./bench/loop"}}
	if slices.ContainsFunc(slices.Collect(maps.Keys(used)), result.Engine.Generated) {
		commands[0] = append(commands[0], "./cmd/cqlgen")
	}
	if used[result.Consumer] {
		commands[0] = append(commands[0], "./bench/consumer")
	}
	var modules []string
	for engine, module := range peerModules {
		if used[engine] {
			modules = append(modules, module)
		}
	}
	if modules != nil {
		commands = append(commands, []string{
			"mvn", "-q", "-B", "-f", "bench/peers/pom.xml", "-pl", strings.Join(modules, ","), "-am", "compile",
		})
	}
	for _, args := range commands {
		cmd := exec.CommandContext(ctx, args[0], args[1:]...)
		cmd.Dir = s.root
		if output, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", strings.Join(args, " "), err, output)
		}
	}
	return nil
}

// warmUp runs each query once on each target, so that `cqlgen run` has it built. The runs on
// Storm mostly wait, so several go at once.
func (s *session) warmUp(ctx context.Context) error {
	var group errgroup.Group
	group.SetLimit(4)
	seen := map[[2]string]bool{}
	for _, t := range s.trials {
		for _, engine := range t.engines() {
			program := [2]string{t.workload, target(engine)}
			if !engine.Generated() || t.input == result.Program || t.input == result.Nexmark || seen[program] {
				continue
			}
			seen[program] = true
			in, err := s.files(trial{input: result.Usual, workload: t.workload}, startupRows)
			if err != nil {
				return errors.Join(err, group.Wait())
			}
			group.Go(func() error {
				// A program that fails here fails its trial too, where that is recorded.
				if _, err := s.runOnce(ctx, engine, t.workload, in); err != nil && ctx.Err() == nil {
					log.Printf("warning: %s, %s: %v", engine.Title(), t.workload, err)
				}
				return ctx.Err()
			})
		}
	}
	return group.Wait()
}
