//go:build unix

package recovery

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cqlgen/cqlgen/internal/launch"
)

// here stands for a job's folder in its flags, and is taken out of what it writes.
const here = "@/"

var (
	withState  = []string{"--state-dir", "@/state"}
	fromFiles  = []string{"--input", "calls=@/in/calls", "--input", "places=@/in/places"}
	toFiles    = []string{"--output", "priced=@/out/priced.csv", "--output", "results=@/out/results.csv"}
	rejectFile = []string{"--rejects", "@/out/rejects.jsonl"}
	// A SiddhiQL program cannot declare its times.
	timed = []string{"--time", "calls=ts:millis", "--time", "places=ts:millis", "--lateness", lateness}

	usualFlags = slices.Concat(timed, fromFiles, toFiles, rejectFile)
)

// A job is a command that is run again and again, with its folder: the query, in, out and state.
type job struct {
	t                  *testing.T
	target, dir, query string
	flags              []string
	// cluster is nil unless the job's runs share a Storm cluster with those of others.
	cluster *sharedCluster
}

func newJob(t *testing.T, target string) *job {
	j := &job{t: t, target: target, dir: t.TempDir(), query: "query.cql"}
	for _, folder := range []string{"in", "out"} {
		must(t, os.Mkdir(j.path(folder), 0o777))
	}
	return j
}

// load gives the job a query of testdata, which writes priced and results, and its inputs.
func (j *job) load(query string, e events, encode encoding) *job {
	text, err := os.ReadFile(filepath.Join("testdata", query))
	must(j.t, err)
	j.query, j.flags = "query"+filepath.Ext(query), usualFlags
	calls, places := encode(e)
	j.write(j.query, string(text))
	j.write("in/calls", calls)
	j.write("in/places", places)
	return j
}

// become copies another job's files and flags.
func (j *job) become(other *job) *job {
	must(j.t, os.CopyFS(j.dir, os.DirFS(other.dir)))
	j.query, j.flags = other.query, other.flags
	return j
}

func (j *job) path(name string) string { return filepath.Join(j.dir, name) }

func (j *job) write(name, text string) {
	j.t.Helper()
	must(j.t, os.WriteFile(j.path(name), []byte(text), 0o666))
}

func (j *job) read(name string) string {
	j.t.Helper()
	text, err := os.ReadFile(j.path(name))
	must(j.t, err)
	return string(text)
}

func (j *job) edit(name string, change func(string) string) {
	j.t.Helper()
	j.write(name, change(j.read(name)))
}

func (j *job) extend(name, text string) {
	j.t.Helper()
	j.write(name, j.read(name)+text)
}

// size is 0 for a file that is not there.
func (j *job) size(name string) int64 {
	if info, err := os.Stat(j.path(name)); err == nil {
		return info.Size()
	}
	return 0
}

// list returns the names that match a pattern, in order.
func (j *job) list(pattern string) []string {
	paths, err := filepath.Glob(j.path(pattern))
	must(j.t, err)
	for i := range paths {
		paths[i] = j.relative(paths[i])
	}
	return paths
}

func (j *job) relative(text string) string { return strings.ReplaceAll(text, j.dir+"/", "") }

func (j *job) checkpoints() []string { return j.list("state/checkpoint-??????????") }

func (j *job) entries() []string { return j.list("state/entries-*") }

// newest is empty before the first checkpoint.
func (j *job) newest() string { return slices.Max(append(j.checkpoints(), "")) }

// halfWritten reports whether the state folder has a file that is to become a checkpoint.
func (j *job) halfWritten() bool {
	return slices.ContainsFunc(j.list("state/checkpoint*"), func(name string) bool {
		return len(name) != len("state/checkpoint-0000000001")
	})
}

// outputs returns the text of each output file, unzipped.
func (j *job) outputs() map[string]string {
	j.t.Helper()
	texts := map[string]string{}
	for _, name := range j.list("out/*") {
		text := j.read(name)
		if strings.HasSuffix(name, ".gz") {
			reader, err := gzip.NewReader(strings.NewReader(text))
			must(j.t, err)
			unzipped, err := io.ReadAll(reader)
			must(j.t, err)
			text = string(unzipped)
		}
		texts[name] = j.relative(text)
	}
	return texts
}

// args returns the job's flags and some more, with prefix in the place of here.
func (j *job) args(prefix string, more []string) []string {
	args := slices.Concat(j.flags, more)
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], here, prefix)
	}
	return args
}

// run runs the job to its end, with its state folder.
func (j *job) run(flags ...string) result {
	j.t.Helper()
	if j.cluster != nil {
		return j.cluster.run(j, slices.Concat(withState, flags))
	}
	return j.start(flags...).wait()
}

// unbroken runs a copy of the job's query and inputs without a state folder. It does so on Go, which is
// quick, and whose bytes Storm has to match.
func (j *job) unbroken() result {
	j.t.Helper()
	twin := newJob(j.t, launch.Go)
	twin.query, twin.flags = j.query, j.flags
	twin.write(j.query, j.read(j.query))
	must(j.t, os.CopyFS(twin.path("in"), os.DirFS(j.path("in"))))
	r := twin.launch(twin.command()).wait()
	if r.status != 0 && r.status != 3 {
		j.t.Fatalf("the unbroken run ended with status %d:\n%s", r.status, r.messages)
	}
	return r
}
