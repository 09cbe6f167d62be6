package text

import (
	"strings"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

const (
	unclosedQuote  = "a quote is not closed"
	textAfterQuote = `text follows a closing quote; inside quotes, write a quote as ""`
)

// csvRecord is the outcome of splitting one record.
type csvRecord struct {
	// end is the index of the record's line ending, or the length of the text.
	end int
	// problem is set if the quotes are wrong. Such a record ends with its first line, so that one
	// stray quote does not swallow the records after it.
	problem string
	// partial is set if the record may go on past the text.
	partial bool
}

// splitter splits CSV records into cells.
type splitter struct {
	separator byte
	// width is how many cells may hold line breaks. Bounding it keeps lines that each open a quote
	// from being searched again and again.
	width int
	// cells are those of the last record.
	cells []format.Cell
}

// split reads the record at text[start:]. If final is set, no more text follows.
func (s *splitter) split(text string, start int, final bool) csvRecord {
	if len(text)-start > lookahead {
		text = text[:start+lookahead]
		if r := s.split(text, start, false); !r.partial {
			return r
		}
		end := lineEnd(text, start)
		return csvRecord{end: end, problem: unclosedQuote, partial: end == len(text)}
	}
	s.cells = s.cells[:0]
	for at := start; ; at++ {
		if quote := skipSpaces(text, at); quote < len(text) && text[quote] == '"' {
			var problem string
			if at, problem = s.quotedCell(text, quote); problem != "" {
				return failedRecord(text, start, at, problem, final)
			}
		} else {
			from := at
			for at < len(text) && !s.endsCell(text[at]) {
				at++
			}
			s.cells = append(s.cells, format.Cell{Text: text[from:at]})
		}
		if at == len(text) || text[at] != s.separator {
			return csvRecord{end: at, partial: at == len(text) && !final}
		}
	}
}

func (s *splitter) endsCell(c byte) bool { return c == s.separator || isLineEnd(c) }

// quotedCell reads the cell whose opening quote is at open, and returns where it stopped.
func (s *splitter) quotedCell(text string, open int) (at int, problem string) {
	escaped := false
	for at = open + 1; ; at++ {
		n := strings.IndexByte(text[at:], '"')
		if n < 0 {
			n = len(text) - at
		}
		if len(s.cells) >= s.width {
			if end := lineEnd(text[:at+n], at); end < at+n {
				return end, unclosedQuote
			}
		}
		if at += n + 1; at > len(text) {
			return len(text), unclosedQuote
		}
		if at == len(text) || text[at] != '"' {
			break
		}
		escaped = true
	}
	content := text[open+1 : at-1]
	if escaped {
		content = strings.ReplaceAll(content, `""`, `"`)
	}
	s.cells = append(s.cells, format.Cell{Text: content, Quoted: true})
	if at = skipSpaces(text, at); at < len(text) && !s.endsCell(text[at]) {
		return at, textAfterQuote
	}
	return at, ""
}

func failedRecord(text string, start, stopped int, problem string, final bool) csvRecord {
	end := lineEnd(text, start)
	if end < stopped {
		problem = unclosedQuote
	}
	return csvRecord{end: end, problem: problem, partial: max(end, stopped) == len(text) && !final}
}

// wholeRecords returns the length of the records in text that are complete. Only the lines with
// quotes need splitting to tell, and only those after the last that closes them.
func (s *splitter) wholeRecords(text string) int {
	if strings.IndexByte(text, '"') < 0 {
		return wholeLines(text)
	}
	for at := afterLastClosing(text, '"', s.separator); ; {
		quote := strings.IndexByte(text[at:], '"')
		if quote < 0 {
			return at + wholeLines(text[at:])
		}
		at += wholeLines(text[at : at+quote])
		r := s.split(text, at, false)
		if r.partial {
			return at
		}
		at = nextLine(text, r.end)
	}
}

// afterLastClosing returns the start of a record, which is 0 if it knows no later one. However a line begins, it ends
// outside quotes if its last quote follows a character that neither an opening nor a doubled one can follow.
func afterLastClosing(text string, quote, separator byte) int {
	for end := wholeLines(text); ; {
		last := strings.LastIndexByte(text[:end], quote)
		if last < 1 {
			return 0
		}
		if before := text[last-1]; before > ' ' && before != quote && before != separator {
			return nextLine(text, lineEnd(text, last))
		}
		end = wholeLines(text[:last])
	}
}

func skipSpaces(text string, at int) int {
	for at < len(text) && text[at] == ' ' {
		at++
	}
	return at
}

// isBlank reports whether a record has nothing but spaces and separators.
func isBlank(record string, separator byte) bool {
	for i := range len(record) {
		if c := record[i]; c != separator && c != ' ' && c != '\t' {
			return false
		}
	}
	return true
}
