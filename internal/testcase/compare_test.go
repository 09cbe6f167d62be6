package testcase

import (
	"fmt"
	"strings"
	"testing"
)

func TestComparison(t *testing.T) {
	for _, test := range []struct {
		name, want, got string
		unordered       bool
		// failure is a part of the message, or empty if the tables agree.
		failure string
	}{
		{name: "as an editor saves it", want: "\ufeffS,X\r\n\"a\",1.50", got: "s,x\na,1.5\n"},
		{name: "within the tolerance", want: "s,x\na,1\n", got: "s,x\na,1.0000000009\n"},
		{name: "past the tolerance", want: "s,x\na,1\n", got: "s,x\na,1.000000002\n", failure: "row 1: want a,1"},
		{name: "no tolerance for other types", want: "s,x\n10000000000,1\n", got: "s,x\n10000000001,1\n", failure: "row 1"},
		{name: "NULL is not empty text", want: "s,x\n,1\n", got: "s,x\n\"\",1\n", failure: "row 1"},
		{name: "NULL is not zero", want: "s,x\na,\n", got: "s,x\na,0\n", failure: "row 1"},
		{name: "a blank line is a row", want: "s\na\n\n", got: "s\na\n", failure: "want (a blank line)"},
		{name: "a line break in a cell", want: "s\n\"a\n\"\"b\"\n", got: "s\n\"a\nb\"\n", failure: `want "a\n""b"`},
		{name: "order counts", want: "s\na\nb\n", got: "s\nb\na\n", failure: "row 2"},
		{name: "header", want: "x,s\n", got: "s,x\n", failure: "header"},
		{name: "empty file", got: "s\n", failure: "empty"},
		{name: "open quote", want: "s\n\"a\n", got: "s\n", failure: "never closed"},
		{name: "text after a quote", want: "s\n\"a\"b\n", got: "s\n", failure: "after a closing quote"},
		{name: "any order", want: "s,x\na,2\nb,1\na,1\n", got: "s,x\na,1.0000000001\na,2\nb,1\n", unordered: true},
		{name: "any order counts duplicates", want: "s\na\na\nb\n", got: "s\nb\nb\na\n", unordered: true, failure: "missing:    a\n  unexpected: b"},
	} {
		t.Run(test.name, func(t *testing.T) {
			err := comparison{floating: []bool{false, true}, unordered: test.unordered}.compareText(test.want, test.got)
			if (err == nil) != (test.failure == "") || err != nil && !strings.Contains(err.Error(), test.failure) {
				t.Errorf("got %v, want %q", err, test.failure)
			}
		})
	}
}

func TestEachWantedErrorNeedsOneOfItsOwn(t *testing.T) {
	got := []lineError{{1, "price and Size differ"}, {1, "no price"}, {2, "no size"}}
	missing, unexpected := matchErrors([]lineError{{1, "price"}, {1, "size"}, {1, "no"}}, got)
	if result := fmt.Sprint(missing, unexpected); result != "[1: no] [2: no size]" {
		t.Errorf("got %s", result)
	}
}
