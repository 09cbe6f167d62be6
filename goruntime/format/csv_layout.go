package format

import (
	"fmt"
	"strings"
	"unsafe"
)

// layout says how the cells of a CSV file become a row.
type layout struct {
	*target
	separator byte
	// cellOf gives the cell of each field, or -1 for a time field that the file lacks.
	cellOf []int
	// A record has at least minCells, and nothing in those past width.
	minCells, width int
	// trimLeft and trimRight are set if the header has spaces after or before its separators.
	trimLeft, trimRight bool
}

// byPosition returns the layout of a file with no header. It has a time field only if that is an
// attribute.
func byPosition(t *target, separator byte) *layout {
	l := &layout{target: t, separator: separator, minCells: t.attributes, width: t.attributes}
	for i := range t.attributes {
		l.cellOf = append(l.cellOf, i)
	}
	if t.wantsTime() {
		position := -1
		if m := t.matches(t.fields[t.attributes].name); m[0].field < t.attributes {
			position = m[0].field
		}
		l.cellOf = append(l.cellOf, position)
	}
	return l
}

// byHeader returns the layout that a row gives, and the name of a field that it has twice, if any.
func byHeader(t *target, separator byte, header []cell) (l *layout, twice string) {
	l = &layout{target: t, separator: separator, width: len(header), cellOf: make([]int, len(t.fields))}
	ranks, tied := make([]rank, len(t.fields)), make([]bool, len(t.fields))
	for i, c := range header {
		name := trim(c.text)
		if name == "" {
			continue
		}
		l.minCells = i + 1
		l.trimLeft = l.trimLeft || i > 0 && !c.quoted && c.text[0] == ' '
		l.trimRight = l.trimRight || i < len(header)-1 && !c.quoted && strings.HasSuffix(c.text, " ")
		for _, m := range t.matches(name) {
			if m.rank >= ranks[m.field] {
				l.cellOf[m.field], tied[m.field] = i, m.rank == ranks[m.field]
				ranks[m.field] = m.rank
			}
		}
	}
	for i, f := range t.fields {
		if ranks[i] == noMatch {
			l.cellOf[i] = -1
		}
		if tied[i] && twice == "" {
			twice = f.name
		}
	}
	return l, twice
}

// missing returns the fields that the file must have, but lacks.
func (l *layout) missing() []field {
	var fields []field
	for i, f := range l.required() {
		if l.cellOf[i] < 0 {
			fields = append(fields, f)
		}
	}
	return fields
}

func (l *layout) hasTime() bool { return l.wantsTime() && l.cellOf[l.attributes] >= 0 }

// checkCount returns what is wrong with the number of a record's cells, if anything.
func (l *layout) checkCount(cells []cell) string {
	if len(cells) < l.minCells {
		return fmt.Sprintf("too few cells: %d instead of %d", len(cells), l.minCells)
	}
	for i := l.width; i < len(cells); i++ {
		if trim(cells[i].text) != "" {
			return fmt.Sprintf("too many cells: %d instead of %d; put text that holds the separator in quotes", len(cells), l.width)
		}
	}
	return ""
}

// fill sets a cleared row from a record's cells, or returns why they do not fit.
func (l *layout) fill(cells []cell, row unsafe.Pointer, time *Time) string {
	if problem := l.checkCount(cells); problem != "" {
		return problem
	}
	for i, position := range l.cellOf {
		if position >= 0 {
			if problem := l.set(&l.fields[i], cells[position], row, time); problem != "" {
				return problem
			}
		}
	}
	return ""
}

func (l *layout) set(f *field, c cell, row unsafe.Pointer, time *Time) string {
	if l.trimLeft && !c.quoted {
		c.text = strings.TrimLeft(c.text, " ")
	}
	if l.trimRight && !c.quoted {
		c.text = strings.TrimRight(c.text, " ")
	}
	return f.set(c, l.separator == ';', row, time)
}

// fits reports whether a record's cells would make a row.
func (l *layout) fits(cells []cell) bool {
	if l.checkCount(cells) != "" {
		return false
	}
	for i, f := range l.fields[:l.attributes] {
		f.unused = true
		if l.set(&f, cells[l.cellOf[i]], nil, nil) != "" {
			return false
		}
	}
	return true
}
