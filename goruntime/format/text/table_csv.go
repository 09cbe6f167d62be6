package text

import (
	"cmp"
	"fmt"
	"strings"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/value"
)

// noCharacter stands for a quote or an escape that there is not. UTF-8 never has it.
const noCharacter = 0xff

// tableCSV has the settings of the format csv.
type tableCSV struct {
	cellRules
	format.Settings
	separator, quote, escape byte
	// elements parts those of an ARRAY or a ROW within their cell.
	elements                                 string
	null                                     string
	hasNull, emptyIsNull, trims, hasComments bool
}

func newTableCSV(s format.Settings) *format.Format {
	c := &tableCSV{
		cellRules: cellRules{isLenient: s.IsTrue("ignore-parse-errors"), isCSV: true}, Settings: s,
		separator: cmp.Or(s["field-delimiter"], ",")[0], quote: cmp.Or(s["quote-character"], `"`)[0], escape: cmp.Or(s["escape-character"], "\xff")[0],
		elements:    cmp.Or(s["array-element-delimiter"], ";"),
		emptyIsNull: s.IsTrue("empty-string-as-null"), trims: s.IsTrue("trim-spaces"), hasComments: s.IsTrue("allow-comments"),
	}
	if c.null, c.hasNull = s["null-literal"]; s.IsTrue("disable-quote-character") {
		c.quote = noCharacter
	}
	syntax := &tableSyntax{settings: s, newParser: func(t *tableTarget) recordParser { return &csvParser{tableCSV: c, tableTarget: t} }}
	return syntax.format("csv", ".csv", c.newEncoder)
}

type csvParser struct {
	*tableCSV
	*tableTarget
	// cells are those of the last record, which starts at split.
	cells   []string
	last    csvRecord
	split   *byte
	scratch format.Scratch
}

func (p *csvParser) wholeRecords(text string) int {
	at := 0
	if p.escape == noCharacter {
		if strings.IndexByte(text, p.quote) < 0 {
			return wholeLines(text)
		}
		at = afterLastClosing(text, p.quote, p.separator)
	}
	for {
		if p.escape == noCharacter {
			quote := strings.IndexByte(text[at:], p.quote)
			if quote < 0 {
				return at + wholeLines(text[at:])
			}
			at += wholeLines(text[at : at+quote])
		}
		r := p.splitAt(text, at)
		if r.partial && (len(text)-at <= lookahead || r.end == len(text)) {
			return at
		}
		at = nextLine(text, r.end)
	}
}

func (p *csvParser) recordEnd(text string, at int) int {
	p.last, p.split = p.splitAt(text, at), unsafe.StringData(text[at:])
	if p.last.end == len(text) && isLineEnd(text[len(text)-1]) {
		// Text ends in an escaped line break only where what follows that is wrong.
		p.last = failedRecord(text, at, len(text), unclosedQuote, true)
	}
	end := p.last.end
	p.last.end -= at
	return end
}

// splitAt reads the record at an index. One whose quotes are wrong ends with its first line.
func (p *csvParser) splitAt(whole string, start int) csvRecord {
	text, at := whole[:min(len(whole), start+lookahead)], start
	if p.cells = p.cells[:0]; p.hasComments {
		if at = skipSpaces(text, at); at == len(text) || text[at] == '#' || isLineEnd(text[at]) {
			end := lineEnd(whole, at)
			return csvRecord{end: end, partial: end == len(whole)}
		}
	}
	for ; ; at++ {
		if p.trims {
			at = p.skipBlanks(text, at)
		}
		var problem string
		if at < len(text) && text[at] == p.quote {
			at, problem = p.quotedCell(text, at)
		} else {
			at = p.plainCell(text, at)
		}
		if problem != "" || at == len(text) && at < len(whole) {
			r := failedRecord(whole, start, at, cmp.Or(problem, unclosedQuote), false)
			r.partial = r.partial || at == len(text)
			return r
		}
		if at == len(text) || text[at] != p.separator {
			return csvRecord{end: at, partial: at == len(text)}
		}
	}
}

func (p *csvParser) skipBlanks(text string, at int) int {
	for at < len(text) && text[at] <= ' ' && text[at] != p.separator && !isLineEnd(text[at]) {
		at++
	}
	return at
}

func (p *csvParser) plainCell(text string, from int) (at int) {
	separator, escape, isEscaped := p.separator, p.escape, false
	for at = from; at < len(text) && text[at] != separator && !isLineEnd(text[at]); at++ {
		if text[at] == escape && at+1 < len(text) {
			at, isEscaped = at+1, true
		}
	}
	cell := text[from:at]
	if isEscaped {
		cell = p.unescaped(cell, noCharacter)
	}
	if p.trims {
		cell = trimControls(cell)
	}
	p.cells = append(p.cells, cell)
	return at
}

func (p *csvParser) quotedCell(text string, open int) (at int, problem string) {
	// Only so many cells may hold line breaks, so that lines which each open a quote are not searched again and again.
	quote, escape, isEscaped, mayBreak := p.quote, p.escape, false, len(p.cells) < len(p.payload)
	for at = open + 1; ; at++ {
		if at >= len(text) || !mayBreak && isLineEnd(text[at]) {
			return min(at, len(text)), unclosedQuote
		}
		if text[at] == quote && (at+1 == len(text) || text[at+1] != quote) {
			break
		}
		if text[at] == quote || text[at] == escape {
			at, isEscaped = at+1, true
		}
	}
	cell := text[open+1 : at]
	if isEscaped {
		cell = p.unescaped(cell, quote)
	}
	p.cells = append(p.cells, cell)
	if at = p.skipBlanks(text, at+1); at < len(text) && text[at] != p.separator && !isLineEnd(text[at]) {
		return at, textAfterQuote
	}
	return at, ""
}

func (p *csvParser) unescaped(cell string, quote byte) string {
	plain := make([]byte, 0, len(cell))
	for at := 0; at < len(cell); at++ {
		c := cell[at]
		if (c == quote || c == p.escape) && at+1 < len(cell) {
			at++
			if i := strings.IndexByte("0nrt", cell[at]); i >= 0 && c != quote {
				c = "\x00\n\r\t"[i]
			} else {
				c = cell[at]
			}
		}
		plain = append(plain, c)
	}
	return format.View(plain)
}

func (p *csvParser) fill(record string, row unsafe.Pointer, _ *format.Time) string {
	if record == "" || p.split != unsafe.StringData(record) {
		p.last = p.splitAt(record, 0)
	}
	p.split = nil
	cells, width := p.cells, len(p.payload)
	switch {
	case p.last.problem != "":
		return p.unreadable(p.last.problem)
	case len(cells) == 0 || record == "" && !p.isLenient && (width != 1 || p.payload[0].Kind != format.KindText && !p.isNull("")):
		return noRow
	case p.last.end < len(record):
		return severalRows
	case len(cells) == 1 && !p.allowsCount(cells) && width > 1:
		return p.unreadable(fmt.Sprintf("1 cell instead of %d; if another character parts them, set 'csv.field-delimiter'", width))
	case len(cells) != width && !p.allowsCount(cells):
		return p.unreadable(fmt.Sprintf("%s instead of %d", format.Counted(len(cells), "cell"), width))
	}
	for i, f := range p.payload {
		problem := ""
		switch {
		case f.Unused:
		case i >= len(cells):
			problem = setNull(f, row)
		default:
			problem = p.setField(f, cells[i], row)
		}
		if p.excused(f, problem) != "" {
			return problem
		}
	}
	return ""
}

func (p *csvParser) allowsCount(cells []string) bool {
	width := len(p.payload)
	if len(cells) < width {
		return p.isLenient && !p.IsTrue("fail-on-missing-columns")
	}
	return p.IsTrue("ignore-trailing-unmappable") ||
		len(cells) == width+1 && trimControls(cells[width]) == "" && p.Settings["allow-trailing-comma"] != "false"
}

func (c *tableCSV) isNull(cell string) bool {
	return c.hasNull && cell == c.null || c.emptyIsNull && cell == ""
}

func (p *csvParser) setField(f *format.Field, cell string, row unsafe.Pointer) string {
	if f.IsNested() {
		return p.setNested(f, cell, row)
	}
	return p.setCell(f, cell, row)
}

func (p *csvParser) setCell(f *format.Field, cell string, row unsafe.Pointer) string {
	if p.isNull(cell) {
		return setNull(f, row)
	}
	return p.set(f, format.Cell{Text: cell}, row)
}

func (p *csvParser) setNested(f *format.Field, cell string, row unsafe.Pointer) string {
	var parts []string
	if cell != "" {
		parts = strings.Split(cell, p.elements)
	}
	count, isRow := len(parts), f.Kind == format.KindRow
	if isRow && count == 0 {
		return setNull(f, row)
	} else if isRow && count < len(f.Parts) && !p.isLenient {
		return f.Problem(fmt.Sprintf("%s instead of %d", format.Counted(count, "value"), len(f.Parts)))
	} else if isRow {
		count = len(f.Parts)
	}
	packed := []byte{value.ListTag}
	for i := range count {
		part := &f.Parts[min(i, len(f.Parts)-1)]
		own := p.scratch.Row(part)
		if i < len(parts) && !part.Unused {
			if p.trims {
				parts[i] = trimControls(parts[i])
			}
			if problem := p.setCell(part, parts[i], own); p.excused(part, problem) != "" {
				return problem
			}
		}
		packed = part.AppendItem(packed, own)
	}
	return f.SetPacked(format.View(append(packed, value.EndTag)), row)
}
