package text

import (
	"strings"
	"testing"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

func TestTextsAreEscapedWhereverTheyNeedIt(t *testing.T) {
	for _, name := range []string{"a", longKey} {
		shape := parseSchema(name + " VARCHAR").Shape
		csv, json := plainCSV.newEncoder(shape, format.WriteOptions{}), jsonObjects.newEncoder(shape, format.WriteOptions{})
		for size := range longestShortText + 10 {
			for at := range size + 1 {
				for _, c := range []struct{ text, inCSV, inJSON string }{
					{"x", "x", "x"}, {"é", "é", "é"}, {",", ",", ","}, {`"`, `""`, `\"`}, {`\`, `\`, `\\`}, {"\n", "\n", `\n`}, {"\x1f", "\x1f", `\u001f`},
				} {
					around := func(text string) string { return strings.Repeat("<", at) + text + strings.Repeat(">", size-at) }
					var row anyRow
					row[0].text.V, row[0].text.Valid = around(c.text), true
					want := around(c.inCSV)
					if strings.ContainsAny(c.text, ",\"\n") {
						want = `"` + want + `"`
					}
					want += "\n" + `{"` + name + `":"` + around(c.inJSON) + `"}` + "\n"
					if got := string(json.AppendRow(csv.AppendRow(nil, unsafe.Pointer(&row)), unsafe.Pointer(&row))); got != want {
						t.Fatalf("got %q, want %q", got, want)
					}
				}
			}
		}
	}
}
