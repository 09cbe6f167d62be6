package testcase

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/launch"
)

// trial is a case that is ready to run.
type trial struct {
	job      launch.Job
	want     *wants
	expected []expectation
	// strays are files under want/ that name no stream.
	strays []string
	// outputs has the file that the run writes for each stream.
	outputs map[*graph.Node]string
	rejects string
	// inputs is the case's folder of them.
	inputs string
}

func newTrial(g *graph.Graph, want *wants, work string, options Options) (*trial, error) {
	t := &trial{want: want, outputs: map[*graph.Node]string{}, rejects: filepath.Join(work, "rejects.jsonl")}
	t.expected, t.strays = want.expectations(g)
	if len(t.strays) > 0 && !options.Update {
		return nil, fmt.Errorf("want/%s is not NAME.csv or NAME.unordered.csv for a stream; the streams are %s", t.strays[0], streamNames(g))
	}
	dir, err := filepath.Abs(filepath.Dir(want.dir))
	if err != nil {
		return nil, err
	}
	if err := os.Mkdir(work, 0o700); err != nil {
		return nil, err
	}
	t.inputs = filepath.Join(dir, "in")
	inputs, err := inputFlags(g, t.inputs)
	if err != nil {
		return nil, err
	}
	encodings, err := encodingFlags(dir)
	if err != nil {
		return nil, err
	}
	database, err := databaseFlags(g, dir, work)
	if err != nil {
		return nil, err
	}
	outputs, err := t.outputFlags(g, work, options.Update)
	if err != nil {
		return nil, err
	}
	t.job = launch.Job{Graph: g, Args: slices.Concat(inputs, encodings, outputs, database, []string{"--rejects", t.rejects, "--format", "csv", "--quiet"}, options.Flags)}
	if options.Restarts {
		t.job.Args = append(t.job.Args, "--state-dir", filepath.Join(work, "state"), "--rehearse-recovery")
	}
	return t, nil
}

func inputFlags(g *graph.Graph, dir string) ([]string, error) {
	files, err := visibleFiles(dir)
	if err != nil {
		return nil, err
	}
	var flags []string
	for _, source := range g.Sources() {
		if source.Numbered() > 0 {
			continue
		}
		own := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return sourceOfFile(g, file) != source })
		switch len(own) {
		case 0:
			if isMadeUp(source) {
				continue
			}
			return nil, fmt.Errorf("the input %s has no file; add in/%[1]s.csv, or another format", source.Stream)
		case 1:
			flags = append(flags, "--input", source.Stream+"="+filepath.Join(dir, own[0]))
		default:
			return nil, fmt.Errorf("the input %s has several files under in/: %s; keep one", source.Stream, strings.Join(own, ", "))
		}
	}
	return flags, nil
}

// isMadeUp reports whether an input is a table of datagen that ends.
func isMadeUp(source *graph.Node) bool {
	declared := source.Op.(*graph.Source).Declared
	return declared != nil && declared.Connector == "datagen" && declared.Properties["number-of-rows"] != ""
}

// encodingFlags has an --encoding for each line of a case's encoding.txt, if it has that file.
func encodingFlags(dir string) (flags []string, err error) {
	text, err := os.ReadFile(filepath.Join(dir, "encoding.txt"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for line := range strings.Lines(strings.TrimPrefix(string(text), byteOrderMark)) {
		if value := strings.TrimSpace(line); value != "" {
			flags = append(flags, "--encoding", value)
		}
	}
	return flags, err
}

// sourceOfFile takes the longest name that fits, since a name may hold a dot.
func sourceOfFile(g *graph.Graph, file string) (best *graph.Node) {
	for _, source := range g.Sources() {
		fits := strings.HasPrefix(strings.ToLower(file)+".", strings.ToLower(source.Stream)+".")
		if fits && (best == nil || len(source.Stream) > len(best.Stream)) {
			best = source
		}
	}
	return best
}

// outputFlags sends the wanted streams and all outputs to files. An update wants all outputs.
func (t *trial) outputFlags(g *graph.Graph, work string, update bool) ([]string, error) {
	var flags []string
	for i, stream := range g.Streams() {
		wanted := slices.ContainsFunc(t.expected, func(e expectation) bool { return e.stream == stream })
		if !wanted && !stream.IsOutput() {
			continue
		}
		if !wanted && update {
			added, err := newExpectation(stream)
			if err != nil {
				return nil, err
			}
			t.expected = append(t.expected, added)
		}
		t.outputs[stream] = filepath.Join(work, strconv.Itoa(i)+".csv")
		flags = append(flags, "--output", stream.Stream+"="+t.outputs[stream])
	}
	for i := range t.expected {
		if e := &t.expected[i]; e.stream.Changes() != nil {
			e.isOfChanges = t.want.hasChanges(e.file)
			flags = append(flags, "--emit", e.stream.Stream+"="+map[bool]string{false: "final", true: "changes"}[e.isOfChanges])
		}
	}
	return flags, nil
}

func (t *trial) judge(outcome launch.Outcome, options Options) error {
	if outcome.Err != nil {
		return outcome.Err
	}
	if outcome.Status != 0 {
		return fmt.Errorf("the run ended with status %d:\n%s", outcome.Status, strings.TrimSpace(outcome.Messages))
	}
	rejects, err := readRejects(t.rejects, t.inputs)
	if err != nil {
		return err
	}
	if options.Update {
		return t.update(rejects)
	}
	var failures []error
	for _, e := range t.expected {
		if err := t.compare(e, options.Exact); err != nil {
			failures = append(failures, fmt.Errorf("want/%s: %w", e.file, err))
		}
	}
	return errors.Join(append(failures, compareRejects(t.want, rejects))...)
}

func (t *trial) compare(e expectation, exact bool) error {
	want, err := os.ReadFile(t.want.path(e.file))
	if err != nil {
		return err
	}
	got, err := os.ReadFile(t.outputs[e.stream])
	if err != nil || bytes.Equal(want, got) {
		return err
	}
	c := comparison{unordered: e.unordered}
	for _, column := range e.columns() {
		c.floating = append(c.floating, column.Type.Kind.IsFloating() && !exact)
	}
	err = c.compareText(string(want), string(got))
	if err == nil && exact && !e.unordered {
		return errors.New("the rows are the same, but are not written alike")
	}
	return err
}

func (t *trial) update(rejects []reject) error {
	var failures []error
	for _, e := range t.expected {
		got, err := os.ReadFile(t.outputs[e.stream])
		if err == nil {
			err = t.want.write(e.file, got)
		}
		failures = append(failures, err)
	}
	for _, stray := range t.strays {
		if strings.HasSuffix(stray, orderedSuffix) {
			failures = append(failures, t.want.remove(stray))
		}
	}
	return errors.Join(append(failures, t.want.remove(errorsFile), updateRejects(t.want, rejects))...)
}
