package testcase

import (
	"fmt"
	"strings"
)

const byteOrderMark = "\ufeff"

// row is a record of a CSV file, with its text as written.
type row struct {
	cells []cell
	text  string
}

type cell struct {
	text string
	null bool
}

// parseRows reads CSV as outputs write it. The standard reader will not do: it skips blank lines,
// which here are rows of one NULL, and does not tell NULL from "".
func parseRows(text string) ([]row, error) {
	text = strings.TrimPrefix(text, byteOrderMark)
	var rows []row
	for text != "" {
		var cells []cell
		rest := text
		for more := true; more; rest, more = strings.CutPrefix(rest, ",") {
			next, after, closed := cutCell(rest)
			if !closed {
				return nil, fmt.Errorf("row %d has a quote that is never closed", len(rows))
			}
			cells, rest = append(cells, next), after
		}
		rows = append(rows, row{cells: cells, text: text[:len(text)-len(rest)]})
		if text = strings.TrimPrefix(strings.TrimPrefix(rest, "\r"), "\n"); text == rest && rest != "" {
			return nil, fmt.Errorf("row %d has text after a closing quote", len(rows)-1)
		}
	}
	return rows, nil
}

func cutCell(text string) (_ cell, rest string, closed bool) {
	if !strings.HasPrefix(text, `"`) {
		end := strings.IndexAny(text, ",\r\n")
		if end < 0 {
			end = len(text)
		}
		return cell{text: text[:end], null: end == 0}, text[end:], true
	}
	var pieces []string
	for rest = text; strings.HasPrefix(rest, `"`); {
		var piece string
		if piece, rest, closed = strings.Cut(rest[1:], `"`); !closed {
			return cell{}, "", false
		}
		pieces = append(pieces, piece)
	}
	return cell{text: strings.Join(pieces, `"`)}, rest, true
}

// String shows the row on one line.
func (r row) String() string {
	if r.text == "" {
		return "(a blank line)"
	}
	return strings.NewReplacer("\n", `\n`, "\r", `\r`).Replace(r.text)
}
