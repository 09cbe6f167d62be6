package format

import "unsafe"

// action is what the fast path tries first on a cell.
type action uint8

const (
	convertCell action = iota
	skipCell
	takeText
	takeInt32
	takeInt64
	takeTime
	takeDouble
)

// step reads one cell.
type step struct {
	action action
	field
}

var actions = map[kind]action{
	kindText: takeText, kindInteger: takeInt32, kindBigInt: takeInt64, kindTime: takeTime, kindDouble: takeDouble,
}

// plan returns a step for each cell of a record, or nil if one cell fills two fields.
func (l *layout) plan() []step {
	steps := make([]step, l.width)
	for i := range steps {
		steps[i].action = skipCell
	}
	for i, position := range l.cellOf {
		if position < 0 {
			continue
		}
		if steps[position].action != skipCell {
			return nil
		}
		s := step{actions[l.fields[i].kind], l.fields[i]}
		if s.action == takeText && (l.trimLeft || l.trimRight) {
			s.action = convertCell
		}
		if s.action == takeText && s.length == 0 {
			s.length = maxRecord
		}
		steps[position] = s
	}
	return steps
}

// fillQuickly is the fast path. It fills a cleared row from the record at text[start:] and returns
// the record's end, or -1 to leave anything unusual, and every problem, to the general path.
func (l *layout) fillQuickly(steps []step, text string, start int, row unsafe.Pointer, time *Time) int {
	base, separator := unsafe.Pointer(unsafe.StringData(text)), l.separator
	if c := byteAt(base, start); (c <= ' ' || c == separator) && isBlank(text[start:lineEnd(text, start)], separator) {
		return -1
	}
	for i, at := 0, start; ; i++ {
		s, end := &steps[i], -1
		switch s.action {
		case takeText:
			if c := byteAt(base, at); c > '"' && c != separator {
				if stop := findStop(base, at, uint64(separator)*lowBits); stop-at <= s.length {
					store(&s.field, row, textAt(base, at, stop))
					end = stop
				}
			}
		case takeInt32, takeInt64, takeTime:
			number, count := leadingDigits(wordAt(base, at))
			if count == 8 {
				low, more := leadingDigits(wordAt(base, at+8))
				number, count = number*powersOfTen[more&15]+low, 8+more
			}
			if c := byteAt(base, at+count); count == 0 || c != separator && !isLineEnd(c) {
				break
			}
			if s.action == takeInt64 {
				store(&s.field, row, int64(number))
			} else if s.action == takeTime {
				*time = Time{int64(number), IntegerTime}
			} else if number < 1<<31 {
				store(&s.field, row, int32(number))
			} else {
				break
			}
			end = at + count
		case takeDouble:
			end = l.fillDouble(s, base, at, row)
		}
		if end < 0 {
			if end = l.fillCell(s, base, at, row, time); end < 0 {
				return -1
			}
		}
		c := byteAt(base, end)
		if i == len(steps)-1 && isLineEnd(c) {
			return end
		}
		if i == len(steps)-1 || c != separator {
			return -1
		}
		at = end + 1
	}
}

func (l *layout) fillDouble(s *step, base unsafe.Pointer, at int, row unsafe.Pointer) int {
	point := byte('.')
	if l.separator == ';' {
		point = ','
	}
	number, end := decimalAt(base, at, point)
	if end < 0 || byteAt(base, end) != l.separator && !isLineEnd(byteAt(base, end)) {
		return -1
	}
	store(&s.field, row, number)
	return end
}

// fillCell converts any cell that is on one line and has no doubled quote. It returns where it
// stopped, which is the end of the cell only if a separator or a line ending is there, or -1.
func (l *layout) fillCell(s *step, base unsafe.Pointer, at int, row unsafe.Pointer, time *Time) int {
	var c cell
	first := at
	for byteAt(base, first) == ' ' {
		first++
	}
	var end int
	if byteAt(base, first) == '"' {
		closing := findStop(base, first+1, '"'*lowBits)
		if byteAt(base, closing) != '"' {
			return -1
		}
		c, end = cell{textAt(base, first+1, closing), true}, closing+1
	} else {
		end = findStop(base, at, uint64(l.separator)*lowBits)
		c.text = textAt(base, at, end)
	}
	if s.action != skipCell && l.set(&s.field, c, row, time) != "" {
		return -1
	}
	return end
}
