package report

import (
	"fmt"
	"os"
)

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
