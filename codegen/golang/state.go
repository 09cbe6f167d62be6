package golang

import (
	"github.com/dave/jennifer/jen"
)

// transferMethod is the name of the method that saves or restores what a checkpoint holds of a struct.
const transferMethod = "transfer"

// saved describes a struct that is part of an operator's state. The order of its fields is part of the
// format of checkpoints.
type saved struct {
	typeName string
	fields   []string
}

func (r *rowType) saved() saved { return saved{r.name, r.fields} }

// checkpoint has checkpoints hold a node's state, which the method State of its field gives.
func (g *generator) checkpoint(n *node, structs ...saved) {
	g.checkpointBy(n, func() jen.Code { return member(n.state).Dot("State").Call(g.transfers(structs...)...) })
}

// checkpointWith is like checkpoint, where a function of the runtime stands in for that method.
func (g *generator) checkpointWith(n *node, function *jen.Statement, structs ...saved) {
	g.checkpointBy(n, func() jen.Code {
		return function.Call(append([]jen.Code{member(n.state)}, g.transfers(structs...)...)...)
	})
}

// checkpointBy calls state, which prints an operator.State, only if there are checkpoints.
func (g *generator) checkpointBy(n *node, state func() jen.Code) {
	if !g.isLibrary && n.Op.HasState() {
		g.setUp = append(g.setUp, jen.Id("e").Dot("Checkpoint").Call(
			jen.Id(n.clock), jen.Lit(n.ID), jen.Lit(n.Origin.Into), jen.Lit(n.Fingerprint), state()))
		g.setUp = append(g.setUp, g.keying(n)...)
	}
}

// transfers prints the methods that transfer some structs, and writes those that are not there.
func (g *generator) transfers(structs ...saved) (methods []jen.Code) {
	for _, s := range structs {
		if !g.listed[s.typeName] {
			g.listed[s.typeName] = true
			var pointers []jen.Code
			for _, name := range s.fields {
				pointers = append(pointers, fieldPointer(name))
			}
			g.declare().Func().Params(s.receiver()).Id(transferMethod).Params(codecParameter()).Block(transferAll(pointers)...)
		}
		methods = append(methods, jen.Parens(jen.Op("*").Id(s.typeName)).Dot(transferMethod))
	}
	return methods
}

func (s saved) receiver() jen.Code { return jen.Id("s").Op("*").Id(s.typeName) }

func codecParameter() jen.Code { return jen.Id("c").Add(stateName("Codec")) }

func fieldPointer(name string) jen.Code { return jen.Op("&").Id("s").Dot(name) }

func transferAll(pointers []jen.Code) []jen.Code {
	if len(pointers) == 0 {
		return nil
	}
	return []jen.Code{operatorName("Transfer").Add(arguments(append([]jen.Code{jen.Id("c")}, pointers...)...))}
}
