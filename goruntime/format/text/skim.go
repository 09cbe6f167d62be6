package text

import (
	"math/bits"
	"regexp"
	"strings"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

// A reader that skims wants to know only whether times rise. Where all times of a chunk are spelt alike,
// their bytes tell that, and the chunk's first and last records stand for all.

// sortable matches a time whose digits, up to the end of the first group, sort as the time does.
var sortable = regexp.MustCompile(`^"?(\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d{1,6})?|\d{1,16})(?:Z|[+-]\d\d:\d\d)?["\t\r\n,;|}]`)

const tensOfSeconds = len("2026-01-26T15:57:")

// ascent follows times that differ from the first only in their digits.
type ascent struct {
	words []ascentWord
}

// ascentWord is eight bytes of a time, of which some are digits and some fixed.
type ascentWord struct {
	// template has the fixed bytes, and a zero for each digit.
	template, digits, fixed uint64
	// excess carries a digit that is too great into its byte's high bit.
	excess uint64
	// last has the values of the latest time's digits.
	last uint64
}

// sortsAsSpelt is false where a pattern may put the day first, or a zone's clocks may change.
func sortsAsSpelt(f *format.Field) bool {
	return f.Spelling == nil || f.Spelling.Layout == "" && f.Spelling.Zone == ""
}

// begin reports whether a text starts with a time that can be followed. The separator follows a value.
func (a *ascent) begin(text string, separator byte) bool {
	match := sortable.FindStringSubmatchIndex(text[:min(len(text), padding)])
	if match == nil || text[match[1]-1] == ',' && (separator != ',' || text[0] == '"') {
		return false // Such a comma starts a fraction.
	}
	a.words = append(a.words[:0], make([]ascentWord, (match[1]+7)/8)...)
	for i := range match[1] {
		w, shift := &a.words[i/8], 8*(i%8)
		if i < match[3] && text[i]-'0' <= 9 {
			most := uint64(9)
			if i-match[2] == tensOfSeconds {
				most = 5 // A leap second runs over into the next, and so does not sort.
			}
			w.template, w.digits, w.excess = w.template|'0'<<shift, w.digits|0xff<<shift, w.excess|(0x7f-most)<<shift
		} else {
			w.template, w.fixed = w.template|uint64(text[i])<<shift, w.fixed|0xff<<shift
		}
	}
	return true
}

// rises reports whether the time at an index of a chunk is spelt like the first, and is not before the latest.
func (a *ascent) rises(base unsafe.Pointer, at int) bool {
	hasRisen := false
	for i := range a.words {
		w := &a.words[i]
		difference := wordAt(base, at+8*i) ^ w.template
		values := difference & w.digits
		ordered := bits.ReverseBytes64(values)
		if difference&w.fixed != 0 || (values+w.excess|values)&highBits != 0 || ordered < w.last && !hasRisen {
			return false
		}
		hasRisen, w.last = hasRisen || ordered > w.last, ordered
	}
	return true
}

// skimmedField returns the index of the one field that a reader skims for, or -1. Whether JSON has the replay
// field at all depends on which of its records is the first sound one, so that is never skimmed for.
func skimmedField(t *format.Target, options format.Options, isJSON bool) int {
	found := -1
	for i, f := range t.Fields {
		if !f.Unused && found >= 0 {
			return -1
		} else if !f.Unused {
			found = i
		}
	}
	if !options.Skims || isJSON && options.TimeField == format.ReplayField {
		return -1
	}
	return found
}

// abridge decodes only the first and the last line of a chunk whose times are in order, if the run skims for those.
func (r *run) abridge(decode func(*batch, chunk), skimmed int) func(*batch, chunk) {
	if r == nil || len(r.columns) != 1 || r.columns[0].index != skimmed || !sortsAsSpelt(r.columns[0].Field) {
		return decode
	}
	var times ascent
	return func(b *batch, c chunk) {
		if lines := strings.TrimRight(c.text, "\r\n"); wholeLines(lines) > 0 && r.rises(c.text, &times) {
			decode(b, chunk{text: lines[:lineEnd(lines, 0)]})
			if decode(b, chunk{text: lines[wholeLines(lines):]}); b.Len() == 2 {
				return
			}
			b.Times, b.Malformed, b.Spans = b.Times[:0], nil, b.Spans[:0]
		}
		decode(b, c)
	}
}

// rises looks at the cells of the one column that a run skims for.
func (r *run) rises(text string, a *ascent) bool {
	var spans [maxRun]format.Span
	position, separator := r.columns[0].position, r.separator
	if separator == ' ' {
		separator = ','
	}
	for at := 0; at < len(text); {
		n := r.find(text, at, 0, spans[:r.longest()])
		if n == 0 || at == 0 && !a.begin(text[r.stops[position]+1:], separator) {
			return false
		}
		for i := range n {
			if stops := r.stops[i*r.perRecord+position:]; stops[1] <= absentEnd || !a.rises(baseOf(text), int(stops[0])+1) {
				return false
			}
		}
		at = nextLine(text, int(spans[n-1].End))
	}
	return true
}
