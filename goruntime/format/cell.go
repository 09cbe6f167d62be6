package format

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/value"
)

// shownLength is how many code points of a value a message shows.
const shownLength = 60

var errThousands = errors.New("is ambiguous, since its point could mark thousands; write integers without one")

// set stores a cell's value in a cleared row, or in time. It returns why it does not fit, if so.
func (f *field) set(c cell, decimalComma bool, row unsafe.Pointer, time *Time) string {
	if f.kind == kindText {
		return f.setText(c, row)
	}
	if f.kind == kindObject {
		return f.setObject(c, false, row)
	}
	text := trim(c.text)
	if isNullWord(text) {
		if f.kind == kindTime {
			*time = Time{Kind: NullTime}
		}
		return f.setNull(c)
	}
	number := text
	if decimalComma && f.kind <= kindDecimal {
		number = strings.Replace(text, ",", ".", 1)
	}
	bytes := unsafe.Slice(unsafe.StringData(number), len(number))
	if f.kind == kindTime {
		return f.setTime(bytes, time)
	}
	err := f.parse(bytes, row)
	if err == nil && decimalComma && f.kind >= kindByte && f.kind <= kindBigInt && isRoundThousands(text) {
		err = errThousands
	}
	if err != nil {
		return fmt.Sprintf("%s (%s): %s %v", f.name, kindNames[f.kind], shown(text, shownLength), err)
	}
	return ""
}

func (f *field) setText(c cell, row unsafe.Pointer) string {
	if c.text == "" && !c.quoted {
		return f.setNull(c)
	}
	if f.length > 0 && len(c.text) > f.length && utf8.RuneCountInString(c.text) > f.length {
		return fmt.Sprintf("%s (VARCHAR): %s is longer than %s", f.name, shown(c.text, shownLength), counted(f.length, "character"))
	}
	store(f, row, c.text)
	return ""
}

func (f *field) setNull(c cell) string {
	if f.nullable {
		return ""
	}
	found := "it has no value"
	if text := trim(c.text); text != "" {
		found = shown(text, shownLength) + " is NULL"
	}
	return fmt.Sprintf("%s (%s): %s, but it is declared NOT NULL", f.name, kindNames[f.kind], found)
}

func (f *field) setTime(text []byte, time *Time) string {
	if n, err := value.ParseInt[int64](text); err == nil {
		*time = Time{n, IntegerTime}
		return ""
	}
	millis, err := value.ParseTimestamp(text)
	if err != nil {
		return fmt.Sprintf("%s (the time): %s is not an integer, and %v", f.name, shown(view(text), shownLength), err)
	}
	*time = Time{millis, DateTime}
	return ""
}

func (f *field) parse(text []byte, row unsafe.Pointer) error {
	switch f.kind {
	case kindBoolean:
		return parseInto(f, row, text, value.ParseBool)
	case kindByte:
		return parseInto(f, row, text, value.ParseInt[int8])
	case kindSmallInt:
		return parseInto(f, row, text, value.ParseInt[int16])
	case kindInteger:
		return parseInto(f, row, text, value.ParseInt[int32])
	case kindBigInt:
		return parseInto(f, row, text, value.ParseInt[int64])
	case kindReal:
		return parseInto(f, row, text, value.ParseFloat32)
	case kindDouble:
		return parseInto(f, row, text, value.ParseFloat64)
	case kindDecimal:
		return parseInto(f, row, text, value.ParseDecimal)
	case kindDate:
		return parseInto(f, row, text, value.ParseDate)
	case kindTimeOfDay:
		return parseInto(f, row, text, value.ParseTime)
	case kindTimestamp:
		return parseInto(f, row, text, value.ParseTimestamp)
	default:
		panic("format: no parser for the kind of " + f.name)
	}
}

func parseInto[V any](f *field, row unsafe.Pointer, text []byte, parse func([]byte) (V, error)) error {
	v, err := parse(text)
	if err == nil {
		store(f, row, v)
	}
	return err
}

// isRoundThousands finds the likes of 12.000, which is 12000 where commas mark decimals.
func isRoundThousands(text string) bool {
	return strings.HasSuffix(text, ".000") && strings.ContainsAny(text, "123456789")
}

func isNullWord(text string) bool {
	switch text {
	case "", "NULL", "null", "Null", "NA", "N/A", "n/a", "NaN", "nan", `\N`:
		return true
	}
	return false
}

// trim drops spaces, tabs and no-break spaces from both ends.
func trim(text string) string {
	if n := len(text); n == 0 || isVisibleASCII(text[0]) && isVisibleASCII(text[n-1]) {
		return text
	}
	return strings.Trim(text, " \t\u00a0")
}

func isVisibleASCII(c byte) bool { return c > ' ' && c < utf8.RuneSelf }

// shown quotes text for a message, on one line and cut to so many code points.
func shown(text string, length int) string {
	for at := range text {
		if length--; length < 0 {
			text = text[:at] + "…"
			break
		}
	}
	return string(AppendJSONString(nil, text))
}
