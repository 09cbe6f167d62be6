// Package testcase runs folders that hold a query, its inputs and the results wanted of it.
package testcase

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/cqlgen/cqlgen"
	"github.com/cqlgen/cqlgen/internal/launch"
)

// QueryIn returns the query of a folder, or "". Of several it takes that in a language, or else the first.
func QueryIn(dir string, preferred cqlgen.Language) string {
	for _, language := range append([]cqlgen.Language{preferred}, cqlgen.Languages...) {
		if path := filepath.Join(dir, "query."+string(language)); exists(path) {
			return path
		}
	}
	return ""
}

// Options say how cases are run and judged.
type Options struct {
	// Target, unless empty, names the back end that the queries are checked for.
	Target string
	// Flags are run flags that every case gets.
	Flags []string
	// Language, unless empty, is that of every query, whatever its name.
	Language cqlgen.Language
	// Update rewrites what the cases want from what they give.
	Update bool
	// Restarts has each run restore itself from a checkpoint between its events.
	Restarts bool
	// Exact demands the same bytes, where the usual comparison is by value.
	Exact bool
}

// Result is the verdict on one case.
type Result struct {
	Dir string
	// Err is nil if the case passed.
	Err error
}

// Find returns the folders at or below root that hold a query, in order of name.
func Find(root string) ([]string, error) {
	var dirs []string
	// The separator makes the walk follow a root that is a symbolic link.
	err := filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && QueryIn(path, cqlgen.CQL) != "" {
			dirs = append(dirs, filepath.Clean(path))
		}
		return err
	})
	return dirs, err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Run runs cases and returns a result for each. An error means that they could not be run at all.
func Run(ctx context.Context, launcher *launch.Launcher, dirs []string, options Options) (_ []Result, err error) {
	work, err := os.MkdirTemp("", "cqlgen-test-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(work)) }()

	results := make([]Result, len(dirs))
	var trials []*trial
	var jobs []launch.Job
	var verdicts []*error
	for i, dir := range dirs {
		t, err := prepare(dir, filepath.Join(work, strconv.Itoa(i)), options)
		results[i] = Result{Dir: dir, Err: err}
		if t != nil {
			trials, jobs, verdicts = append(trials, t), append(jobs, t.job), append(verdicts, &results[i].Err)
		}
	}
	outcomes, err := launcher.RunAll(ctx, jobs)
	if err != nil {
		return nil, err
	}
	for i, t := range trials {
		*verdicts[i] = t.judge(outcomes[i], options)
	}
	return results, nil
}

// prepare compiles a case. It returns no trial if the verdict is clear without a run.
func prepare(dir, work string, options Options) (*trial, error) {
	query := QueryIn(dir, cmp.Or(options.Language, cqlgen.CQL))
	text, err := os.ReadFile(query)
	if err != nil {
		return nil, err
	}
	want, err := listWants(dir)
	if err != nil {
		return nil, err
	}
	if want.isEmpty() && !options.Update {
		return nil, fmt.Errorf("there is nothing under %s; write the rows you expect there, or run with --update", want.dir)
	}
	g, diagnostics := cqlgen.CompileFor(options.Target, cmp.Or(options.Language, cqlgen.LanguageOf(query)), query, text)
	if diagnostics.HasErrors() {
		return nil, judgeErrors(want, diagnostics, options.Update)
	}
	if want.hasErrors && !options.Update {
		return nil, fmt.Errorf("the query compiles, but want/%s says that it must not", errorsFile)
	}
	return newTrial(g, want, work, options)
}
