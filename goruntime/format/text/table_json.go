package text

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/value"
)

const (
	arrayOfRows  = "the record is a JSON array, which is not supported; send each object by itself"
	secondObject = "a second JSON object follows the first; give each its own line or message"
	keyIsMissing = "a key is missing, and 'json.fail-on-missing-field' is set"
)

func newTableJSON(s format.Settings) *format.Format {
	rules := jsonRules(s)
	return jsonFormat("json", s, func(t *tableTarget) recordParser { return newJSONParser(t, rules) })
}

func jsonRules(s format.Settings) *cellRules {
	return &cellRules{
		isLenient: s.IsTrue("ignore-parse-errors"), isISO: s["timestamp-format.standard"] == "iso-8601", needsAllKeys: s.IsTrue("fail-on-missing-field"),
	}
}

func jsonFormat(name string, s format.Settings, newParser func(*tableTarget) recordParser) *format.Format {
	syntax := &tableSyntax{settings: s, newParser: newParser}
	return syntax.format(name, ".json", func(shape *format.Shape, options format.WriteOptions) format.Encoder {
		return newJSONWriter(shape, options, s)
	})
}

// jsonParser fills a row in one pass. A key must be spelt as its column is.
type jsonParser struct {
	*tableTarget
	packer
	byName map[string]int
	// keys are the names of the fields as they are usually written, with a colon.
	keys []string
	// metadataKeys has those of the fields that a record holds only if its place does not know them.
	metadataKeys []string
	given        []bool
	// whole reads a record's object, as the method object does.
	whole func(j jsonCursor, open int, row unsafe.Pointer, time *format.Time) (end int, problem string)
}

func newJSONParser(t *tableTarget, rules *cellRules) *jsonParser {
	p := &jsonParser{
		tableTarget: t, packer: packer{rules: rules, table: t}, byName: map[string]int{},
		metadataKeys: make([]string, len(t.Fields)), given: make([]bool, len(t.Fields)),
	}
	t.had, p.whole = make([]bool, len(t.Fields)), p.object
	for i := range t.Fields {
		if i < t.Attributes || t.timeAttribute == nil {
			p.byName[t.Fields[i].Name], p.keys = i, append(p.keys, format.TextObject(t.Fields[i].Name)+":")
		}
	}
	for _, f := range t.described {
		p.metadataKeys[p.byName[f.Name]], t.had[p.byName[f.Name]] = f.key, true
	}
	return p
}

func (*jsonParser) wholeRecords(text string) int      { return wholeLines(text) }
func (*jsonParser) recordEnd(text string, at int) int { return lineEnd(text, at) }

func (p *jsonParser) fill(record string, row unsafe.Pointer, time *format.Time) string {
	j := cursorOf(record)
	open := j.space(0)
	switch {
	case open == len(record):
		return noRow
	case record[open] == '[' && json.Valid(bytesOf(record)):
		return arrayOfRows
	case record[open] != '{':
		return p.rules.unreadable(notAnObject)
	}
	p.depth = 0
	end, problem := p.whole(j, open, row, time)
	if end < 0 {
		if record = withoutOddities(record); record == "" {
			return p.rules.unreadable(invalidJSON)
		}
		p.depth = anyDepth
		end, problem = p.whole(cursorOf(record), 0, row, time)
	}
	switch {
	case end < 0:
		return p.rules.unreadable(invalidJSON)
	case end < len(record) && strings.Contains(record[end:], "{"):
		return secondObject
	case problem != "":
		return problem
	}
	return p.checkAbsent(row)
}

var jsonString = regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"`)

// withoutOddities respells an object that the cursor cannot follow, such as one with a tab in a string, and keeps
// what follows it. It returns "" for one that is not valid.
func withoutOddities(record string) string {
	record = jsonString.ReplaceAllStringFunc(record, func(literal string) string {
		var escaped []byte
		for i := range len(literal) {
			if c := literal[i]; c < ' ' {
				escaped = fmt.Appendf(escaped, `\u%04x`, c)
			} else {
				escaped = append(escaped, c)
			}
		}
		return format.View(escaped)
	})
	var first json.RawMessage
	values := json.NewDecoder(strings.NewReader(record))
	if values.Decode(&first) != nil || hasBrokenKey(format.View(first)) {
		return ""
	}
	compact, _ := format.ParseObject(format.View(first))
	return padded(compact.V + record[values.InputOffset():])
}

// object returns the index after the record's object, or -1, and the first problem of a value.
func (p *jsonParser) object(j jsonCursor, open int, row unsafe.Pointer, time *format.Time) (end int, first string) {
	clear(p.given)
	at, more := j.first(open, '}')
	for index := 0; more; index++ {
		if at = j.space(at + 1); index < len(p.keys) && j.has(at, p.keys[index]) {
			at += len(p.keys[index])
		} else if name, after := j.name(at); after < 0 {
			return -1, ""
		} else if own, isField := p.byName[name]; isField {
			index, at = own, after
		} else {
			index--
			at, more = j.next(j.value(j.space(after), p.depth), '}')
			continue
		}
		var problem string
		if at, problem = p.member(index, j, j.space(at), row, time); problem != "" && first == "" {
			first = p.excused(&p.Fields[index], problem)
		}
		at, more = j.next(at, '}')
	}
	return at, first
}

func (p *jsonParser) isFromPlace(index int) bool {
	if p.metadataKeys[index] == "" {
		return false
	}
	_, isKnown := p.metadataOf(p.metadataKeys[index])
	return isKnown
}

func (p *jsonParser) member(index int, j jsonCursor, at int, row unsafe.Pointer, time *format.Time) (end int, problem string) {
	f, first := &p.Fields[index], byteAt(j.base, at)
	if p.given[index] && f.Kind != format.KindTime {
		f.Clear(row)
	}
	p.given[index], p.had[index] = true, true
	var c format.Cell
	switch {
	case f.Unused || p.isFromPlace(index):
		return j.value(at, p.depth), ""
	case f.IsNested():
		item, end := p.pack(f, j, at)
		if end < 0 || p.problem != "" {
			return end, p.problem
		}
		return end, f.SetPacked(item, row)
	case first == '"':
		c.Text, end = j.text(at)
		c.Quoted = true
	default:
		if end = j.value(at, p.depth); end >= 0 && first != 'n' {
			c.Text = textAt(j.base, at, end)
		}
	}
	switch {
	case end < 0:
		return end, ""
	case f.Kind == format.KindTime:
		return end, f.Set(c, false, row, time)
	case first == 'n':
		return end, setNull(f, row)
	case first == '{' || first == '[':
		c.Text = asTree(c.Text)
	}
	return end, p.rules.set(f, c, row)
}

func (p *jsonParser) checkAbsent(row unsafe.Pointer) string {
	for i, isGiven := range p.given[:p.Attributes] {
		if isGiven {
			continue
		}
		if problem := p.lack(i, row); problem != "" {
			return problem
		}
	}
	return ""
}

// lack returns why a record must have an attribute's key, if so.
func (p *jsonParser) lack(index int, row unsafe.Pointer) string {
	switch f := &p.Fields[index]; {
	case f.Nullable && !p.rules.needsAllKeys || f.Unused || p.unchecked[f] || p.isFromPlace(index):
	case p.rules.needsAllKeys && p.metadataKeys[index] == "":
		return f.Problem(keyIsMissing)
	case !f.Nullable:
		return setNull(f, row)
	}
	return ""
}

// asTree respells a JSON value that the cursor has followed, as Flink does for a STRING: with no spaces, and
// with each number that is not whole as a DOUBLE.
func asTree(text string) string {
	j, tree := cursorOf(text), make([]byte, 0, len(text))
	for at := 0; at < len(text); {
		switch c := text[at]; {
		case c == '"':
			var content string
			content, at = j.text(at)
			tree = appendJavaJSON(tree, content, false)
		case c == '-' || c-'0' <= 9:
			end := j.number(at)
			tree, at = appendTreeNumber(tree, text[at:end]), end
		default:
			if at++; c > ' ' {
				tree = append(tree, c)
			}
		}
	}
	return format.View(tree)
}

func appendTreeNumber(dst []byte, number string) []byte {
	if number == "-0" {
		return append(dst, '0')
	}
	if !strings.ContainsAny(number, ".eE") {
		return append(dst, number...)
	}
	switch x, _ := strconv.ParseFloat(number, 64); { // What is out of range is infinite.
	case math.IsInf(x, 1):
		return append(dst, `"Infinity"`...)
	case math.IsInf(x, -1):
		return append(dst, `"-Infinity"`...)
	default:
		return value.AppendPointed(dst, x)
	}
}
