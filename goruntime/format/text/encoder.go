package text

import (
	"encoding/binary"
	"strconv"
	"strings"
	"time"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/value"
)

type style uint8

const (
	plainCSV style = iota
	jsonObjects
	// excel is CSV with a byte-order mark, in which no text is taken for a formula.
	excel
)

// formulaStarts are the characters that make a spreadsheet run a cell.
const formulaStarts = "=+-@\t\r"

type encoder struct {
	style  style
	fields []format.Field
	// prefixes go before the values, and suffix after the last.
	prefixes []string
	suffix   string
	// serdeZone is nil unless the encoder is that of a serde.
	serdeZone *time.Location
}

func (s style) newEncoder(shape *format.Shape, options format.WriteOptions) format.Encoder {
	e := &encoder{style: s, fields: shape.Fields}
	if !options.Messages {
		e.suffix = "\n"
	} else if s == excel {
		e.style = plainCSV // No spreadsheet reads a message.
	}
	if options.Serde != nil {
		return e.asSerde(options.Serde)
	}
	var prefix []byte
	if s == jsonObjects {
		prefix, e.suffix = []byte("{"), "}"+e.suffix
		if options.Label != "" {
			prefix = append(format.AppendJSONString([]byte(`{"_stream":`), options.Label), ',')
		}
	}
	for _, f := range e.fields {
		if s == jsonObjects {
			prefix = append(format.AppendJSONString(prefix, f.Name), ':')
		}
		e.prefixes = append(e.prefixes, string(prefix))
		prefix = []byte(",")
	}
	return e
}

func (e *encoder) AppendHeader(dst []byte) []byte {
	if e.style == jsonObjects || e.serdeZone != nil {
		return dst
	}
	if e.style == excel {
		dst = append(dst, format.ByteOrderMark...)
	}
	for i, f := range e.fields {
		dst = e.style.appendText(append(dst, e.prefixes[i]...), f.Name)
	}
	return append(dst, e.suffix...)
}

func (e *encoder) AppendRow(dst []byte, row unsafe.Pointer) []byte {
	if e.serdeZone != nil {
		return e.appendSerdeRow(dst, row)
	}
	for i := range e.fields {
		if prefix := e.prefixes[i]; len(prefix) == 1 {
			dst = append(dst, prefix[0])
		} else if prefix != "" {
			dst = append(dst, prefix...)
		}
		// The commonest kinds are spared a call.
		switch f := &e.fields[i]; {
		case f.IsNull(row) || f.Style != format.Unstyled:
			dst = e.style.appendValue(dst, f, row)
		case f.Kind == format.KindBigInt:
			dst = value.AppendInt(dst, format.Load[int64](f, row))
		case f.Kind == format.KindInteger:
			dst = value.AppendInt(dst, int64(format.Load[int32](f, row)))
		case f.Kind == format.KindText:
			dst = e.style.appendText(dst, format.Load[string](f, row))
		default:
			dst = e.style.appendValue(dst, f, row)
		}
	}
	for i := range len(e.suffix) {
		dst = append(dst, e.suffix[i])
	}
	return dst
}

func (s style) appendValue(dst []byte, f *format.Field, row unsafe.Pointer) []byte {
	if f.IsNull(row) {
		if s == jsonObjects {
			return append(dst, "null"...)
		}
		return dst
	}
	if f.Style != format.Unstyled {
		return s.quote(f.AppendStyled(s.quote(dst), format.Load[int64](f, row)))
	}
	switch f.Kind {
	case format.KindBoolean:
		return strconv.AppendBool(dst, format.Load[bool](f, row))
	case format.KindByte:
		return value.AppendInt(dst, int64(format.Load[int8](f, row)))
	case format.KindSmallInt:
		return value.AppendInt(dst, int64(format.Load[int16](f, row)))
	case format.KindInteger:
		return value.AppendInt(dst, int64(format.Load[int32](f, row)))
	case format.KindBigInt:
		return value.AppendInt(dst, format.Load[int64](f, row))
	case format.KindReal:
		return value.AppendFloat32(dst, format.Load[float32](f, row))
	case format.KindDouble:
		return value.AppendFloat64(dst, format.Load[float64](f, row))
	case format.KindText:
		return s.appendText(dst, format.Load[string](f, row))
	case format.KindBytes:
		return s.appendText(dst, value.ToBase64(format.Load[string](f, row)))
	case format.KindDecimal:
		return value.AppendDecimal(dst, format.Load[value.Decimal](f, row))
	case format.KindTimestamp:
		return s.quote(value.AppendTimestamp(s.quote(dst), format.Load[int64](f, row)))
	case format.KindDate:
		return s.quote(value.AppendDate(s.quote(dst), format.Load[int64](f, row)))
	case format.KindTimeOfDay:
		return s.quote(value.AppendTime(s.quote(dst), format.Load[int64](f, row)))
	case format.KindObject:
		if s == jsonObjects {
			return append(dst, format.Load[string](f, row)...)
		}
		return s.appendText(dst, format.Load[string](f, row))
	case format.KindArray, format.KindMap, format.KindMultiset, format.KindRow:
		nested := format.NestedJSON{Single: jsonObjects.appendValue, SortsKeys: true}
		if s == jsonObjects {
			return nested.Append(dst, f, format.Load[string](f, row))
		}
		return s.appendText(dst, format.View(nested.Append(nil, f, format.Load[string](f, row))))
	default:
		panic("format: no printer for the kind of " + f.Name)
	}
}

// quote appends the quote that only JSON needs around a date or a time.
func (s style) quote(dst []byte) []byte {
	if s == jsonObjects {
		return append(dst, '"')
	}
	return dst
}

func (s style) appendText(dst []byte, text string) []byte {
	switch {
	case s == jsonObjects && plainStart(text, '"'*lowBits, 0) == len(text):
		return append(append(append(dst, '"'), text...), '"')
	case s == jsonObjects:
		return format.AppendJSONString(dst, text)
	case s == plainCSV && text != "" && plainStart(text, ','*lowBits, 0) == len(text):
		return append(dst, text...)
	}
	quoted := needsQuotes(text)
	if quoted {
		dst = append(dst, '"')
	}
	if s == excel && text != "" && strings.IndexByte(formulaStarts, text[0]) >= 0 {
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

// plainStart returns the length of a start of the text that has no quote, backslash or control character, none of the
// byte that others is filled with, and none with one of the high bits. If that is true of all the text, it is all.
func plainStart(text string, others, high uint64) int {
	base, last := baseOf(text), len(text)-8
	for at := 0; ; at += 8 {
		var word uint64
		if last >= 0 {
			word = wordAt(base, min(at, last))
		} else {
			word = shortWord(text)
		}
		if other := word ^ others; textStops(word)|(other-lowBits)&^other&highBits|word&high != 0 {
			return at
		}
		if at >= last {
			return len(text)
		}
	}
}

// shortWord has each byte of a text of under eight, and otherwise only letters.
func shortWord(text string) uint64 {
	switch n := len(text); {
	case n >= 4:
		return uint64(binary.LittleEndian.Uint32(bytesOf(text))) | uint64(binary.LittleEndian.Uint32(bytesOf(text)[n-4:]))<<32
	case n > 0:
		return 'a'*lowBits>>24<<24 | uint64(text[0]) | uint64(text[n/2])<<8 | uint64(text[n-1])<<16
	}
	return 'a' * lowBits
}

func needsQuotes(text string) bool {
	for i := range len(text) {
		if c := text[i]; c <= ',' && (c == ',' || c == '"' || isLineEnd(c)) {
			return true
		}
	}
	return text == ""
}
