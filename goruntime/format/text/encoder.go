package text

import (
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
	style   style
	fields  []format.Field
	writers []fieldWriter
	// suffix goes after the last value.
	suffix string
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
	for i, f := range e.fields {
		if s == jsonObjects {
			prefix = append(format.AppendJSONString(prefix, f.Name), ':')
		}
		e.writers = append(e.writers, e.style.newFieldWriter(&e.fields[i], string(prefix)))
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
	for _, w := range e.writers {
		dst = e.style.appendText(append(dst, w.prefix...), w.Name)
	}
	return append(dst, e.suffix...)
}

func (e *encoder) AppendRow(dst []byte, row unsafe.Pointer) []byte {
	if e.serdeZone != nil {
		return e.appendSerdeRow(dst, row)
	}
	dst = e.style.appendFields(dst, e.writers, row)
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
	if s == jsonObjects {
		return format.AppendJSONString(dst, text)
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

func needsQuotes(text string) bool {
	for i := plainStart(text, ','*lowBits, 0); i < len(text); i++ {
		if c := text[i]; c <= ',' && (c == ',' || c == '"' || isLineEnd(c)) {
			return true
		}
	}
	return text == ""
}
