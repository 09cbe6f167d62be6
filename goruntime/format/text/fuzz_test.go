package text

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
	"unsafe"

	"github.com/google/go-cmp/cmp"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

var fuzzSchemas = []*format.Schema[anyRow]{
	parseSchema("id VARCHAR, n INTEGER"),
	parseSchema("id VARCHAR(3) NOT NULL, x DOUBLE, n BIGINT"),
	parseSchema("a BYTE, b BOOLEAN, t TIMESTAMP, y REAL"),
	parseSchema("id VARCHAR"),
}

func addVectors(f *testing.F, add func(i int, input []byte)) {
	for i, v := range readingVectors(f) {
		if !strings.Contains(v.Input, "<<") && len(v.Hex) < 200 {
			add(i, v.bytes(f))
		}
	}
}

// readEveryWay checks that neither the fast path nor the size of reads changes anything.
func readEveryWay(t *testing.T, input []byte, schema *format.Schema[anyRow], size uint8) transcript {
	want := readAll(input, schema, format.Options{TimeField: "_time", NoFastPath: true, BlockSize: 4096})
	for _, blockSize := range []int{4096, 1 + int(size)%32} {
		got := readAll(input, schema, format.Options{TimeField: "_time", BlockSize: blockSize})
		if failed(want) && failed(got) {
			continue // What is noticed before an error depends on how far ahead the reader was.
		}
		if diff := cmp.Diff(want, got, cmp.AllowUnexported(transcript{})); diff != "" {
			t.Fatalf("in blocks of %d (-general +fast):\n%s", blockSize, diff)
		}
	}
	for _, line := range want.Outcome {
		if !utf8.ValidString(line) {
			t.Fatalf("%q is not UTF-8", line)
		}
	}
	return want
}

func failed(t transcript) bool {
	return len(t.Outcome) > 0 && strings.HasPrefix(t.Outcome[len(t.Outcome)-1], "error: ")
}

func FuzzAnyInput(f *testing.F) {
	addVectors(f, func(i int, input []byte) { f.Add(input, uint8(0), uint8(i)) })
	f.Fuzz(func(t *testing.T, input []byte, schema, size uint8) {
		readEveryWay(t, input, fuzzSchemas[int(schema)%len(fuzzSchemas)], size)
	})
}

var lineEnding = regexp.MustCompile("\r\n|\r|\n")

// FuzzNothingLost checks that each line after a good first one is blank, or in exactly one record.
func FuzzNothingLost(f *testing.F) {
	starts := []struct{ text, blank string }{
		{"id,n,x\n", ", \t"}, {"x; _time; id; n\n", "; \t"}, {"n\tid\tx\tother\n", " \t"}, {`{"id":"a"}` + "\n", " \t"},
	}
	addVectors(f, func(i int, input []byte) { f.Add(string(input), uint8(i), uint8(i)) })
	f.Fuzz(func(t *testing.T, body string, choice, size uint8) {
		start := starts[int(choice)%len(starts)]
		input := start.text + strings.ToValidUTF8(body, "é")
		lines := lineEnding.Split(input, -1)
		for _, r := range readEveryWay(t, []byte(input), fuzzSchemas[choice/4%2], size).Records {
			for i, part := range lineEnding.Split(r.Text, -1) {
				if at := int(r.Line) - 1 + i; lines[at] == part {
					lines[at] = ""
				} else {
					t.Fatalf("line %d is %q, but was read as %q", at+1, lines[at], part)
				}
			}
		}
		for i, line := range lines[1:] {
			if strings.Trim(line, start.blank) != "" {
				t.Fatalf("line %d was lost: %q", i+2, line)
			}
		}
	})
}

// FuzzJSONArray compares the records of an array with the elements that encoding/json finds.
func FuzzJSONArray(f *testing.F) {
	f.Add(`{"id":"]\"","n":[{}]},`+"\r\n"+`7, "a\\",[1,2]`, uint8(3))
	f.Fuzz(func(t *testing.T, elements string, size uint8) {
		input := []byte("[{}," + strings.ToValidUTF8(elements, "é") + "]")
		got := readEveryWay(t, input, fuzzSchemas[0], size)
		var want []json.RawMessage
		if json.Unmarshal(input, &want) != nil {
			return
		}
		same := func(r record, element json.RawMessage) bool {
			return strings.TrimRight(r.Text, " \t") == string(element)
		}
		if failed(got) || !slices.EqualFunc(got.Records, want, same) {
			t.Fatalf("got %q, want the records %q", got.Outcome, want)
		}
	})
}

// FuzzMessages also compares the JSON fast path with encoding/json, which is the general path.
func FuzzMessages(f *testing.F) {
	addVectors(f, func(i int, input []byte) {
		first, rest, _ := strings.Cut(string(input), "\n")
		f.Add(first, rest, uint8(i))
	})
	f.Fuzz(func(t *testing.T, first, second string, choice uint8) {
		messages, schema := []string{first, second}, fuzzSchemas[int(choice)%len(fuzzSchemas)]
		want := readMessages(messages, schema, format.Options{TimeField: "_time", NoFastPath: true, BlockSize: 1})
		got := readMessages(messages, schema, format.Options{TimeField: "_time"})
		if diff := cmp.Diff(want, got, cmp.AllowUnexported(transcript{})); diff != "" {
			t.Fatalf("(-general +fast):\n%s", diff)
		}
		for i, message := range messages {
			reported := slices.ContainsFunc(got.Records, func(r record) bool { return r.Line == int64(i+1) })
			if !reported && strings.Trim(message, separators+" \r\n"+format.ByteOrderMark) != "" {
				t.Fatalf("the message %q was lost", message)
			}
		}
	})
}

// FuzzRoundTrip checks that what is written reads back as the same text.
func FuzzRoundTrip(f *testing.F) {
	f.Add("a,\"b\"\r\n", false)
	f.Add(" \x00\\\u2028", true)
	f.Fuzz(func(t *testing.T, text string, asJSON bool) {
		var row anyRow
		row[0].text.V, row[0].text.Valid, row[1].int32.Valid = strings.ToValidUTF8(text, "é"), true, true
		lines := jsonObjects.newEncoder(fuzzSchemas[0].Shape, format.WriteOptions{})
		encoder := plainCSV.newEncoder(fuzzSchemas[0].Shape, format.WriteOptions{})
		if asJSON {
			encoder = lines
		}
		got := readAll(encoder.AppendRow(encoder.AppendHeader(nil), unsafe.Pointer(&row)), fuzzSchemas[0], format.Options{BlockSize: 4096}).Outcome
		if want := strings.TrimSpace(string(lines.AppendRow(nil, unsafe.Pointer(&row)))); len(got) != 1 || got[0][2:] != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
