package text

import (
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/value"
)

// spelling writes single values as Flink's formats do, without quotes.
type spelling struct {
	// isPlain writes a DECIMAL with all its decimals. Otherwise it has no trailing zeros, so that 100 is 1E+2.
	isPlain bool
	isISO   bool
}

// isTextual reports whether values of a kind are strings in JSON.
func isTextual(f *format.Field) bool { return f.Kind > format.KindDecimal }

// append takes a value that is neither NULL nor nested.
func (s spelling) append(dst []byte, f *format.Field, row unsafe.Pointer) []byte {
	switch f.Kind {
	case format.KindBoolean, format.KindByte, format.KindSmallInt, format.KindInteger:
		return plainCSV.appendValue(dst, f, row)
	case format.KindBigInt:
		return value.AppendInt(dst, format.Load[int64](f, row))
	case format.KindReal:
		return value.AppendPointed(dst, format.Load[float32](f, row))
	case format.KindDouble:
		return value.AppendPointed(dst, format.Load[float64](f, row))
	case format.KindDecimal:
		if s.isPlain {
			return value.AppendDecimal(dst, scaledDecimal(f, row))
		}
		return appendScientific(dst, format.Load[value.Decimal](f, row), true)
	case format.KindText:
		return append(dst, format.Load[string](f, row)...)
	case format.KindBytes:
		return base64.StdEncoding.AppendEncode(dst, bytesOf(format.Load[string](f, row)))
	case format.KindDate:
		return value.AppendDate(dst, format.Load[int64](f, row))
	default:
		return s.appendMoment(dst, f, row, 1)
	}
}

func scaledDecimal(f *format.Field, row unsafe.Pointer) value.Decimal {
	return value.PadDecimal(format.Load[value.Decimal](f, row), int32(f.Scale))
}

// appendScientific writes a DECIMAL as Java does, which has an exponent for what ends in dropped zeros or is very small.
func appendScientific(dst []byte, d value.Decimal, dropsZeros bool) []byte {
	plain, isNegative := strings.CutPrefix(d.String(), "-")
	whole, fraction, _ := strings.Cut(plain, ".")
	digits, scale := strings.TrimLeft(whole+fraction, "0"), len(fraction)
	if isNegative {
		dst = append(dst, '-')
	}
	if dropsZeros {
		kept := strings.TrimRight(digits, "0")
		if digits, scale = kept, scale-(len(digits)-len(kept)); kept == "" {
			scale = 0
		}
	}
	if digits == "" {
		digits = "0"
	}
	const leastPlain = -6
	exponent := len(digits) - 1 - scale
	switch {
	case scale == 0:
		return append(dst, digits...)
	case scale > 0 && exponent >= leastPlain:
		return append(dst, plain[:len(whole)+1+scale]...)
	case len(digits) > 1:
		digits = digits[:1] + "." + digits[1:]
	}
	return fmt.Appendf(dst, "%sE%+d", digits, exponent)
}

// appendMoment writes a time of day too. Its fraction has no trailing zeros, but for those that fill a group of digits.
func (s spelling) appendMoment(dst []byte, f *format.Field, row unsafe.Pointer, group int) []byte {
	ticks, perSecond := format.Load[int64](f, row), 1000*f.PerMilli()
	seconds, fraction := ticks/perSecond, ticks%perSecond
	if fraction < 0 {
		seconds, fraction = seconds-1, fraction+perSecond
	}
	clock := (seconds%daySeconds + daySeconds) % daySeconds
	if f.Kind != format.KindTimeOfDay {
		if dst = append(value.AppendDate(dst, (seconds-clock)*1000), ' '); s.isISO {
			dst[len(dst)-1] = 'T'
		}
	}
	dst = appendTwoDigits(append(appendTwoDigits(append(appendTwoDigits(dst, clock/3600), ':'), clock/60%60), ':'), clock%60)
	if fraction > 0 {
		point := len(dst)
		dst = strconv.AppendInt(dst, perSecond+fraction, 10)
		for dst[point] = '.'; strings.HasSuffix(format.View(dst), "000"[:group]); {
			dst = dst[:len(dst)-group]
		}
	}
	if f.Style == format.Instant {
		dst = append(dst, 'Z')
	}
	return dst
}

func appendTwoDigits(dst []byte, n int64) []byte { return append(dst, byte('0'+n/10), byte('0'+n%10)) }

// firstOfFour is the least byte that starts a character of four.
const firstOfFour = 0xf0

// appendJavaJSON quotes text as Flink does, which in a record escapes what is beyond U+FFFF.
func appendJavaJSON(dst []byte, text string, escapesPairs bool) []byte {
	dst = append(dst, '"')
	from := 0
	for at := plainStart(text, 0, highBits); at < len(text); at++ {
		c := text[at]
		if c >= ' ' && c != '"' && c != '\\' && (c < firstOfFour || !escapesPairs) {
			continue
		}
		dst = append(dst, text[from:at]...)
		if i := strings.IndexByte("\"\\\b\f\n\r\t", c); i >= 0 {
			dst = append(dst, '\\', `"\bfnrt`[i])
		} else {
			r, size := utf8.DecodeRuneInString(text[at:])
			for _, unit := range utf16.AppendRune(nil, r) {
				dst = fmt.Appendf(dst, `\u%04X`, unit)
			}
			at += size - 1
		}
		from = at + 1
	}
	return append(append(dst, text[from:]...), '"')
}
