// Package explain shows an operator graph as text or as a picture.
package explain

import (
	"fmt"
	"io"
	"strings"

	"github.com/cqlgen/cqlgen/graph"
)

// Formats are those that Write takes. The first is the usual one.
var Formats = []string{"text", "dot", "mermaid", "svg"}

// Write shows g in one of Formats.
func Write(w io.Writer, g *graph.Graph, format string) error {
	var out string
	switch format {
	case "text":
		out = Text(g)
	case "dot":
		out = dot(g)
	case "mermaid":
		out = mermaid(g)
	case "svg":
		out = svg(g)
	default:
		return fmt.Errorf("unknown format %q; the formats are %s", format, strings.Join(Formats, ", "))
	}
	_, err := io.WriteString(w, out)
	return err
}

// Text lists the operators in rank order, each with its inputs and what it does.
func Text(g *graph.Graph) string {
	var out strings.Builder
	for _, n := range g.Nodes {
		var inputs []string
		for _, input := range n.Inputs {
			inputs = append(inputs, name(input.ID))
		}
		fmt.Fprintf(&out, "%s = %s(%s)  -- line %d\n", name(n.ID), n.Op.Name(), strings.Join(inputs, ", "), n.Origin.Line)
		for _, detail := range details(n) {
			fmt.Fprintf(&out, "    %s\n", detail)
		}
		if n.Stream != "" {
			fmt.Fprintf(&out, "    columns: %s\n", columns(n.Schema))
		}
	}
	return out.String()
}
