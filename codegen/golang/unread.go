package golang

import (
	"bytes"
	"go/scanner"
	"go/token"
	"slices"
)

// word is a token of Go source.
type word struct {
	offset int
	kind   token.Token
	text   string
}

// blankUnread gives the blank name to local variables that nothing reads, such as a row that is only
// counted. Go refuses those, and only the finished code shows them, since expressions may fold to
// constants. Their values are still computed, as that may overflow.
func blankUnread(source []byte) []byte {
	var blanked bytes.Buffer
	copied := 0
	for _, declaration := range declarationsOf(source) {
		for _, at := range unreadIn(declaration) {
			name, next := declaration[at], declaration[at+1]
			blanked.Write(source[copied:name.offset])
			blanked.WriteString("_ ")
			if copied = next.offset; next.kind == token.DEFINE {
				copied += len(":")
			}
		}
	}
	blanked.Write(source[copied:])
	return blanked.Bytes()
}

// declarationsOf cuts formatted source at each keyword that starts a line.
func declarationsOf(source []byte) [][]word {
	var words scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(source))
	words.Init(file, source, nil, 0)
	declarations := [][]word{nil}
	for position, kind, text := words.Scan(); kind != token.EOF; position, kind, text = words.Scan() {
		offset := file.Offset(position)
		if kind.IsKeyword() && source[offset-1] == '\n' {
			declarations = append(declarations, nil)
		}
		last := &declarations[len(declarations)-1]
		*last = append(*last, word{offset, kind, text})
	}
	return declarations
}

// unreadIn finds the names that a function's statements declare alone, and that stand nowhere else in it.
func unreadIn(words []word) (places []int) {
	if len(words) == 0 || words[0].kind != token.FUNC {
		return nil
	}
	mentions := map[string]int{}
	for i, w := range words {
		if w.kind != token.IDENT || words[i-1].kind == token.PERIOD {
			continue
		}
		mentions[w.text]++
		before := words[i-1].kind
		startsStatement := before == token.SEMICOLON || before == token.LBRACE
		if before == token.VAR || startsStatement && words[i+1].kind == token.DEFINE {
			places = append(places, i)
		}
	}
	return slices.DeleteFunc(places, func(at int) bool { return mentions[words[at].text] > 1 })
}
