package format

import (
	"encoding/binary"
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

type encoding uint8

const (
	// asciiSoFar lasts until the first other character, which is either UTF-8 or Windows-1252.
	asciiSoFar encoding = iota
	utf8Text
	// mixedText is UTF-8 in which a stray byte has been reported.
	mixedText
	windows1252
	utf16Little
	utf16Big
)

const byteOrderMark = "\ufeff"

var byteOrderMarks = []struct {
	bytes    string
	encoding encoding
}{{byteOrderMark, utf8Text}, {"\xff\xfe", utf16Little}, {"\xfe\xff", utf16Big}}

// windowsExtras are the characters from 0x80 to 0x9F. The rest of Windows-1252 is Latin-1.
var windowsExtras = []rune("€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ")

// transcoder yields valid UTF-8. Text that is that already stays where it was read.
type transcoder struct {
	in       io.Reader
	encoding encoding
	notice   func(string)
	// zipped is set if in unpacks the input. mark is the length of its byte-order mark.
	zipped bool
	mark   int64
	// raw is yet to be converted, and starts at offset in the input. converted is yet to be read.
	raw, converted []byte
	offset         int64
	err            error
}

func (t *transcoder) Read(p []byte) (int, error) {
	for len(t.converted) == 0 {
		if t.err != nil {
			return 0, t.err
		}
		var n int
		n, t.err = t.in.Read(p)
		if len(t.raw) == 0 {
			if valid := t.validPrefix(p[:n]); valid > 0 {
				t.offset += int64(valid)
				t.raw = append(t.raw, p[valid:n]...)
				t.convert()
				return valid, nil
			}
		}
		t.raw = append(t.raw, p[:n]...)
		t.convert()
	}
	n := copy(p, t.converted)
	t.converted = t.converted[n:]
	return n, nil
}

// validPrefix returns how much of p can be passed on as it is, if that is quick to tell.
func (t *transcoder) validPrefix(p []byte) int {
	switch t.encoding {
	case asciiSoFar, windows1252:
		return asciiPrefix(p)
	case utf8Text, mixedText:
		// The last character may be cut short.
		for n := len(p); n > 0 && n > len(p)-utf8.UTFMax; n-- {
			if r, size := utf8.DecodeLastRune(p[:n]); r != utf8.RuneError || size > 1 {
				if utf8.Valid(p[:n]) {
					return n
				}
				break
			}
		}
	}
	return 0
}

func asciiPrefix(p []byte) int {
	rest := p
	for le := binary.LittleEndian; len(rest) >= 32; rest = rest[32:] {
		if (le.Uint64(rest)|le.Uint64(rest[8:])|le.Uint64(rest[16:])|le.Uint64(rest[24:]))&highBits != 0 {
			break
		}
	}
	for len(rest) > 0 && rest[0] < utf8.RuneSelf {
		rest = rest[1:]
	}
	return len(p) - len(rest)
}

// convert converts all of raw but a character that is incomplete.
func (t *transcoder) convert() {
	rest := t.raw
	for len(rest) > 0 {
		r, size := t.decode(rest)
		if size == 0 {
			break
		}
		t.converted = utf8.AppendRune(t.converted, r)
		t.offset += int64(size)
		rest = rest[size:]
	}
	t.raw = append(t.raw[:0], rest...)
}

// decode returns the first character of p and its size, or size 0 if it cannot tell.
func (t *transcoder) decode(p []byte) (rune, int) {
	switch {
	case t.encoding == utf16Little:
		return t.decodeUTF16(p, binary.LittleEndian)
	case t.encoding == utf16Big:
		return t.decodeUTF16(p, binary.BigEndian)
	case p[0] < utf8.RuneSelf || t.encoding == windows1252:
		return fromWindows1252(p[0]), 1
	case !utf8.FullRune(p) && t.err != io.EOF:
		return 0, 0
	}
	if r, size := utf8.DecodeRune(p); size > 1 {
		t.encoding = max(t.encoding, utf8Text)
		return r, size
	}
	switch t.encoding {
	case asciiSoFar:
		t.encoding = windows1252
		t.notice(fmt.Sprintf("byte %d is not valid UTF-8, so the text is read as Windows-1252", t.offset+1))
	case utf8Text:
		t.encoding = mixedText
		t.notice(fmt.Sprintf("byte %d is not valid UTF-8, unlike the text before it; such bytes are read as Windows-1252", t.offset+1))
	}
	return fromWindows1252(p[0]), 1
}

func (t *transcoder) decodeUTF16(p []byte, order binary.ByteOrder) (rune, int) {
	invalid := t.err == io.EOF
	if len(p) >= 2 {
		first := rune(order.Uint16(p))
		if !utf16.IsSurrogate(first) {
			return first, 2
		}
		if len(p) >= 4 {
			if r := utf16.DecodeRune(first, rune(order.Uint16(p[2:]))); r != utf8.RuneError {
				return r, 4
			}
			invalid = true
		}
	}
	if invalid {
		t.err = fmt.Errorf("byte %d is not valid UTF-16; save the file again, as UTF-8", t.offset+1)
	}
	return 0, 0
}

func fromWindows1252(b byte) rune {
	if b >= 0x80 && b < 0xa0 {
		return windowsExtras[b-0x80]
	}
	return rune(b)
}
