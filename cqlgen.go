// Package cqlgen compiles continuous queries to an operator graph, and from there to source code.
package cqlgen

import (
	"github.com/cqlgen/cqlgen/diag"
	"github.com/cqlgen/cqlgen/graph"
)

// MaxProgramSize is the most bytes that the text of a program may have.
const MaxProgramSize = 4 << 20

// Compile turns a CQL program into its operator graph. The graph is nil if there are errors, and
// may come with warnings. Diagnostics give fileName as their file.
func Compile(fileName string, text []byte) (*graph.Graph, diag.List) {
	reporter := diag.NewReporter(diag.NewSource(fileName, string(text)))
	reporter.Errorf(diag.Span{}, "this build has no parser yet")
	return nil, reporter.List()
}
