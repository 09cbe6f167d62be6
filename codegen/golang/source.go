package golang

import (
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/types"
)

func (g *generator) writeSource(n *node, source *graph.Source) {
	e := pointerTo("e", n.row)
	f := g.newFunction(n.entries[0], e.variable())
	f.declaration.Add(comment("%s takes an event of the input %s.", f.name, n.Stream)).Line()
	if f.takeLate(n.mindsLate); !n.mindsLate {
		f.params = append(f.params, variable{"_", jen.Bool()})
	}
	f.yield(n, e)
	f.end()

	fields := []jen.Code{field("Stream", member(n.stream)), field("Clock", jen.Id(n.clock))}
	fields = append(fields, g.timeFields(n, source)...)
	fields = append(fields, g.declaredSource(n, source)...)
	var unused []jen.Code
	for position, isUnused := range source.Unused {
		if isUnused {
			unused = append(unused, jen.Lit(position))
		}
	}
	var paths []jen.Code
	for _, path := range source.UnusedFields {
		paths = append(paths, jen.Lit(path))
	}
	if len(paths) > 0 && !g.isLibrary {
		fields = append(fields, field("UnusedFields", jen.Index().String().Values(paths...)))
	}
	if len(unused) > 0 && !g.isLibrary {
		fields = append(fields, field("Unused", jen.Index().Int().Values(unused...)))
	}
	fields = append(fields, field("Push", member(f.name)))
	if expect := g.writeLookahead(n); expect != "" {
		fields = append(fields, field("Expect", member(expect)))
	}
	fields = append(fields, g.splitFields(n)...)
	input := jen.Qual(enginePath, "NewInput").Call(jen.Id("e"), jen.Qual(enginePath, "Source").Types(jen.Id(n.row.name)).Add(composite(fields...)))
	if !g.isLibrary {
		g.setUp = append(g.setUp, input)
		return
	}
	n.input = g.members.unique(n.name + "Input")
	g.addField(n.input, jen.Op("*").Qual(enginePath, "Input").Types(jen.Id(n.row.name)), input)
}

func (g *generator) timeFields(n *node, source *graph.Source) (fields []jen.Code) {
	flag := func(name string, isSet bool) {
		if isSet {
			fields = append(fields, field(name, jen.True()))
		}
	}
	if source.HasTime() {
		fields = g.stampFields(n, source)
	}
	if source.Lateness > 0 {
		fields = append(fields, field("Lateness", number(source.Lateness)))
	}
	flag("IsTimedByArrival", source.IsTimedByArrival && !g.isLibrary)
	flag("NeedsOrder", source.NeedsOrder)
	flag("DeclaresLateness", source.DeclaresLateness && !g.isLibrary)
	flag("NeedsTime", source.NeedsTime)
	flag("ReportsLate", source.ReportsLate)
	if len(source.Ranges) > 0 {
		fields = append(fields, field("Ranges", jen.Index().Add(operatorName("Grid")).ValuesFunc(func(grids *jen.Group) {
			for _, w := range source.Ranges {
				grids.Add(g.grid(w))
			}
		})))
	}
	if source.Precedence > 0 {
		fields = append(fields, field("Precedence", jen.Lit(source.Precedence)))
	}
	flag("IsLookedUp", source.IsLookedUp && !g.isLibrary)
	if len(source.JoinedTo) > 0 && !g.isLibrary {
		fields = append(fields, field("JoinedTo", texts(source.JoinedTo)))
	}
	return fields
}

// stampFields say how an event's time is found.
func (g *generator) stampFields(n *node, source *graph.Source) (s setFields) {
	var stamp jen.Code
	var kind types.Kind
	if source.Computed == nil {
		time := n.row.column("events[i]", source.TimeColumn)
		stamp, kind = jen.Qual(enginePath, "Stamp").Call(convert(time, types.BigInt).nullable()), time.kind
	} else {
		stamp, kind = member(g.writeStamp(n, source.Computed)).Call(jen.Op("&").Id("events[i]")), source.Computed.Type().Kind
	}
	loop := jen.For(jen.Id("i").Op(":=").Range().Id("events")).Block(jen.Id("times").Index(jen.Id("i")).Op("=").Add(stamp))
	s.add(true, "Times", jen.Func().Params(jen.Id("events").Index().Id(n.row.name), jen.Id("times").Index().Int64()).Block(loop))
	if source.TimeColumn >= 0 {
		s.text("TimeAttribute", n.Schema.Columns[source.TimeColumn].Name)
	} else {
		s.add(true, "TimeColumns", jen.Index().Int().ValuesFunc(func(positions *jen.Group) {
			for _, position := range source.TimeColumns() {
				positions.Lit(position)
			}
		}))
	}
	s.add(!types.MilliMoments.Has(kind), "Unit", unit(source.TimeUnit))
	s.add(kind == types.Double || kind == types.Decimal, "HasFraction", jen.True())
	return s
}

// writeStamp declares a method that computes an event's time, and returns its name.
func (g *generator) writeStamp(n *node, time expr.Expr) string {
	e := pointerTo("e", n.row)
	f := g.newFunction(g.members.unique(n.name+"Time"), e.variable())
	f.declaration.Add(comment("%s computes the time of an event of %s.", f.name, n.Stream)).Line()
	s := f.scopeOf(n, e)
	result := s.named("time", time)
	if f.add(s.take()...); s.mayOverflow {
		f.add(jen.If(jen.Id("o").Op("!=").Lit(0)).Block(jen.Return(jen.Qual(enginePath, "OutOfRange"))))
	}
	stamp := "Stamp" + map[types.Kind]string{types.Double: "Float", types.Decimal: "Decimal"}[result.kind]
	f.add(jen.Return(jen.Qual(enginePath, stamp).Call(result.nullable())))
	f.endWithResults(variable{"_", jen.Int64()})
	return f.name
}

func unit(u types.Unit) jen.Code { return valueFunc(exported(strings.ToLower(u.String()))) }

func texts(list []string) jen.Code {
	return jen.Index().String().ValuesFunc(func(values *jen.Group) {
		for _, text := range list {
			values.Lit(text)
		}
	})
}

func (g *generator) grid(w graph.ClosingWindow) jen.Code {
	fields := []jen.Code{field("Size", number(w.Size))}
	if w.Kind == graph.RangeWindow {
		fields = append(fields, field("Advance", number(w.Advance)))
	}
	if w.Calendar != nil {
		fields = append(fields, field("Calendar", jen.Op("&").Add(g.calendar(w.Calendar))))
	}
	if w.Offset != 0 {
		fields = append(fields, field("Offset", number(w.Offset)))
	}
	if w.Lag != 0 {
		fields = append(fields, field("Lag", number(w.Lag)))
	}
	if w.Cumulates {
		fields = append(fields, field("Cumulates", jen.True()))
	}
	return jen.Values(fields...)
}
