package format

import (
	"strconv"
	"strings"
	"time"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/value"
)

// Style is a way to write rows.
type Style uint8

// The styles.
const (
	CSV Style = iota
	JSONLines
	// Excel is CSV with a byte-order mark, in which no text is taken for a formula.
	Excel
)

// formulaStarts are the characters that make a spreadsheet run a cell.
const formulaStarts = "=+-@\t\r"

// ParseStyle returns the style that is called csv, jsonl or excel.
func ParseStyle(name string) (Style, bool) {
	style, ok := map[string]Style{"csv": CSV, "jsonl": JSONLines, "excel": Excel}[name]
	return style, ok
}

// Encoder writes rows. Any number of goroutines may use it.
type Encoder[T any] struct {
	style  Style
	fields []field
	// prefixes go before the values, and suffix after the last.
	prefixes []string
	suffix   string
	// serdeZone is nil unless the encoder is that of a serde.
	serdeZone *time.Location
}

// NewEncoder returns an encoder. If stream is not empty, JSON lines start with it as "_stream".
func NewEncoder[T any](schema *Schema[T], style Style, stream string) *Encoder[T] {
	e := &Encoder[T]{style: style, fields: schema.fields, suffix: "\n"}
	var prefix []byte
	if style == JSONLines {
		prefix, e.suffix = []byte("{"), "}\n"
		if stream != "" {
			prefix = append(AppendJSONString([]byte(`{"_stream":`), stream), ',')
		}
	}
	for _, f := range e.fields {
		if style == JSONLines {
			prefix = append(AppendJSONString(prefix, f.name), ':')
		}
		e.prefixes = append(e.prefixes, string(prefix))
		prefix = []byte(",")
	}
	return e
}

// AppendHeader appends what comes before the first row, which for JSON lines is nothing.
func (e *Encoder[T]) AppendHeader(dst []byte) []byte {
	if e.style == JSONLines || e.serdeZone != nil {
		return dst
	}
	if e.style == Excel {
		dst = append(dst, byteOrderMark...)
	}
	for i, f := range e.fields {
		dst = e.style.appendText(append(dst, e.prefixes[i]...), f.name)
	}
	return append(dst, e.suffix...)
}

// AppendRow appends a row and its line ending.
func (e *Encoder[T]) AppendRow(dst []byte, row *T) []byte {
	if e.serdeZone != nil {
		return e.appendSerdeRow(dst, unsafe.Pointer(row))
	}
	for i := range e.fields {
		dst = e.style.appendValue(append(dst, e.prefixes[i]...), &e.fields[i], unsafe.Pointer(row))
	}
	return append(dst, e.suffix...)
}

func (s Style) appendValue(dst []byte, f *field, row unsafe.Pointer) []byte {
	if f.isNull(row) {
		if s == JSONLines {
			return append(dst, "null"...)
		}
		return dst
	}
	switch f.kind {
	case kindBoolean:
		return strconv.AppendBool(dst, load[bool](f, row))
	case kindByte:
		return strconv.AppendInt(dst, int64(load[int8](f, row)), 10)
	case kindSmallInt:
		return strconv.AppendInt(dst, int64(load[int16](f, row)), 10)
	case kindInteger:
		return strconv.AppendInt(dst, int64(load[int32](f, row)), 10)
	case kindBigInt:
		return strconv.AppendInt(dst, load[int64](f, row), 10)
	case kindReal:
		return value.AppendFloat32(dst, load[float32](f, row))
	case kindDouble:
		return value.AppendFloat64(dst, load[float64](f, row))
	case kindText:
		return s.appendText(dst, load[string](f, row))
	case kindDecimal:
		return value.AppendDecimal(dst, load[value.Decimal](f, row))
	case kindTimestamp:
		return s.quote(value.AppendTimestamp(s.quote(dst), load[int64](f, row)))
	case kindDate:
		return s.quote(value.AppendDate(s.quote(dst), load[int64](f, row)))
	case kindTimeOfDay:
		return s.quote(value.AppendTime(s.quote(dst), load[int64](f, row)))
	case kindObject:
		if s == JSONLines {
			return append(dst, load[string](f, row)...)
		}
		return s.appendText(dst, load[string](f, row))
	default:
		panic("format: no printer for the kind of " + f.name)
	}
}

// quote appends the quote that only JSON needs around a date or a time.
func (s Style) quote(dst []byte) []byte {
	if s == JSONLines {
		return append(dst, '"')
	}
	return dst
}

func (s Style) appendText(dst []byte, text string) []byte {
	if s == JSONLines {
		return AppendJSONString(dst, text)
	}
	quoted := needsQuotes(text)
	if quoted {
		dst = append(dst, '"')
	}
	if s == Excel && text != "" && strings.IndexByte(formulaStarts, text[0]) >= 0 {
		dst = append(dst, '\'')
	}
	if !quoted {
		return append(dst, text...)
	}
	for i := range len(text) {
		if dst = append(dst, text[i]); text[i] == '"' {
			dst = append(dst, '"')
		}
	}
	return append(dst, '"')
}

func needsQuotes(text string) bool {
	for i := range len(text) {
		if c := text[i]; c <= ',' && (c == ',' || c == '"' || isLineEnd(c)) {
			return true
		}
	}
	return text == ""
}

// AppendJSONString appends text in quotes, and escapes no more than JSON requires.
func AppendJSONString(dst []byte, text string) []byte {
	const hex = "0123456789abcdef"
	dst = append(dst, '"')
	from := 0
	for at := range len(text) {
		c := text[at]
		if c >= ' ' && c != '"' && c != '\\' {
			continue
		}
		dst, from = append(dst, text[from:at]...), at+1
		if i := strings.IndexByte("\"\\\b\f\n\r\t", c); i >= 0 {
			dst = append(dst, '\\', `"\bfnrt`[i])
		} else {
			dst = append(dst, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
		}
	}
	return append(append(dst, text[from:]...), '"')
}
