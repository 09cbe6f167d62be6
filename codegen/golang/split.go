package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
)

// The methods of the engine that say how cores can share a part.
const (
	splitByBatch = "SplitByBatch"
	splitByKey   = "SplitByKey"
)

// split is how cores can share a connected part. Its method is empty if they cannot.
type split struct {
	method  string
	strands []strand
}

// planSplits returns one for each clock.
func (g *generator) planSplits() map[int]split {
	parts, splits := map[int][]*graph.Node{}, map[int]split{}
	for _, n := range g.graph.Nodes {
		parts[n.Clock] = append(parts[n.Clock], n)
	}
	for clock, nodes := range parts {
		if g.isLibrary || (&graph.Graph{Nodes: nodes}).Varies() {
			continue
		}
		if !slices.ContainsFunc(nodes, needsMoreThanRow) {
			splits[clock] = split{method: splitByBatch}
		} else if strands, canSplit := route(nodes); canSplit {
			splits[clock] = split{splitByKey, strands}
		}
	}
	return splits
}

func needsMoreThanRow(n *graph.Node) bool {
	switch n.Op.(type) {
	case *graph.Source, *graph.Filter, *graph.Map, *graph.Union, *graph.Unnest, *graph.Sink:
		return n.ReadsTime()
	}
	return true
}

// startClock prints the statements that add a source's part to the engine.
func (g *generator) startClock(source *node) []jen.Code {
	statements := []jen.Code{jen.Id(source.clock).Op(":=").Id("e").Dot("NewClock").Call()}
	if method := g.splits[source.Clock].method; method != "" {
		statements = append(statements, jen.Id("e").Dot(method).Call(jen.Id(source.clock)))
	}
	return statements
}

// splitFields writes the methods by which a source's events are dealt to lanes, if they have a key.
func (g *generator) splitFields(source *node) (fields setFields) {
	var keys []expr.Expr
	for _, s := range g.splits[source.Clock].strands {
		if key, has := s[source.Node]; has {
			keys = append(keys, key)
		}
	}
	if len(keys) == 0 {
		return nil
	}
	fields.add(true, "Deal", member(g.writeDeal(source, keys)))
	tables := g.foresee(source, exprs.Columns(source.Schema.Columns), nil)
	tables = slices.DeleteFunc(tables, func(t foreseen) bool { return !slices.EqualFunc(t.keys, keys, isSameColumn) })
	if len(tables) > 0 {
		fields.add(true, "ExpectDealt", member(g.writeDealtLookahead(source, tables)))
	}
	return fields
}

func isSameColumn(a, b expr.Expr) bool {
	first, isColumn := a.(*expr.Column)
	second, areColumns := b.(*expr.Column)
	return isColumn && areColumns && first.Index == second.Index
}

func (g *generator) writeDeal(source *node, keys []expr.Expr) string {
	f := g.newFunction(g.members.unique(source.name+"Deal"), variable{"events", jen.Index().Id(source.row.name)})
	dealer := f.local("dealer")
	f.params = append(f.params, variable{dealer, jen.Op("*").Add(stateName("Dealer"))})
	f.declaration.Add(comment("%s gives the events that have the same key to the same core.", f.name)).Line()
	s := f.scopeOf(source, pointerTo("e", source.row))
	deal := jen.Id(dealer).Dot("Deal").Call(jen.Id("i"), s.key(keys, "Compose"))
	body := append([]jen.Code{jen.Id("e").Op(":=").Op("&").Id("events").Index(jen.Id("i"))}, s.take(deal)...)
	f.add(jen.For(jen.Id("i").Op(":=").Range().Id("events")).Block(body...))
	f.end()
	return f.name
}

func (g *generator) writeDealtLookahead(source *node, tables []foreseen) string {
	f := g.newFunction(g.members.unique(source.name + "Dealt"))
	hashes := f.local("hashes")
	f.params = append(f.params, variable{hashes, jen.Index().Uint32()})
	f.declaration.Add(comment("%s fetches the state of the events that a core is about to get. It only saves time.", f.name)).Line()
	ahead := f.local("ahead")
	for _, table := range tables {
		f.add(table.fetch(ahead, jen.Id(ahead).Dot("ExpectHashes").Call(jen.Id(hashes))))
	}
	f.end()
	return f.name
}

// noteClosing starts the method that takes each window w of an aggregate.
func (f *function) noteClosing(n *node) {
	if f.splits[n.Clock].method == splitByKey && closesByTimer(n.Node) {
		f.add(member("engine").Dot("Closing").Call(jen.Lit(slices.Index(f.graph.Nodes, n.Node)), jen.Id("w").Dot("Key")))
	}
}
