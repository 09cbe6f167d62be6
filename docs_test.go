package cqlgen_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
)

// TestDocumentedQueries compiles each sql or siddhi block of the manual. One marked "error" must fail.
func TestDocumentedQueries(t *testing.T) {
	block := regexp.MustCompile("(?ms)^ *```(sql|siddhi)( error)?\n(.*?)^ *```")
	pages := files(t, "docs/*.md")
	if readme, err := os.ReadFile("README.md"); err == nil {
		pages["README.md"] = string(readme)
	}
	found := 0
	for path, page := range pages {
		for _, m := range block.FindAllStringSubmatchIndex(page, -1) {
			found++
			t.Run(fmt.Sprint(path, ":", strings.Count(page[:m[0]], "\n")+1), func(t *testing.T) {
				_, diagnostics := compileFile(t, "block."+page[m[2]:m[3]], page[m[6]:m[7]])
				if wantErrors := m[4] >= 0; diagnostics.HasErrors() != wantErrors {
					t.Errorf("want errors: %t, got:\n%s", wantErrors, diagnostics)
				}
			})
		}
	}
	if found == 0 {
		t.Error("the manual has no queries")
	}
}
