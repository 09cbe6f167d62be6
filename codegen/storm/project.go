package storm

import (
	"bytes"
	_ "embed"
	"encoding/xml"
	"io/fs"
	"slices"
	"strings"
	"text/template"

	"github.com/cqlgen/cqlgen/codegen"
	"github.com/cqlgen/cqlgen/javaruntime"
)

//go:embed pom.xml.tmpl
var pomTemplate string

// runtimePom is what a project takes from the runtime's pom, so that versions are kept in one place.
type runtimePom struct {
	StormVersion string       `xml:"properties>storm.version"`
	Dependencies []dependency `xml:"dependencies>dependency"`
}

type dependency struct {
	Scope string `xml:"scope"`
	XML   string `xml:",innerxml"`
}

// projectFiles returns the pom and the runtime's sources.
func projectFiles(options codegen.Options) ([]codegen.File, error) {
	pom, err := projectPom(strings.TrimPrefix(options.Package+"."+options.Class, "."))
	if err != nil {
		return nil, err
	}
	files := []codegen.File{{Path: "pom.xml", Content: pom}}
	err = fs.WalkDir(javaruntime.Files, "src/main/java", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		source, err := javaruntime.Files.ReadFile(path)
		header := []byte("// " + codegen.Marker + ". DO NOT EDIT.\n\n")
		files = append(files, codegen.File{Path: path, Content: append(header, source...)})
		return err
	})
	return files, err
}

func projectPom(mainClass string) ([]byte, error) {
	text, err := javaruntime.Files.ReadFile("pom.xml")
	if err != nil {
		return nil, err
	}
	var runtime runtimePom
	if err := xml.Unmarshal(text, &runtime); err != nil {
		return nil, err
	}
	runtime.Dependencies = slices.DeleteFunc(runtime.Dependencies, func(d dependency) bool { return d.Scope == "test" })
	var pom bytes.Buffer
	err = template.Must(template.New("pom").Parse(pomTemplate)).Execute(&pom, struct {
		runtimePom
		Marker, MainClass string
	}{runtime, codegen.Marker, mainClass})
	return pom.Bytes(), err
}
