package diag_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/cqlgen/cqlgen/diag"
)

func report(text string, at diag.Span) diag.List {
	r := diag.NewReporter(diag.NewSource("q.cql", text))
	r.Errorf(at, "bad").Hintf("mend <it>")
	return r.List()
}

func TestCaretStandsUnderTheCause(t *testing.T) {
	got := report("a\r\nb\r\t名前 \x1bxy z\n", diag.Span{Start: 10, End: 12}).String()
	want := "q.cql:3:6: error: bad\n  3 |  名前 \ufffdxy z\n    |        ^~\n    hint: mend <it>\n"
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestLongLinesAreCutAroundTheCaret(t *testing.T) {
	lines := strings.Split(report(strings.Repeat("a", 5000)+"X"+strings.Repeat("b", 5000), diag.Span{Start: 5000, End: 5001}).String(), "\n")
	shown, caret := []rune(lines[1]), strings.IndexByte(lines[2], '^')
	if len(shown) > 130 || shown[caret] != 'X' || strings.Count(lines[1], "…") != 2 || !strings.HasPrefix(lines[0], "q.cql:1:5001:") {
		t.Errorf("got\n%s", strings.Join(lines, "\n"))
	}
}

func TestColorIsOptional(t *testing.T) {
	for _, color := range []bool{false, true} {
		var out strings.Builder
		if err := report("x", diag.Span{End: 1}).WriteText(&out, color); err != nil || strings.Contains(out.String(), "\x1b[") != color {
			t.Errorf("with color %t got %q, %v", color, out.String(), err)
		}
	}
}

func TestJSON(t *testing.T) {
	for want, list := range map[string]diag.List{
		"[]": nil,
		`[{"file":"q.cql","line":1,"column":1,"severity":"error","message":"bad","hint":"mend<it>"}]`: report("x", diag.Span{}),
	} {
		var out strings.Builder
		if err := list.WriteJSON(&out); err != nil || strings.Join(strings.Fields(out.String()), "") != want {
			t.Errorf("got %s, %v, want %s", out.String(), err, want)
		}
	}
}

func TestWarningsNeverCrowdOutAnError(t *testing.T) {
	r := diag.NewReporter(diag.NewSource("q.cql", strings.Repeat("x", 200)))
	for i := range 150 {
		r.Warnf(diag.Span{Start: i}, "odd")
	}
	r.Errorf(diag.Span{Start: 199}, "bad")
	if list := r.List(); len(list) != 100 || list[98].Message != "bad" {
		t.Errorf("got\n%s", list)
	}
}

func TestNearest(t *testing.T) {
	known := []string{"prices", "Price", "id", "x"}
	for word, want := range map[string][]string{"PRIZE": {"Price", "prices"}, "di": {"id"}, "y": nil, "volume": nil} {
		if got := diag.Nearest(word, known); !slices.Equal(got, want) {
			t.Errorf("%s is near %v, want %v", word, got, want)
		}
	}
}
