package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/cqlgen/cqlgen/graph"
)

// keying prints the statement that lets checkpoints move an operator's keys between cores, or nothing if they cannot.
func (g *generator) keying(n *node) []jen.Code {
	strands, parts := g.splits[n.Clock].strands, savedKeyParts(n.Node)
	if len(strands) == 0 || parts == 0 {
		return nil
	}
	t := tracer{steps: mostSteps}
	keys, args := t.keysOf(n.Node), []jen.Code{jen.Lit(parts)}
	for _, s := range strands {
		args = append(args, jen.Lit(s.among(keys)))
	}
	return []jen.Code{jen.Id("e").Dot("DealtBy").Call(args...)}
}

// savedKeyParts counts the parts of the key by which an operator saves all its state, of which the first are its
// split keys. It is 0 for one that saves anything else.
func savedKeyParts(n *graph.Node) int {
	switch op := n.Op.(type) {
	case *graph.Aggregate, *graph.Join, *graph.Distinct:
		return len(splitKeys(n, 0))
	case *graph.Window:
		if op.Rolls {
			return len(op.Instance) + len(op.Keys)
		}
	}
	return 0
}
