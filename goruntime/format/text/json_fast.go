package text

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

// maxQuickDepth is how deep the fast path follows nested values.
const maxQuickDepth = 64

// jsonCursor walks a record that lies in a chunk. Its methods return the index after what they have
// read, or -1 if that is not valid. They may run past the record, but not past the chunk's text.
type jsonCursor struct {
	base unsafe.Pointer
	size int
}

func cursorOf(text string) jsonCursor { return jsonCursor{baseOf(text), len(text)} }

// readQuickly is for a record that no run takes. It reports false for what is not valid, and for a little that is.
func (r *objectReader) readQuickly(record string) bool {
	clear(r.slots)
	j := cursorOf(record)
	at := j.space(0)
	if byteAt(j.base, at) != '{' {
		return false
	}
	for member := 0; ; member++ {
		name, afterName := j.name(at + 1)
		if afterName < 0 {
			return false
		}
		if at = r.offerQuickly(r.keyAt(member, name), j, j.space(afterName)); at < 0 {
			return false
		}
		if at = j.space(at); byteAt(j.base, at) != ',' {
			return byteAt(j.base, at) == '}' && j.space(at+1) == j.size
		}
	}
}

func (r *objectReader) keyAt(member int, name string) *key {
	if member == len(r.recent) {
		r.recent = append(r.recent, r.lookUp(name))
	} else if r.recent[member].name != name {
		r.recent[member] = r.lookUp(name)
	}
	return r.recent[member]
}

func (j jsonCursor) space(at int) int {
	for byteAt(j.base, at) <= ' ' && at < j.size && isJSONSpace(byteAt(j.base, at)) {
		at++
	}
	return at
}

// name reads a key and its colon.
func (j jsonCursor) name(at int) (string, int) {
	if at = j.space(at); byteAt(j.base, at) != '"' {
		return "", -1
	}
	name, at := j.text(at)
	if at < 0 {
		return "", -1
	}
	if at = j.space(at); byteAt(j.base, at) != ':' {
		return "", -1
	}
	return name, at + 1
}

// text reads the string whose opening quote is at open.
func (j jsonCursor) text(open int) (string, int) {
	at := j.plainText(open + 1)
	if byteAt(j.base, at) == '"' {
		return textAt(j.base, open+1, at), at + 1
	}
	text := append(make([]byte, 0, at-open+32), textAt(j.base, open+1, at)...)
	for byteAt(j.base, at) == '\\' {
		r, from := j.escape(at)
		if from < 0 {
			return "", -1
		}
		at = j.plainText(from)
		text = append(utf8.AppendRune(text, r), textAt(j.base, from, at)...)
	}
	if byteAt(j.base, at) != '"' {
		return "", -1
	}
	return format.View(text), at + 1
}

// textEnd only checks the string.
func (j jsonCursor) textEnd(open int) int {
	at := j.plainText(open + 1)
	for byteAt(j.base, at) == '\\' {
		if _, at = j.escape(at); at < 0 {
			return -1
		}
		at = j.plainText(at)
	}
	if byteAt(j.base, at) != '"' {
		return -1
	}
	return at + 1
}

// plainText finds the next quote, backslash or control character.
func (j jsonCursor) plainText(at int) int {
	for ; ; at += 8 {
		if marks := textStops(wordAt(j.base, at)); marks != 0 {
			return at + firstMark(marks)
		}
	}
}

// textStops marks the first of those in a word. Flipping one bit puts the quote right after the control characters.
func textStops(word uint64) uint64 {
	return (((word ^ 2*lowBits) - (' '+1)*lowBits) | ((word ^ '\\'*lowBits) - lowBits)) &^ word & highBits
}

func (j jsonCursor) escape(at int) (rune, int) {
	if i := strings.IndexByte(`"\/bfnrt`, byteAt(j.base, at+1)); i >= 0 {
		return rune("\"\\/\b\f\n\r\t"[i]), at + 2
	}
	r := j.codeUnit(at)
	if r >= 0 && !utf16.IsSurrogate(r) {
		return r, at + 6
	}
	if r >= 0 {
		if r = utf16.DecodeRune(r, j.codeUnit(at+6)); r != utf8.RuneError {
			return r, at + 12
		}
	}
	return 0, -1
}

func (j jsonCursor) codeUnit(at int) rune {
	if escape := textAt(j.base, at, at+6); strings.HasPrefix(escape, `\u`) {
		if unit, err := strconv.ParseUint(escape[2:], 16, 16); err == nil {
			return rune(unit)
		}
	}
	return -1
}

// value checks any value.
func (j jsonCursor) value(at, depth int) int {
	switch byteAt(j.base, at) {
	case '"':
		return j.textEnd(at)
	case '{':
		return j.container(at, '}', depth)
	case '[':
		return j.container(at, ']', depth)
	case 't':
		return j.word(at, "true")
	case 'f':
		return j.word(at, "false")
	case 'n':
		return j.word(at, "null")
	}
	return j.number(at)
}

func (j jsonCursor) container(at int, closer byte, depth int) int {
	if first := j.space(at + 1); byteAt(j.base, first) == closer {
		return first + 1
	}
	for depth < maxQuickDepth {
		if at++; closer == '}' {
			if _, at = j.name(at); at < 0 {
				return -1
			}
		}
		if at = j.value(j.space(at), depth+1); at < 0 {
			return -1
		}
		if at = j.space(at); byteAt(j.base, at) == closer {
			return at + 1
		}
		if byteAt(j.base, at) != ',' {
			break
		}
	}
	return -1
}

func (j jsonCursor) word(at int, word string) int {
	if textAt(j.base, at, at+len(word)) != word {
		return -1
	}
	return at + len(word)
}

func (j jsonCursor) nonNumber(at int) int {
	for _, word := range nonNumbers {
		if end := j.word(at, word); end >= 0 {
			return end
		}
	}
	return -1
}

func (j jsonCursor) number(at int) int {
	if byteAt(j.base, at) == '-' {
		at++
	}
	if byteAt(j.base, at) == '0' {
		at++
	} else {
		at = j.digits(at)
	}
	if at >= 0 && byteAt(j.base, at) == '.' {
		at = j.digits(at + 1)
	}
	if at >= 0 && byteAt(j.base, at)|0x20 == 'e' {
		if at++; byteAt(j.base, at) == '+' || byteAt(j.base, at) == '-' {
			at++
		}
		at = j.digits(at)
	}
	return at
}

func (j jsonCursor) digits(from int) int {
	at := from
	for byteAt(j.base, at)-'0' <= 9 {
		at++
	}
	if at == from {
		return -1
	}
	return at
}
