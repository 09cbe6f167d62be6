package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"github.com/cqlgen/cqlgen"
	"github.com/cqlgen/cqlgen/diag"
	"github.com/cqlgen/cqlgen/graph"
)

const standardInput = "-"

func languageFlag() cli.Flag {
	return &cli.StringFlag{Name: "lang", Usage: "read FILE as `LANGUAGE`, whatever its name ends in: cql"}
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
	if err := checkLanguage(c, path); err != nil {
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
	g, diagnostics := cqlgen.Compile(path, text)
	return g, diagnostics, nil
}

func checkLanguage(c *cli.Context, path string) error {
	language := c.String("lang")
	switch {
	case language == "siddhi" || language == "" && filepath.Ext(path) == ".siddhi":
		return fmt.Errorf("%s: this version of cqlgen does not read SiddhiQL", path)
	case language == "":
		return nil
	default:
		_, err := choice(c, "lang", "cql")
		return err
	}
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
