package text

import (
	"encoding/json"
	"regexp"
	"strings"
	"sync"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

const (
	notAnObject = "the record is not a JSON object"
	invalidJSON = "the record is not valid JSON"
	// maxKnownKeys and maxKnownKeyLength bound the memory spent on keys that never repeat.
	maxKnownKeys      = 4096
	maxKnownKeyLength = 256
)

// key is a key of an object, with the fields that it stands for.
type key struct {
	name    string
	matches []format.Match
	// branches is set if a path leads through the value.
	branches bool
	// packs is the nested field that alone reads the value, or nil.
	packs *format.Field
}

// slot is the best value that an object has had for a field.
type slot struct {
	format.Cell
	rank         format.Rank
	nested, tied bool
	// isPacked is set if the text is a nested value that has been packed.
	isPacked bool
}

// jsonDecoder decodes JSON objects.
type jsonDecoder struct {
	objectReader
	seen *seenFields
	// fast is nil if every record takes the general path.
	fast *run
}

// objectReader finds the values of fields in one object after another.
type objectReader struct {
	*format.Target
	noFastPath bool
	// skimmed is the index of the one field that is skimmed for, or -1.
	skimmed int
	slots   []slot
	known   map[string]*key
	// recent are the keys of the last object, which the next one most likely repeats.
	recent []*key
	// had marks the fields that some object had. It is nil until there was an object.
	had []bool
	// path is room to spell the key of a nested value.
	path   []byte
	packer packer
}

func newJSONDecoder(t *format.Target, rowSize uintptr, seen *seenFields, options format.Options) *jsonDecoder {
	d := &jsonDecoder{seen: seen, objectReader: objectReader{
		Target: t, noFastPath: options.NoFastPath, skimmed: skimmedField(t, options, true), slots: make([]slot, len(t.Fields)), known: map[string]*key{},
	}}
	if !options.NoFastPath {
		d.fast = d.newRun(rowSize)
	}
	return d
}

func (d *jsonDecoder) decodeLines(b *batch, c chunk) {
	d.fast.decode(b, c.text, d.decodeLine)
	d.seen.add(d.had)
}

// decodeLine returns the end of the record at text[start:], which may be spread over more lines.
func (d *jsonDecoder) decodeLine(b *batch, text string, start int) int {
	end, breaks := lineEnd(text, start), int64(0)
	if !isBetweenObjects(text, end) {
		end, _ = objectEnd(text, start)
		breaks = countLines(text[start:end])
	}
	if end-start > maxRecord || !isBlank(text[start:end], ' ') {
		d.decode(b, text[start:end], format.Span{Start: int32(start), End: int32(end), Line: b.lines})
	}
	b.lines += breaks
	return end
}

func (d *jsonDecoder) decodeSpans(b *batch, c chunk) {
	for _, s := range c.spans {
		d.decode(b, c.text[s.Start:s.End], s)
	}
	d.seen.add(d.had)
}

// decode adds a record, which must lie in a chunk's text.
func (d *jsonDecoder) decode(b *batch, record string, s format.Span) {
	if !b.takes(s.Line, record) {
		return
	}
	var time format.Time
	if problem := d.fill(record, b.Room(1), &time); problem != "" {
		b.Reject(s.Line, record, problem)
		return
	}
	b.Keep(s)
	if d.WantsTime() {
		b.Times = append(b.Times, time)
	}
}

func (r *objectReader) fill(record string, row unsafe.Pointer, time *format.Time) string {
	if r.noFastPath || !r.readQuickly(record) {
		if problem := r.read(record); problem != "" {
			return problem
		}
	}
	had, problem := r.hadFields(), ""
	for i := range r.slots {
		s := &r.slots[i]
		had[i] = had[i] || s.rank != format.NoMatch
		if problem == "" && (r.skimmed < 0 || !r.Fields[i].Unused) {
			problem = s.fill(&r.Fields[i], row, time)
		}
	}
	if problem == "" && r.Whole != nil {
		return r.SetWhole(record, row)
	}
	return problem
}

// hadFields is called once there has been an object.
func (r *objectReader) hadFields() []bool {
	if r.had == nil {
		r.had = make([]bool, len(r.Fields))
	}
	return r.had
}

func (s *slot) fill(f *format.Field, row unsafe.Pointer, time *format.Time) string {
	switch {
	case s.tied:
		return f.Name + ": the record has two keys for it"
	case f.Kind == format.KindObject:
		return f.SetObject(s.Cell, s.Quoted, row)
	case f.IsNested():
		return s.fillNested(f, row)
	case s.nested:
		return f.Name + ": a JSON object or array is not a single value"
	case s.rank == format.NoMatch && f.Kind == format.KindTime:
		return ""
	}
	return f.Set(s.Cell, false, row, time)
}

// read is the general path, which leaves the syntax to the standard library.
func (r *objectReader) read(record string) string {
	if !strings.HasPrefix(strings.TrimLeft(record, jsonSpaces), "{") {
		return notAnObject
	}
	clear(r.slots)
	if record = withNulls(record); !json.Valid([]byte(record)) || hasBrokenKey(record) || !r.descend(nil, record) {
		return invalidJSON
	}
	return ""
}

// nonNumbers are what some programs write for a number that is not finite.
var nonNumbers = []string{"NaN", "Infinity", "-Infinity", "+Infinity", "-INF", "+INF"}

var stringOrNonNumber = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|` + strings.ReplaceAll(strings.Join(nonNumbers, "|"), "+", `\+`))

// withNulls puts null in the place of each of the nonNumbers.
func withNulls(record string) string {
	if !strings.ContainsAny(record, "NI") {
		return record
	}
	return stringOrNonNumber.ReplaceAllStringFunc(record, func(found string) string {
		if found[0] == '"' {
			return found
		}
		return "null"
	})
}

var stringOrKey = regexp.MustCompile(`"(?:[^"\\]|\\.)*"\s*:?`)

// hasBrokenKey finds the escape of half a character in a key, which Java's parser refuses.
func hasBrokenKey(record string) bool {
	j := cursorOf(padded(record))
	for _, found := range stringOrKey.FindAllStringIndex(record, -1) {
		if j.textEnd(found[0]) < 0 && record[found[1]-1] == ':' {
			return true
		}
	}
	return false
}

func (r *objectReader) lookUp(name string) *key {
	k := r.known[name]
	if k == nil {
		k = &key{name: strings.Clone(name), matches: r.Matches(name), branches: r.BranchesAt(name)}
		if len(k.matches) == 1 && !k.branches && r.Fields[k.matches[0].Field].IsNested() {
			k.packs = &r.Fields[k.matches[0].Field]
		}
		if len(r.known) < maxKnownKeys && len(name) <= maxKnownKeyLength {
			r.known[k.name] = k
		}
	}
	return k
}

func (r *objectReader) offer(k *key, value slot) {
	for _, m := range k.matches {
		if s := &r.slots[m.Field]; m.Rank >= s.rank {
			value.tied, value.rank = m.Rank == s.rank, m.Rank
			*s = value
		}
	}
}

// seenFields gathers from all workers which fields some object had.
type seenFields struct {
	mutex sync.Mutex
	had   []bool
}

func (s *seenFields) add(had []bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.had == nil {
		s.had = append(s.had, had...)
	}
	for i := range had {
		s.had[i] = s.had[i] || had[i]
	}
}

func (s *seenFields) unseen(t *format.Target) []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var names []string
	for i, had := range s.had {
		if !had && i < t.Attributes {
			names = append(names, t.Fields[i].Name)
		}
	}
	return names
}
