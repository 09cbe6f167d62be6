package shell

import (
	"strings"
	"testing"
)

// In each script, ¶ follows the semicolons that end a statement, and … ends one that is unfinished.
func TestStatementsEndAtSemicolonsOutsideStringsAndComments(t *testing.T) {
	for _, marked := range []string{
		"é;¶ b;¶ -- no; end\n",
		"a 'x;\n;\\';''\n';¶\n",
		"a “x;\n”;¶ `b\\`;¶\n",
		"a 'x\\\n';¶\n",
		"/* ; *\n/ ; */\n",
		"/*\n/;\n…",
		"a;¶ ';\n…",
		"a\n-- ;\n…",
	} {
		var s splitter
		var got strings.Builder
		for line := range strings.Lines(strings.NewReplacer("¶", "", "…", "").Replace(marked)) {
			for _, piece := range s.add(strings.TrimSuffix(line, "\n")) {
				got.WriteString(piece + "¶")
			}
		}
		if got.WriteString(s.text.String()); s.InStatement() {
			got.WriteString("…")
		}
		if got.String() != marked {
			t.Errorf("got %q, want %q", got.String(), marked)
		}
	}
}
