package differential

import (
	"database/sql"
	"encoding/csv"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	_ "modernc.org/sqlite"

	"github.com/cqlgen/cqlgen"
	_ "github.com/cqlgen/cqlgen/codegen/golang"
	_ "github.com/cqlgen/cqlgen/codegen/storm"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/launch"
	"github.com/cqlgen/cqlgen/internal/testcase"
	"github.com/cqlgen/cqlgen/internal/testing/random"
	"github.com/cqlgen/cqlgen/internal/testing/reference"
)

// roundSize is how many programs are on the disk at once.
const roundSize = 100

var (
	programCount = flag.Uint64("programs", 6, "how many random programs to try")
	joinCount    = flag.Uint64("joins", 2, "how many random programs of joins to try")
	firstSeed    = flag.Uint64("seed", 1, "the seed of the first random program")
	targets      = flag.String("targets", "go,storm", "the back ends to try")
	failureDir   = flag.String("failures", "failures", "the folder in which to save failing programs as cases")
)

// sample is a random program with what the interpreter makes of it.
type sample struct {
	random.Program
	seed   uint64
	graph  *graph.Graph
	result reference.Result
}

func TestBackEndsAgreeWithTheInterpreter(t *testing.T) {
	if testing.Short() {
		t.Skip("builds and runs many programs")
	}
	end := *firstSeed + *programCount
	for first := *firstSeed; first < end; first += roundSize {
		last := min(first+roundSize, end) - 1
		t.Run(fmt.Sprintf("seeds %d to %d", first, last), func(t *testing.T) {
			var everyStream, onlyOutputs []string
			root := t.TempDir()
			for seed := first; seed <= last; seed++ {
				s, err := newSample(seed)
				if err != nil {
					t.Error(err)
					continue
				}
				dir := filepath.Join(root, fmt.Sprint("seed-", seed))
				everyStream = append(everyStream, s.writeCase(t, dir, true))
				onlyOutputs = append(onlyOutputs, s.writeCase(t, dir+"-outputs", false))
			}
			// A run that writes only outputs may skip columns. On Go it costs little to try both ways.
			runCases(t, launch.Go, onlyOutputs)
			forTarget(t, launch.Go, func(t *testing.T, launcher *launch.Launcher) {
				judgeCases(t, launcher, everyStream, testcase.Options{Flags: []string{"--parallelism", "2"}, Exact: true})
			})
			runCases(t, launch.Storm, everyStream, "--parallelism", "3", "--workers", "2")
		})
	}
}

func TestJoinsAgreeWithTheInterpreter(t *testing.T) {
	if testing.Short() {
		t.Skip("builds and runs many programs")
	}
	var dirs []string
	root := t.TempDir()
	for seed := *firstSeed; seed < *firstSeed+*joinCount; seed++ {
		dirs = append(dirs, newJoins(t, seed).writeCase(t, filepath.Join(root, fmt.Sprint("joins-", seed)), true))
	}
	runCases(t, launch.Go, dirs)
	runCases(t, launch.Storm, dirs, "--parallelism", "2")
}

func newJoins(t *testing.T, seed uint64) *sample {
	t.Helper()
	s := compiled(t, "query.cql", random.Joins(seed))
	if err := s.interpret(); err != nil {
		t.Fatalf("the joins of seed %d: %v", seed, err)
	}
	return s
}

func forTarget(t *testing.T, target string, test func(*testing.T, *launch.Launcher)) {
	t.Run(target, func(t *testing.T) {
		if !strings.Contains(*targets, target) {
			t.Skip("not among -targets")
		}
		launcher, err := launch.New(target, t.Output())
		if err != nil {
			t.Fatal(err)
		}
		test(t, launcher)
	})
}

// runCases runs Go's programs a second time with restarts, which needs no second build.
func runCases(t *testing.T, target string, dirs []string, flags ...string) {
	if target == launch.Go && len(flags) == 0 {
		flags = []string{"--parallelism", "3"}
	}
	forTarget(t, target, func(t *testing.T, launcher *launch.Launcher) {
		judgeCases(t, launcher, dirs, testcase.Options{Flags: flags, Exact: true})
		if target == launch.Go {
			t.Run("restarts", func(t *testing.T) {
				judgeCases(t, launcher, dirs, testcase.Options{Flags: flags, Exact: true, Restarts: true})
			})
		}
	})
}

func judgeCases(t *testing.T, launcher *launch.Launcher, dirs []string, options testcase.Options) {
	results, err := testcase.Run(t.Context(), launcher, dirs, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, result := range results {
		if result.Err == nil {
			continue
		}
		saved := filepath.Join(*failureDir, filepath.Base(result.Dir))
		t.Errorf("%s: %v", saved, result.Err)
		if err := errors.Join(os.RemoveAll(saved), os.CopyFS(saved, os.DirFS(result.Dir))); err != nil {
			t.Error(err)
		}
	}
}

// newSample takes the first variant of a seed's program that does not run away.
func newSample(seed uint64) (*sample, error) {
	for variant := uint64(0); ; variant++ {
		s := &sample{Program: random.New(seed, variant), seed: seed}
		g, diagnostics := cqlgen.Compile("query.cql", []byte(s.Text))
		if diagnostics.HasErrors() {
			return nil, fmt.Errorf("the program of seed %d is refused:\n%s", seed, diagnostics)
		}
		s.graph = g
		if err := s.interpret(); !errors.Is(err, reference.ErrTooLarge) {
			return s, err
		}
	}
}

func compiled(t *testing.T, file string, program random.Program) *sample {
	t.Helper()
	g, diagnostics := cqlgen.Compile(file, []byte(program.Text))
	if g == nil {
		t.Fatalf("the program is refused:\n%s", diagnostics)
	}
	return &sample{Program: program, graph: g}
}

func (s *sample) interpret() (err error) {
	s.result, err = s.run(func(inputs map[string][]reference.Record, db *sql.DB) (reference.Result, error) {
		return reference.Run(s.graph, inputs, db)
	})
	return err
}

// run gives an interpreter the inputs and a new database.
func (s *sample) run(interpret func(map[string][]reference.Record, *sql.DB) (reference.Result, error)) (result reference.Result, err error) {
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	db.SetMaxOpenConns(1) // Each connection would have a database of its own.
	if _, err := db.Exec(s.Database); err != nil {
		return result, err
	}
	inputs := map[string][]reference.Record{}
	for _, input := range s.Inputs {
		inputs[input.Stream] = input.Records
	}
	return interpret(inputs, db)
}

func (s *sample) writeCase(t *testing.T, dir string, everyStream bool) string {
	t.Helper()
	files := map[string]string{s.graph.File: s.Text, "db.sql": s.Database, "want/rejects.csv": s.rejects(t)}
	for _, input := range s.Inputs {
		files["in/"+input.FileName] = input.Content
	}
	for _, stream := range s.graph.Streams() {
		if everyStream || stream.IsOutput() {
			files["want/"+stream.Stream+".csv"] = reference.CSV(stream.Schema, s.result.Rows[stream.Stream])
		}
	}
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func (s *sample) rejects(t *testing.T) string {
	t.Helper()
	records := [][]string{{"stream", "line", "kind"}}
	for _, reject := range s.result.Rejects {
		line := ""
		if reject.Line > 0 {
			line = strconv.Itoa(reject.Line)
		}
		records = append(records, []string{reject.Stream, line, reject.Kind})
	}
	var text strings.Builder
	if err := csv.NewWriter(&text).WriteAll(records); err != nil {
		t.Fatal(err)
	}
	return text.String()
}
