package shell

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/peterh/liner"
)

var mayHoldPassword = regexp.MustCompile(`(?i)password|://[^/\s]*@`)

// loadHistory returns the newest lines of a file, and cuts the file down to those.
func loadHistory(file string) []string {
	text, _ := os.ReadFile(file) // There is none at first.
	lines := slices.Collect(strings.Lines(string(text)))
	if extra := len(lines) - liner.HistoryLimit; extra > 0 {
		lines = lines[extra:]
		_ = os.WriteFile(file, []byte(strings.Join(lines, "")), 0o600) // It only stays long.
	}
	for i, line := range lines {
		lines[i] = strings.TrimSuffix(line, "\n")
	}
	return lines
}

// appendHistory saves a line at once, so that neither a closed window nor another shell loses it.
func appendHistory(file, line string) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	}
	history, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = history.WriteString(line + "\n")
	return errors.Join(err, history.Close())
}
