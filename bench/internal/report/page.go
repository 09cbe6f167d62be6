package report

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/cqlgen/cqlgen/bench/internal/result"
)

// UpdatePage fills in the marked sections of a Markdown file, and writes the chart beside it,
// under the same name with .svg. A section that the set has nothing for stays as it is.
func UpdatePage(path string, set *result.Set) error {
	if svg := chart(set); svg != "" {
		chartPath := strings.TrimSuffix(path, filepath.Ext(path)) + ".svg"
		image := fmt.Sprintf("![Calls a second, for each engine and workload](%s)\n", filepath.Base(chartPath))
		if err := errors.Join(os.WriteFile(chartPath, []byte(svg), 0o644), UpdateSection(path, "chart", image)); err != nil {
			return err
		}
	}
	for _, s := range sections {
		if body := s.render(set); body != "" {
			if err := UpdateSection(path, s.name, body); err != nil {
				return err
			}
		}
	}
	return nil
}

// UpdateSection fills in one marked section of a Markdown file.
func UpdateSection(path, name, body string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	page, err := fill(string(text), name, body)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return os.WriteFile(path, []byte(page), 0o644)
}

func fill(page, name, body string) (string, error) {
	begin, end := "<!-- bench:"+name+" -->", "<!-- /bench:"+name+" -->"
	before, rest, _ := strings.Cut(page, begin)
	_, after, found := strings.Cut(rest, end)
	if !found {
		return "", fmt.Errorf("the marks %s and %s are missing", begin, end)
	}
	return before + begin + "\n\n" + body + "\n" + end + after, nil
}
