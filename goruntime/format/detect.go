package format

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

const (
	separators = ",;\t|"
	// topRows is how many rows may come before a header, itself included. Blank ones do not count.
	topRows    = 10
	jsonSpaces = " \t\r\n"
)

type syntax uint8

const (
	undecided syntax = iota
	csvRows
	jsonLines
	// jsonValues is an array of objects, or objects that are spread over lines.
	jsonValues
	// serdeLines is declared, never detected.
	serdeLines
)

// detection is what the start of an input says about it.
type detection struct {
	syntax syntax
	layout *layout
	// The text from headerStart to headerEnd is the header, without its line ending.
	headerStart, headerEnd int
	notice                 string
}

// sample is the start of an input.
type sample struct {
	*target
	text string
	// final is set if there is no more to look at. live is set if more may be long in coming.
	final, live bool
}

// topRow is one of the first rows, as a separator splits it. It has no cells if it is too long or
// its quotes are wrong.
type topRow struct {
	start, end int
	cells      []cell
}

// detect tells how to read an input, or leaves that undecided if it must see more.
func (s sample) detect() (detection, error) {
	text := strings.TrimLeft(s.text, jsonSpaces)
	switch {
	case text == "" && s.final:
		return detection{syntax: jsonLines}, nil
	case text == "":
		return detection{}, nil
	case text[0] == '{' || text[0] == '[':
		if found := s.detectJSON(text); found != csvRows {
			return detection{syntax: found}, nil
		}
	}
	if strings.Contains(text[:lineEnd(text, 0)], "\x00") {
		return detection{}, errors.New("this is not text in UTF-8, or in UTF-16 with a byte-order mark; save it as CSV or JSON")
	}
	return s.detectCSV()
}

func (s sample) detectJSON(text string) syntax {
	rest := strings.TrimLeft(text[1:], jsonSpaces)
	switch {
	case rest == "" && !s.final:
		return undecided
	case text[0] == '[' && (rest == "" || strings.Contains(`{[]"`, rest[:1])):
		return jsonValues
	case text[0] == '[' || strings.HasPrefix(rest, "\x00"):
		return csvRows
	case lineEnd(text, 0) < len(text)-len(rest) && strings.HasPrefix(rest, `"`):
		return jsonValues
	}
	return jsonLines
}

func (s sample) detectCSV() (detection, error) {
	var rows [len(separators)][]topRow
	seenAll := true
	for i := range rows {
		rows[i] = s.topRows(separators[i])
		seenAll = seenAll && (s.final || len(rows[i]) == topRows)
	}
	var partial error
	mostNamed := 0
	for n := range topRows {
		for i := range rows {
			if n >= len(rows[i]) {
				continue
			}
			row := rows[i][n]
			l, twice := byHeader(s.target, separators[i], row.cells)
			missing := l.missing()
			if len(missing) == 0 {
				return s.withHeader(l, twice, row, n)
			}
			if named := len(s.required()) - len(missing); named > mostNamed {
				mostNamed = named
				partial = fmt.Errorf("the header on line %d lacks %s; it has %s", s.lineOf(row), namesOf(missing), shown(s.text[row.start:row.end], 200))
			}
		}
	}
	if !seenAll && (!s.live || !s.showsData(rows)) {
		return detection{}, nil
	}
	if slices.ContainsFunc(rows[0], s.isObject) {
		return detection{syntax: jsonLines}, nil
	}
	if partial != nil {
		return detection{}, partial
	}
	return s.withoutHeader(rows)
}

func (s sample) topRows(separator byte) []topRow {
	var rows []topRow
	split := splitter{separator: separator, width: math.MaxInt}
	for at := 0; at < len(s.text) && len(rows) < topRows; {
		r := split.split(s.text, at, s.final)
		if r.partial {
			break
		}
		if !isBlank(s.text[at:r.end], separator) {
			row := topRow{start: at, end: r.end}
			if r.problem == "" && r.end-at <= maxRecord {
				row.cells = slices.Clone(split.cells)
			}
			rows = append(rows, row)
		}
		at = nextLine(s.text, r.end)
	}
	return rows
}

func (s sample) lineOf(row topRow) int64 { return countLines(s.text[:row.start]) + 1 }

// isObject finds JSON lines whose first line is damaged.
func (s sample) isObject(row topRow) bool {
	text := trim(s.text[row.start:row.end])
	return strings.HasPrefix(text, `{"`) && strings.HasSuffix(text, "}")
}

func (s sample) withHeader(l *layout, twice string, header topRow, rowsAbove int) (detection, error) {
	line := s.lineOf(header)
	if twice != "" {
		return detection{}, fmt.Errorf("the header on line %d has two columns for %s; rename or remove one", line, twice)
	}
	d := detection{syntax: csvRows, layout: l, headerStart: header.start, headerEnd: header.end}
	if rowsAbove > 0 {
		d.notice = fmt.Sprintf("skipped %s above the header on line %d", counted(rowsAbove, "row"), line)
	}
	return d, nil
}

// showsData reports whether some row is a record and hardly a title, so that a live input need not
// be held back in case a header follows.
func (s sample) showsData(rows [len(separators)][]topRow) bool {
	for i := range rows {
		l := byPosition(s.target, separators[i])
		for _, row := range rows[i] {
			if s.isObject(row) || l.fits(row.cells) && !s.isTitle(row.cells) {
				return true
			}
		}
	}
	return false
}

func (s sample) isTitle(cells []cell) bool {
	return s.attributes > 1 && s.fields[0].kind == kindText &&
		!slices.ContainsFunc(cells[1:], func(c cell) bool { return c.text != "" })
}

// withoutHeader picks the separator under which the most rows fit, or else have the right count.
func (s sample) withoutHeader(rows [len(separators)][]topRow) (detection, error) {
	var best, rival *layout
	bestScore, widest := 0, 1
	for i := range rows {
		if len(rows[i]) == 0 {
			return detection{syntax: csvRows, layout: byPosition(s.target, separators[i])}, nil
		}
		widest = max(widest, len(rows[i][0].cells))
		// Any separator that a file lacks would yield one column.
		if l := byPosition(s.target, separators[i]); i == 0 || s.attributes > 1 {
			if score := l.score(rows[i]); score > bestScore {
				best, rival, bestScore = l, nil, score
			} else if score == bestScore && rival == nil {
				rival = l
			}
		}
	}
	if best == nil {
		return detection{}, fmt.Errorf("no header names %s, and line %d has %s instead of %d; add a header",
			namesOf(s.required()), s.lineOf(rows[0][0]), counted(widest, "column"), s.attributes)
	}
	if missing := best.missing(); len(missing) > 0 {
		return detection{}, fmt.Errorf("there is no header to find the time field %s by; add one", namesOf(missing))
	}
	d := detection{syntax: csvRows, layout: best}
	// With any other type, a header of unknown names would show as a reject.
	if !slices.ContainsFunc(s.fields[:s.attributes], func(f field) bool { return f.kind != kindText }) {
		d.notice = fmt.Sprintf("no header names %s, so columns go by position and the first row is data", namesOf(s.fields[:s.attributes]))
	}
	if rival != nil {
		d.notice = fmt.Sprintf("there is no header, and the rows are split at %s although %s fits too; add a header to settle it",
			shown(string(rune(best.separator)), 1), shown(string(rune(rival.separator)), 1))
	}
	return d, nil
}

func (l *layout) score(rows []topRow) int {
	score := 0
	for _, row := range rows {
		if l.fits(row.cells) {
			score += topRows
		}
		if l.checkCount(row.cells) == "" {
			score++
		}
	}
	return score
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
