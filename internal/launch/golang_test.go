package launch

import (
	"io"
	"strings"
	"testing"

	"github.com/cqlgen/cqlgen/codegen"
	"github.com/cqlgen/cqlgen/graph"
)

// statementBackend generates a program whose body is the graph's File.
type statementBackend struct{}

func (statementBackend) Name() string { return Go }

func (statementBackend) Generate(g *graph.Graph, _ codegen.Options) ([]codegen.File, error) {
	return []codegen.File{
		{Path: "main.go", Content: []byte("package main\nimport \"os\"\nfunc main() { " + g.File + " }\n")},
		{Path: "go.mod", Content: []byte("module query\ngo 1.26\n")},
	}, nil
}

func TestAProgramThatDoesNotBuildFailsAlone(t *testing.T) {
	t.Setenv("GOFLAGS", "-mod=vendor")
	t.Setenv("GOWORK", "/nowhere/go.work")
	launcher := &Launcher{newGoToolchain(statementBackend{}, newTestCache(t), io.Discard)}
	echo := &graph.Graph{File: "print(os.Args[1])"}
	outcomes, err := launcher.RunAll(t.Context(), []Job{
		{Graph: echo, Args: []string{"one"}},
		{Graph: &graph.Graph{File: "os.Missing()"}},
		{Graph: &graph.Graph{File: "os.Exit(3)"}},
		{Graph: echo, Args: []string{"two"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := outcomes[1].Err; err == nil || !strings.Contains(err.Error(), "os.Missing") {
		t.Errorf("the broken program gave %v", err)
	}
	for i, want := range map[int]Outcome{0: {Messages: "one"}, 2: {Status: 3}, 3: {Messages: "two"}} {
		if outcomes[i] != want {
			t.Errorf("job %d gave %+v, want %+v", i, outcomes[i], want)
		}
	}
}
