// Package golang is the back end that writes a graph as a Go program or library. Importing it
// registers the target "go".
package golang

import (
	"bytes"
	"errors"
	"fmt"
	"go/token"

	"github.com/dave/jennifer/jen"

	"github.com/cqlgen/cqlgen/codegen"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/types"
)

func init() { codegen.Register(backend{}) }

type backend struct{}

func (backend) Name() string { return "go" }

func (b backend) Generate(g *graph.Graph, options codegen.Options) ([]codegen.File, error) {
	if err := codegen.CheckBodies(b, g); err != nil {
		return nil, err
	}
	if options.Class != "" {
		return nil, errors.New("--class names a Java class, and a Go program has none; for a library, use --package")
	}
	name, path, module := "main", "main.go", programModule
	if options.Package != "" && options.Package != name {
		name, path, module = options.Package, "query.go", options.Package
		if !token.IsIdentifier(name) || name == "_" || name == "init" {
			return nil, fmt.Errorf("--package %s: a Go package is named by one word that is not a keyword, such as billing", name)
		}
		if err := checkMapKeys(g); err != nil {
			return nil, err
		}
	}
	plugins, err := pluginsOf(g, options)
	if err != nil {
		return nil, err
	}
	generator := newGenerator(g, name)
	if !generator.isLibrary {
		generator.link(plugins)
	}
	var source bytes.Buffer
	if err := generator.write().Render(&source); err != nil {
		return nil, fmt.Errorf("the Go code for %s is not valid, which is a bug in cqlgen: %w", g.File, err)
	}
	files := []codegen.File{{Path: path, Content: groupImports(source.Bytes())}}
	if !options.Project {
		return files, nil
	}
	rest, err := projectFiles(module)
	if options.Module != "" {
		rest = append(rest, workspace(options.Module))
	}
	return append(files, rest...), err
}

// The packages that generated code imports.
const (
	runtimeModule = "github.com/cqlgen/cqlgen"
	databasePath  = runtimeModule + "/goruntime/database"
	driversPath   = runtimeModule + "/goruntime/database/drivers"
	enginePath    = runtimeModule + "/goruntime/engine"
	formatPath    = runtimeModule + "/goruntime/format"
	joinPath      = operatorPath + "/join"
	migratePath   = runtimeModule + "/goruntime/migrate"
	operatorPath  = runtimeModule + "/goruntime/operator"
	patternPath   = operatorPath + "/pattern"
	runPath       = runtimeModule + "/goruntime/run"
	statePath     = runtimeModule + "/goruntime/state"
	valuePath     = runtimeModule + "/goruntime/value"
	windowPath    = operatorPath + "/window"
)

// generator writes one file. Everything that runs is a method of the type program, whose fields are
// the streams and the state of the operators.
type generator struct {
	graph       *graph.Graph
	file        *jen.File
	packageName string
	// isLibrary is set unless the package is main.
	isLibrary bool
	// externals has the method for each function of the user's own, and packageNames the name for each import path of those.
	externals    map[*expr.External]string
	packageNames map[string]string
	// globals names what is declared in the package, and members the fields and methods of program.
	globals, members *namer
	rows             map[*graph.Schema]*rowType
	// openRows has the struct of each ROW that a library shows.
	openRows map[types.Type]*rowType
	nodes    map[*graph.Node]*node
	splits   map[int]split
	// listed has the types that have a method to transfer their fields.
	listed    map[string]bool
	constants map[prepared]string

	// fields and setUp are the fields of program, and the statements that fill them.
	fields, setUp []jen.Code
	// declarations follow the constructor.
	declarations []jen.Code
	usesKeys     bool
}

func newGenerator(g *graph.Graph, packageName string) *generator {
	return &generator{
		externals: map[*expr.External]string{}, packageNames: map[string]string{},
		graph: g, file: jen.NewFile(packageName), packageName: packageName, isLibrary: packageName != "main",
		globals: newNamer("Handlers", "New", "Null", "Query", "Reject", "Some"),
		members: newNamer("engine", "keys"),
		rows:    map[*graph.Schema]*rowType{}, openRows: map[types.Type]*rowType{}, nodes: map[*graph.Node]*node{},
		listed: map[string]bool{}, constants: map[prepared]string{},
	}
}

func (g *generator) write() *jen.File {
	g.file.HeaderComment(commentText("%s from %s. DO NOT EDIT.", codegen.Marker, g.graph.File))
	g.file.ImportNames(map[string]string{
		databasePath: "database", driversPath: "drivers", enginePath: "engine", formatPath: "format", joinPath: "join", migratePath: "migrate",
		operatorPath: "operator", patternPath: "pattern", recognizePath: "recognize", runPath: "run", statePath: "state",
		updatePath: "update", valuePath: "value", windowPath: "window",
	})
	g.reserveChangeKinds()
	g.nameRows()
	g.planNodes()
	g.splits = g.planSplits()
	for _, n := range g.graph.Nodes {
		g.writeNode(g.nodes[n])
	}
	g.declareSinks()
	g.declareTables()
	if g.isLibrary {
		g.writeLibrary()
	} else {
		g.writeMain()
	}
	g.writeRows()
	g.writeProgram()
	for _, declaration := range g.declarations {
		g.file.Add(declaration).Line()
	}
	return g.file
}

func (g *generator) writeMain() {
	g.file.PackageComment(commentText("This program runs the continuous query %s. Its flag --help lists the others.", g.graph.File))
	fields := []jen.Code{
		field("File", jen.Lit(g.graph.File)),
		field("Declare", jen.Func().Params(jen.Id("e").Add(enginePointer())).Block(jen.Id("newProgram").Call(jen.Id("e")))),
	}
	if g.graph.Database != "" {
		fields = append(fields, field("Database", jen.Lit(g.graph.Database)))
	}
	if len(g.graph.Unread) > 0 {
		fields = append(fields, field("Unread", texts(g.graph.Unread)))
	}
	if g.graph.Varies() {
		fields = append(fields, field("Varies", jen.True()))
	}
	if g.hasStatements() {
		fields = append(fields, field("OpenDatabase", jen.Qual(driversPath, "Open")))
	}
	g.file.Func().Id("main").Params().Block(
		jen.Qual(runPath, "Main").Call(jen.Qual(runPath, "Program").Add(composite(fields...))),
	).Line()
}

func (g *generator) writeProgram() {
	fields := []jen.Code{jen.Id("engine").Add(enginePointer())}
	if g.usesKeys {
		fields = append(fields, jen.Id("keys").Qual(operatorPath, "Keys"))
	}
	g.file.Comment("program holds the streams, and the state of the operators. Its methods take each event through the")
	g.file.Comment("queries, depth first.")
	g.file.Type().Id("program").Struct(append(fields, g.fields...)...).Line()

	body := []jen.Code{jen.Id("p").Op(":=").Op("&").Id("program").Values(field("engine", jen.Id("e")))}
	for _, source := range g.graph.Sources() {
		if n := g.nodes[source]; n.startsClock {
			body = append(body, g.startClock(n)...)
		}
	}
	body = append(append(body, g.setUp...), jen.Return(jen.Id("p")))
	g.file.Func().Id("newProgram").Params(jen.Id("e").Add(enginePointer())).Op("*").Id("program").Block(body...).Line()
}

// addField gives program a field, and has the constructor set it.
func (g *generator) addField(name string, fieldType, value jen.Code) {
	g.fields = append(g.fields, jen.Id(name).Add(fieldType))
	g.setUp = append(g.setUp, member(name).Op("=").Add(value))
}

// declare adds a declaration. It may be filled in later, and keeps its place.
func (g *generator) declare() *jen.Statement {
	declaration := jen.Null()
	g.declarations = append(g.declarations, declaration)
	return declaration
}

func (g *generator) hasStatements() bool {
	for _, n := range g.graph.Nodes {
		switch n.Op.(type) {
		case *graph.ReadSQL, *graph.WriteSQL:
			return true
		}
	}
	return false
}
