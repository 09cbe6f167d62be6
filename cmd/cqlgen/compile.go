package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"github.com/cqlgen/cqlgen"
	"github.com/cqlgen/cqlgen/diag"
	"github.com/cqlgen/cqlgen/graph"
)

const standardInput = "-"

func languageFlag() cli.Flag {
	return &cli.StringFlag{Name: "lang", Usage: "read FILE as `LANGUAGE`, whatever its name ends in: cql or siddhi"}
}

// compile returns the graph of a file, after showing its diagnostics.
func compile(c *cli.Context, path string) (*graph.Graph, error) {
	g, diagnostics, err := compileSilently(c, path)
	if err != nil {
		return nil, err
	}
	if err := showDiagnostics(diagnostics); err != nil {
		return nil, err
	}
	if diagnostics.HasErrors() {
		return nil, statusFailed
	}
	return g, nil
}

func compileSilently(c *cli.Context, path string) (*graph.Graph, diag.List, error) {
	language, err := chosenLanguage(c)
	if err != nil {
		return nil, nil, err
	}
	text, err := readProgram(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	if path == standardInput {
		path = "<stdin>"
	}
	g, diagnostics := cqlgen.CompileAs(cmp.Or(language, cqlgen.LanguageOf(path)), path, text)
	return g, diagnostics, nil
}

// chosenLanguage returns what --lang says, or "" without that flag.
func chosenLanguage(c *cli.Context) (cqlgen.Language, error) {
	if c.String("lang") == "" {
		return "", nil
	}
	language, err := choice(c, "lang", string(cqlgen.CQL), string(cqlgen.SiddhiQL))
	return cqlgen.Language(language), err
}

// readProgram stops just past the limit, which the compiler then reports.
func readProgram(path string) (_ []byte, err error) {
	file := os.Stdin
	if path != standardInput {
		if file, err = os.Open(path); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, file.Close()) }()
	}
	return io.ReadAll(io.LimitReader(file, cqlgen.MaxProgramSize+1))
}

func showDiagnostics(diagnostics diag.List) error {
	if len(diagnostics) == 0 {
		return nil
	}
	color := term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return diagnostics.WriteText(os.Stderr, color)
}
