package diag

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// excerptWidth is the most code points of a line that are shown.
const excerptWidth = 120

// ANSI styles.
const (
	bold   = "1"
	red    = "1;31"
	yellow = "1;33"
	cyan   = "1;36"
)

// excerpt is a line of the program, cut at both ends of the part to blame.
type excerpt struct{ before, marked, after string }

// String returns the list as WriteText shows it without colour.
func (l List) String() string { return l.text(false) }

// WriteText shows each diagnostic with its line, a caret and its hint.
func (l List) WriteText(w io.Writer, color bool) error {
	_, err := io.WriteString(w, l.text(color))
	return err
}

func (l List) text(color bool) string {
	paint := func(style, text string) string {
		if !color {
			return text
		}
		return "\x1b[" + style + "m" + text + "\x1b[0m"
	}
	var out strings.Builder
	for _, d := range l {
		style := red
		if d.Severity == Warning {
			style = yellow
		}
		place := fmt.Sprintf("%s:%d:%d:", d.File, d.Line, d.Column)
		fmt.Fprintln(&out, paint(bold, place), paint(style, string(d.Severity)+":"), d.Message)
		number := strconv.Itoa(d.Line)
		margin := strings.Repeat(" ", len(number))
		if e := d.excerpt; e != (excerpt{}) {
			caret := "^" + strings.Repeat("~", max(cells(e.marked)-1, 0))
			fmt.Fprintf(&out, "  %s | %s\n", number, e.before+e.marked+e.after)
			fmt.Fprintf(&out, "  %s | %s%s\n", margin, strings.Repeat(" ", cells(e.before)), paint(style, caret))
		}
		if d.Hint != "" {
			fmt.Fprintf(&out, "  %s %s %s\n", margin, paint(cyan, "hint:"), d.Hint)
		}
	}
	return out.String()
}

// cutExcerpt marks line[start:end], and keeps only the part around it of a long line.
func cutExcerpt(line []rune, start, end int) excerpt {
	from := max(0, min(start-excerptWidth/2, len(line)-excerptWidth))
	to := min(len(line), from+excerptWidth)
	start = min(start, to)
	end = min(max(end, start), to)
	// Only what is near is searched, since a line may be very long.
	near := max(0, from-longestPassword)
	shown := hidePasswords(line[near:min(len(line), to+longestPassword)])
	e := excerpt{
		before: printable(string(shown[from-near : start-near])),
		marked: printable(string(shown[start-near : end-near])),
		after:  printable(string(shown[end-near : to-near])),
	}
	if from > 0 {
		e.before = "…" + e.before
	}
	if to < len(line) {
		e.after += "…"
	}
	return e
}

// printable keeps a program's control characters away from the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		default:
			return r
		}
	}, text)
}

// cells returns how wide text is on a terminal.
func cells(text string) int {
	total := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			total += 2
		default:
			total++
		}
	}
	return total
}
