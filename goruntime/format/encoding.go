package format

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/transform"
)

// Encodings has the IANA names of those that both runtimes read. testdata/vectors/encodings.txt tries each.
func Encodings() []string {
	return strings.Fields(`UTF-8 UTF-16 UTF-16BE UTF-16LE
		windows-874 windows-1250 windows-1251 windows-1252 windows-1253 windows-1254 windows-1255 windows-1256 windows-1257 windows-1258
		ISO-8859-1 ISO-8859-2 ISO-8859-3 ISO-8859-4 ISO-8859-5 ISO-8859-6 ISO-8859-7 ISO-8859-8 ISO-8859-9 ISO-8859-13 ISO-8859-15 ISO-8859-16
		KOI8-R IBM437 IBM850 IBM852 IBM866 macintosh GBK GB18030 Big5 Shift_JIS EUC-JP EUC-KR`)
}

// EncodingNamed returns the one of [Encodings] that has a name in any case, or "".
func EncodingNamed(name string) string {
	for _, known := range Encodings() {
		if strings.EqualFold(known, name) {
			return known
		}
	}
	return ""
}

const (
	// UTF8 is the encoding unless something says otherwise.
	UTF8 = "UTF-8"
	// ByteOrderMark is that of UTF-8.
	ByteOrderMark = "\ufeff"
	// badByte is in no UTF-8. In decoded text, two hexadecimal digits follow it, and give a byte that did not decode.
	badByte = "\xff"
)

type byteOrderMark struct{ bytes, encoding string }

var byteOrderMarks = []byteOrderMark{{ByteOrderMark, UTF8}, {"\xff\xfe", "UTF-16LE"}, {"\xfe\xff", "UTF-16BE"}}

// Encoding decodes one input.
type Encoding struct {
	name string
	// decode is nil for UTF-8.
	decode decodeFunc
}

// decodeFunc appends the text of src, and returns how much of it that took: all but a character that is incomplete.
type decodeFunc func(dst, src []byte, atEnd bool) (text []byte, used int)

// NewEncoding takes a name as [Options] has it.
func NewEncoding(name string) *Encoding {
	switch name {
	case "", UTF8:
		return &Encoding{name: UTF8}
	case Format1Encoding:
		return new(format1Text).encoding()
	}
	// A mark has been dealt with by then, and without one UTF-16 is big-endian.
	charset, err := ianaindex.IANA.Encoding(cmp.Or(map[string]string{"UTF-16": "UTF-16BE"}[name], name))
	if err != nil {
		panic("format: there is no encoding " + name)
	}
	d := &charsetDecoder{Transformer: charset.NewDecoder(), isWide: strings.HasPrefix(name, "UTF-16")}
	d.replacement, _ = charset.NewEncoder().Bytes([]byte("\ufffd")) // Most cannot spell it.
	return &Encoding{name, d.decode}
}

// IsUTF8 reports whether bytes without a mark are text as they are.
func (e *Encoding) IsUTF8() bool { return e.decode == nil }

// after returns the encoding of what follows a mark.
func (e *Encoding) after(mark byteOrderMark) *Encoding {
	if e.name == Format1Encoding && mark.encoding == UTF8 {
		return (&format1Text{hadUTF8: true}).encoding()
	}
	return NewEncoding(mark.encoding)
}

// Message returns the text of a message as [Text] would, and the encoding that it had. The text may be a view of it.
func (e *Encoding) Message(message []byte) (string, *Encoding) {
	for _, mark := range byteOrderMarks {
		if rest, isMarked := strings.CutPrefix(View(message), mark.bytes); isMarked {
			e, message = e.after(mark), message[len(message)-len(rest):]
			break
		}
	}
	if e.decode != nil {
		message, _ = e.decode(nil, message, true)
	}
	return View(message), e
}

// Problem ends a sentence about text that did not decode.
func (e *Encoding) Problem() string {
	return "is not valid " + e.name + "; name the input's encoding with --encoding NAME"
}

// Escape spells each byte of a text that did not decode as \xNN, and doubles its backslashes.
func (e *Encoding) Escape(text string) string {
	var escaped []byte
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch isBad := r == utf8.RuneError && size == 1; {
		case r == '\\':
			escaped = append(escaped, `\\`...)
		case isBad && e.decode == nil:
			escaped = fmt.Appendf(escaped, `\x%02X`, text[0])
		case isBad:
			escaped = append(escaped, `\x`...)
		default:
			escaped = append(escaped, text[:size]...)
		}
		text = text[size:]
	}
	return View(escaped)
}

// charsetDecoder finds the bytes for which the library, which reports none, has put U+FFFD.
type charsetDecoder struct {
	transform.Transformer
	isWide bool
	// replacement is how the encoding itself spells U+FFFD, if it can.
	replacement []byte
}

// isSuspect also holds for the control and private characters that tables give to bytes without a meaning.
func (d *charsetDecoder) isSuspect(r rune) bool {
	return r >= utf8.RuneSelf && (r == utf8.RuneError || !d.isWide && (unicode.IsControl(r) || r >= '\ue000' && r <= '\uf8ff'))
}

func (d *charsetDecoder) decode(dst, src []byte, atEnd bool) (text []byte, used int) {
	// There is room enough, so the only error is for a character that is incomplete.
	text = slices.Grow(dst, 3*len(src))
	room := text[len(text):cap(text)]
	n, used, _ := d.Transform(room, src, atEnd)
	if !bytes.ContainsFunc(room[:n], d.isSuspect) {
		return text[:len(text)+n], used
	}
	return d.decodeByCharacter(text, src, atEnd)
}

// decodeByCharacter gives up only one byte, or two of UTF-16, at a time. So no line ending goes with a bad byte.
func (d *charsetDecoder) decodeByCharacter(text, src []byte, atEnd bool) (_ []byte, used int) {
	var room [utf8.UTFMax]byte
	for used < len(src) {
		var n, size int
		for limit := 1; size == 0 && limit <= len(room); limit++ {
			n, size, _ = d.Transform(room[:limit], src[used:], atEnd)
		}
		switch {
		case size == 0:
			return text, used
		case !bytes.ContainsFunc(room[:n], d.isSuspect) || bytes.Equal(src[used:used+size], d.replacement):
			text, used = append(text, room[:n]...), used+size
			continue
		case d.isWide && size > 1:
			text, used = fmt.Appendf(text, "%s%02X", badByte, src[used]), used+1
		}
		text, used = fmt.Appendf(text, "%s%02X", badByte, src[used]), used+1
	}
	return text, used
}
