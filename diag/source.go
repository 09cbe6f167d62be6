package diag

import (
	"slices"
	"strings"
)

// Span is a range of a Source, in code points. End is not part of it.
type Span struct{ Start, End int }

// Place returns s, so that whatever embeds a Span can be asked where it is.
func (s Span) Place() Span { return s }

// To returns the span from the start of s to the end of last.
func (s Span) To(last Span) Span { return Span{s.Start, last.End} }

// Source is the text of a program.
type Source struct {
	name       string
	text       []rune
	lineStarts []int
}

// NewSource indexes the lines of text, which may end in any of the three ways.
func NewSource(name, text string) *Source {
	s := &Source{name: name, text: []rune(text), lineStarts: []int{0}}
	for i, r := range s.text {
		if r == '\n' || r == '\r' && (i+1 == len(s.text) || s.text[i+1] != '\n') {
			s.lineStarts = append(s.lineStarts, i+1)
		}
	}
	return s
}

// Text returns the whole program.
func (s *Source) Text() string { return string(s.text) }

// Line returns the number, from 1, of the line that holds a code point.
func (s *Source) Line(offset int) int {
	line, _ := slices.BinarySearch(s.lineStarts, offset+1)
	return line
}

// LineEnd returns where the line that holds a code point ends, short of its line break.
func (s *Source) LineEnd(offset int) int {
	line, end := s.Line(offset), len(s.text)
	if line < len(s.lineStarts) {
		end = s.lineStarts[line]
	}
	for end > s.lineStarts[line-1] && (s.text[end-1] == '\n' || s.text[end-1] == '\r') {
		end--
	}
	return end
}

// Summary returns the text of span on one line, cut after limit code points.
func (s *Source) Summary(span Span, limit int) string {
	// Reading a bounded part keeps the cost of summaries independent of the size of a clause.
	end := min(span.End, span.Start+16*limit)
	text := []rune(strings.Join(strings.Fields(printable(string(s.text[span.Start:end]))), " "))
	if len(text) <= limit && end == span.End {
		return string(text)
	}
	return strings.TrimSpace(string(text[:min(len(text), limit)])) + "..."
}
