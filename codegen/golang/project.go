package golang

import (
	_ "embed" // For the requirements.
	"fmt"
	"io/fs"
	"path"
	"strings"
	"unicode"

	"github.com/cqlgen/cqlgen/codegen"
	"github.com/cqlgen/cqlgen/goruntime"
)

const (
	// programModule is the same for every program, and names what go build makes.
	programModule = "query"
	// runtimeFolder holds a copy of the runtime, as a module with the path that generated code imports.
	runtimeFolder = "cqlgen"
	header        = "// " + codegen.Marker + ". DO NOT EDIT.\n\n"
)

// These are the parts of cqlgen's own go.mod and go.sum that the runtime needs. A test keeps them so.
var (
	//go:embed requirements/mod.txt
	requirements string
	//go:embed requirements/sum.txt
	checksums string
)

// projectFiles returns all of a project but its query.
func projectFiles(module string) ([]codegen.File, error) {
	if strings.ContainsFunc(module, func(r rune) bool { return r > unicode.MaxASCII }) {
		module = programModule // Module paths are ASCII.
	}
	replacement := fmt.Sprintf("\nrequire %[1]s v0.0.0\n\nreplace %[1]s => ./%[2]s\n", runtimeModule, runtimeFolder)
	files := []codegen.File{
		{Path: "go.mod", Content: []byte(header + "module " + module + "\n\n" + requirements + replacement)},
		{Path: "go.sum", Content: []byte(checksums)},
		{Path: runtimeFolder + "/go.mod", Content: []byte(header + "module " + runtimeModule + "\n\n" + requirements)},
	}
	err := fs.WalkDir(goruntime.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == "testdata":
			return fs.SkipDir
		case !isRuntimeSource(name):
			return nil
		}
		source, err := goruntime.Files.ReadFile(name)
		files = append(files, codegen.File{Path: path.Join(runtimeFolder, "goruntime", name), Content: append([]byte(header), source...)})
		return err
	})
	return files, err
}

func isRuntimeSource(name string) bool {
	return path.Dir(name) != "." && (path.Ext(name) == ".go" || path.Ext(name) == ".s") && !strings.HasSuffix(name, "_test.go")
}
