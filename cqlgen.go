// Package cqlgen compiles continuous queries to an operator graph, and from there to source code.
package cqlgen

import (
	"fmt"
	"strings"

	"github.com/cqlgen/cqlgen/codegen"
	"github.com/cqlgen/cqlgen/diag"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/frontend"
)

// MaxProgramSize is the most bytes that the text of a program may have.
const MaxProgramSize = frontend.MaxSize

// Compile turns a program into its operator graph. The graph is nil if there are errors, and may
// come with warnings. Diagnostics give fileName as their file, and LanguageOf it is the language.
func Compile(fileName string, text []byte) (*graph.Graph, diag.List) {
	return CompileAs(LanguageOf(fileName), fileName, text)
}

// CompileAs is Compile for a program in the given language, whatever its name.
func CompileAs(language Language, fileName string, text []byte) (*graph.Graph, diag.List) {
	return frontend.Compile(fileName, text, language.analyze)
}

// Generate compiles a program for a target, whose back end must have been imported, as by
//
//	import _ "github.com/cqlgen/cqlgen/codegen/storm"
//
// The error is not nil whenever there are no files, and the diagnostics then say more if the program
// is to blame.
func Generate(fileName string, text []byte, target string, options codegen.Options) ([]codegen.File, diag.List, error) {
	backend, found := codegen.Lookup(target)
	if !found {
		return nil, nil, fmt.Errorf("unknown target %q; the imported back ends are [%s]", target, strings.Join(codegen.Names(), ", "))
	}
	g, diagnostics := Compile(fileName, text)
	if g == nil {
		return nil, diagnostics, fmt.Errorf("%s has errors", fileName)
	}
	files, err := backend.Generate(g, options)
	return files, diagnostics, err
}
