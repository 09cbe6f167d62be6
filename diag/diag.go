// Package diag describes what is wrong with a program, and shows it to people and to tools.
package diag

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
)

// Severity says whether a diagnostic stops the compilation.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Diagnostic is one problem at one place.
type Diagnostic struct {
	File string `json:"file"`
	// Line and Column count from 1, and Column counts code points.
	Line     int      `json:"line"`
	Column   int      `json:"column"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	// Hint says what to do about it, and may be empty.
	Hint string `json:"hint"`

	excerpt    excerpt
	unfinished bool
}

// Unfinished reports whether the program only lacks something, as one that is still being typed does.
func (d Diagnostic) Unfinished() bool { return d.unfinished }

// String returns the diagnostic's first line: file:line:column: severity: message.
func (d Diagnostic) String() string {
	return fmt.Sprintf("%s:%d:%d: %s: %s", d.File, d.Line, d.Column, d.Severity, d.Message)
}

// List holds diagnostics in the order of their places.
type List []Diagnostic

// HasErrors reports whether any diagnostic is more than a warning.
func (l List) HasErrors() bool {
	return slices.ContainsFunc(l, func(d Diagnostic) bool { return d.Severity == Error })
}

// WriteJSON writes the list as one array, even if it is empty.
func (l List) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(append(List{}, l...))
}
