package frontend

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/cqlgen/cqlgen/diag"
)

// open decodes a program, and reports it if it is too large or is not text.
func open(fileName string, text []byte) *diag.Reporter {
	if len(text) > MaxSize {
		reporter := diag.NewReporter(diag.NewSource(fileName, ""))
		reporter.Errorf(diag.Span{}, "this program is too large: the limit is 4 MiB of query text").
			Hintf("split it into several programs")
		return reporter
	}
	if bytes.HasPrefix(text, []byte("\xff\xfe")) || bytes.HasPrefix(text, []byte("\xfe\xff")) {
		if decoded, err := unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM).NewDecoder().Bytes(text); err == nil {
			text = decoded
		}
	}
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	reporter := diag.NewReporter(diag.NewSource(fileName, string(text)))
	for position := 0; len(text) > 0; position++ {
		r, size := utf8.DecodeRune(text)
		if r == utf8.RuneError && size == 1 {
			reporter.Errorf(diag.Span{Start: position, End: position + 1}, "this file is not valid UTF-8").
				Hintf("save it with the encoding UTF-8")
			break
		}
		text = text[size:]
	}
	return reporter
}
