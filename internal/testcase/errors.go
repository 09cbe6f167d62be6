package testcase

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/cqlgen/cqlgen/diag"
)

// lineError is an error of a query, or, in errors.txt, a part of its message.
type lineError struct {
	line int
	text string
}

func (e lineError) String() string { return fmt.Sprintf("%d: %s", e.line, e.text) }

// judgeErrors judges a case whose query does not compile.
func judgeErrors(want *wants, diagnostics diag.List, update bool) error {
	var got []lineError
	for _, d := range diagnostics {
		if d.Severity == diag.Error {
			got = append(got, lineError{line: d.Line, text: d.Message})
		}
	}
	// A slip in the query must not make an update throw the wanted rows away.
	if len(want.rowFiles) > 0 || want.hasRejects || !want.hasErrors && !update {
		return fmt.Errorf("the query does not compile:\n%s", errorLines("  line ", got))
	}
	err := compareErrors(want, got)
	if err != nil && update {
		return want.write(errorsFile, []byte(errorLines("", got)+"\n"))
	}
	return err
}

func errorLines(prefix string, list []lineError) string {
	var lines []string
	for _, e := range list {
		lines = append(lines, prefix+e.String())
	}
	return strings.Join(lines, "\n")
}

func compareErrors(want *wants, got []lineError) error {
	text, err := os.ReadFile(want.path(errorsFile))
	if err != nil {
		return err
	}
	wanted, err := parseErrors(string(text))
	if err != nil {
		return err
	}
	missing, unexpected := matchErrors(wanted, got)
	if len(missing)+len(unexpected) == 0 {
		return nil
	}
	parts := []string{"want/" + errorsFile + ": the errors differ", errorLines("  missing:    ", missing), errorLines("  unexpected: ", unexpected)}
	return errors.New(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n"))
}

func parseErrors(text string) ([]lineError, error) {
	var wanted []lineError
	for entry := range strings.Lines(strings.TrimPrefix(text, byteOrderMark)) {
		if entry = strings.TrimSpace(entry); entry == "" {
			continue
		}
		number, word, found := strings.Cut(entry, ":")
		line, err := strconv.Atoi(strings.TrimSpace(number))
		if !found || err != nil {
			return nil, fmt.Errorf("want/%s: %q is not of the form LINE: word", errorsFile, entry)
		}
		wanted = append(wanted, lineError{line: line, text: strings.TrimSpace(word)})
	}
	return wanted, nil
}

// matchErrors pairs as many wanted errors with actual ones as can be. One word may fit two messages
// on its line, so a pair gives way if it has another choice.
func matchErrors(wanted, got []lineError) (missing, unexpected []lineError) {
	partner := make([]*lineError, len(got))
	var place func(w *lineError, tried []bool) bool
	place = func(w *lineError, tried []bool) bool {
		for i, e := range got {
			if tried[i] || e.line != w.line || !strings.Contains(strings.ToLower(e.text), strings.ToLower(w.text)) {
				continue
			}
			tried[i] = true
			if partner[i] == nil || place(partner[i], tried) {
				partner[i] = w
				return true
			}
		}
		return false
	}
	for i := range wanted {
		if !place(&wanted[i], make([]bool, len(got))) {
			missing = append(missing, wanted[i])
		}
	}
	for i, e := range got {
		if partner[i] == nil {
			unexpected = append(unexpected, e)
		}
	}
	return missing, unexpected
}
