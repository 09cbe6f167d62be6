package text

import (
	"strings"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

// maxRunWidth bounds the memory that a header of very many columns can claim.
const maxRunWidth = 1 << 14

func newCSVRun(separator byte, width int) *run {
	find := findRows
	if usesVectors() {
		find = findRowsByVectors
	}
	return &run{perRecord: width + 1, separator: separator, finder: func(text string, at int, stops []int32, wanted int) int {
		return find(baseOf(text), at, len(text), &stops[0], width, wanted, separator)
	}}
}

// findRows is a [finder] of records that have so many cells. A cell that has a quote must start and end with one, and
// have neither another nor a line ending.
func findRows(base unsafe.Pointer, at, size int, stops *int32, width, wanted int, separator byte) (found int) {
	out, separators := unsafe.Slice(stops, wanted*(width+1)), uint64(separator)*lowBits
	for ; found < wanted && at < size; found, out = found+1, out[width+1:] {
		out[0] = int32(at - 1)
		for cell := 1; cell <= width; cell++ {
			if byteAt(base, at) != '"' {
				at = findStop(base, at, separators)
			} else if at = findStop(base, at+1, '"'*lowBits) + 1; byteAt(base, at-1) != '"' {
				return found
			}
			if stop := byteAt(base, at); cell < width && stop != separator || cell == width && !isLineEnd(stop) {
				return found
			}
			out[cell], at = int32(at), at+1
		}
		if byteAt(base, at-1) == '\r' && byteAt(base, at) == '\n' {
			at++
		}
	}
	return found
}

func cellAt(base unsafe.Pointer, from, to int) format.Cell {
	if byteAt(base, from) == '"' {
		return format.Cell{Text: textAt(base, from+1, to-1), Quoted: true}
	}
	return format.Cell{Text: textAt(base, from, to)}
}

// newRun plans the fast path of CSV that was told by its content. It returns nil if there is none.
func (l *layout) newRun(rowSize uintptr, options format.Options) *run {
	if options.NoFastPath || l.width > maxRunWidth || l.width == 0 {
		return nil
	}
	r := newCSVRun(l.separator, l.width)
	r.hasTime, r.rowSize = l.hasTime(), rowSize
	syntax := &cellSyntax{emptyIsNull: true, decimalComma: l.separator == ';', altersTexts: l.trimRight}
	for i, position := range l.cellOf {
		if f := &l.Fields[i]; position >= 0 && (!f.Unused || !takesAnyText(f) && !options.Skims) {
			r.columns = append(r.columns, syntax.newColumn(f, i, position))
		}
	}
	r.setCell = func(c *column, from, to int, row unsafe.Pointer, time *format.Time) bool {
		return l.set(c.Field, cellAt(c.base, from, to), row, time) == ""
	}
	if l.Whole != nil {
		r.finish = func(record string, row unsafe.Pointer, _ *format.Time) string { return l.SetWhole(record, row) }
	}
	return r
}

// newRun plans the fast path of a table's format csv, unless its settings change what plain cells mean.
func (p *csvParser) newRun() *run {
	nullMayBeValue := strings.ContainsAny(p.null, "0123456789") || p.null == "true" || p.null == "false"
	if p.hasComments || p.trims || nullMayBeValue || len(p.payload) == 0 || p.separator == '"' || isLineEnd(p.separator) {
		return nil
	}
	r := newCSVRun(p.separator, len(p.payload))
	syntax := &cellSyntax{emptyIsNull: p.isNull(""), altersTexts: p.null != "", table: &p.cellRules}
	for position, f := range p.payload {
		if !f.Unused {
			r.columns = append(r.columns, syntax.newColumn(f, position, position))
		}
	}
	r.setCell = func(c *column, from, to int, row unsafe.Pointer, _ *format.Time) bool {
		return p.excused(c.Field, p.setField(c.Field, cellAt(c.base, from, to).Text, row)) == ""
	}
	return r
}

// suitsRun reports whether a text has no mark that a run would take for something else.
func (p *csvParser) suitsRun(text string) bool {
	has := func(mark byte) bool { return mark != noCharacter && strings.IndexByte(text, mark) >= 0 }
	return !has(p.escape) && (p.quote == '"' || !has(p.quote) && !has('"'))
}
