package shell

import "strings"

// closers gives the marks that end what a quote starts.
var closers = map[rune]string{
	'\'': "'", '"': `"`, '`': "`", '‘': "‘’", '’': "‘’", '“': "“”", '”': "“”",
}

// splitter cuts lines at the semicolons that are outside strings and comments.
type splitter struct {
	text strings.Builder
	// closer is not empty inside a string or a quoted name.
	closer    string
	inComment bool
	hasCode   bool
}

// add takes a line, and returns the pieces that it completes.
func (s *splitter) add(line string) (complete []string) {
	runes := []rune(line + "\n")
	for len(runes) > 0 {
		length, ends := s.next(runes)
		s.text.WriteString(string(runes[:length]))
		runes = runes[length:]
		if ends {
			complete = append(complete, s.flush())
		}
	}
	return complete
}

// next measures the token at the start of the rest of a line, which ends in a line break.
func (s *splitter) next(rest []rune) (length int, endsStatement bool) {
	r, pair := rest[0], string(rest[:min(2, len(rest))])
	switch {
	case s.inComment && pair == "*/", s.closer == "" && !s.inComment && pair == "/*":
		s.inComment = !s.inComment
		return 2, false
	case s.inComment:
	case s.closer != "" && s.closer != "`" && r == '\\':
		return 2, false
	case s.closer != "":
		if strings.ContainsRune(s.closer, r) {
			s.closer = ""
		}
	case pair == "--":
		return len(rest), false
	default:
		s.closer = closers[r]
		s.hasCode = s.hasCode || strings.TrimSpace(string(r)) != ""
		return 1, r == ';'
	}
	return 1, false
}

// flush returns what has been gathered, complete or not, and starts anew.
func (s *splitter) flush() string {
	text := s.text.String()
	*s = splitter{}
	return text
}

func (s *splitter) inStatement() bool { return s.hasCode || s.inComment }
