package launch

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/codegen"
)

const (
	programVariable = "CQLGEN_PROGRAM"
	dispatchPackage = "dispatch"
	programsFolder  = "programs"
)

var (
	moduleClause  = regexp.MustCompile(`(?m)^module\s+(\S+)`)
	packageClause = regexp.MustCompile(`(?m)^package main\b`)
)

// writeOverlay writes the programs to dir, with a file for go build -overlay that shows them as
// packages of the module. The module's own folder is shared, and must not change.
func writeOverlay(dir, moduleDir string, programs []*program) (overlay, mainPackage string, err error) {
	mainPackage = programs[0].name
	files := []codegen.File{{Path: mainPackage + "/main.go", Content: programs[0].source}}
	if len(programs) > 1 {
		mainPackage = dispatchPackage
		if files, err = linkTogether(moduleDir, programs); err != nil {
			return "", "", err
		}
	}
	replace := map[string]string{}
	for _, file := range files {
		replace[filepath.Join(moduleDir, programsFolder, file.Path)] = filepath.Join(dir, file.Path)
	}
	index, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return "", "", err
	}
	files = append(files, codegen.File{Path: "overlay.json", Content: index})
	return filepath.Join(dir, "overlay.json"), mainPackage, writeFiles(dir, files)
}

// linkTogether makes a library of each program, and adds a main package that calls one of them.
// Linking takes longer than compiling a query, so it is done once for all.
func linkTogether(moduleDir string, programs []*program) ([]codegen.File, error) {
	goMod, err := os.ReadFile(filepath.Join(moduleDir, "go.mod"))
	if err != nil {
		return nil, err
	}
	module := moduleClause.FindSubmatch(goMod)
	if module == nil {
		return nil, errors.New("the generated go.mod names no module")
	}
	var files []codegen.File
	var imports, cases strings.Builder
	for _, p := range programs {
		at := packageClause.FindIndex(p.source)
		if at == nil {
			return nil, errors.New("the generated Go is not a main package")
		}
		entry := "Run_" + p.name
		library := slices.Concat(p.source[:at[0]], []byte("package "+p.name), p.source[at[1]:],
			[]byte("\nfunc "+entry+"() { main() }\n"))
		files = append(files, codegen.File{Path: p.name + "/main.go", Content: library})
		fmt.Fprintf(&imports, "import \"%s/%s/%s\"\n", module[1], programsFolder, p.name)
		fmt.Fprintf(&cases, "case %q:\n%s.%s()\n", p.name, p.name, entry)
	}
	dispatch := fmt.Sprintf("package main\nimport \"os\"\n%sfunc main() {\nswitch os.Getenv(%q) {\n%sdefault:\nos.Exit(2)\n}\n}\n",
		&imports, programVariable, &cases)
	return append(files, codegen.File{Path: dispatchPackage + "/main.go", Content: []byte(dispatch)}), nil
}
