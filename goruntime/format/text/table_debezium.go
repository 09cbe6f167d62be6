package text

import (
	"math"
	"strings"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

const (
	timeAsNumber   = "; Debezium counts days, milliseconds or microseconds there: declare the column as BIGINT, and convert it in a computed column"
	timeWithZone   = "; declare a time that has a zone as TIMESTAMP_LTZ"
	decimalAsBytes = "; if that is Debezium's binary DECIMAL, set its decimal.handling.mode to string"
)

func newDebezium(s format.Settings) *format.Format {
	rules := jsonRules(s)
	rules.isDebezium = true
	f := jsonFormat("debezium-json", s, func(t *tableTarget) recordParser { return newChangeParser(t, rules, s) })
	f.NewEncoder = func(shape *format.Shape, options format.WriteOptions) format.Encoder {
		// The columns after before, after and op are for a message's key and metadata.
		return newJSONWriter(shape.With(shape.Fields[:3]), options, s)
	}
	return f
}

// changeParser reads an envelope, whether or not it lies in a payload beside its schema. Of the settings,
// envelope.COLUMN has the path of a column's metadata in a record.
type changeParser struct {
	*jsonParser
	// inEnvelope has the columns that take metadata from a path, and readsSource is set if one lies within source.
	inEnvelope  map[string][]int
	readsSource bool
	changes     *format.Changes

	// The rest is of the record in hand.
	hasImage    [2]bool
	isTombstone bool
	first       string
}

func newChangeParser(t *tableTarget, rules *cellRules, s format.Settings) *changeParser {
	p := &changeParser{jsonParser: newJSONParser(t, rules), inEnvelope: map[string][]int{}}
	p.whole = p.envelope
	for i, f := range t.Fields[:t.Attributes] {
		path := s["envelope."+f.Name]
		if t.had[i] = true; path != "" {
			delete(p.byName, f.Name)
			p.inEnvelope[path], p.readsSource = append(p.inEnvelope[path], i), p.readsSource || strings.HasPrefix(path, "source.")
		}
	}
	p.changes = format.NewChanges(t.Fields, s, "json", func(part *format.Field) { t.markUnchecked(part, nil, true) })
	return p
}

func (*changeParser) newRun() *run { return nil }

func (p *changeParser) fill(record string, row unsafe.Pointer, time *format.Time) string {
	if trimControls(record) == "null" {
		return noRow
	}
	return p.jsonParser.fill(record, row, time)
}

func (p *changeParser) envelope(j jsonCursor, open int, row unsafe.Pointer, time *format.Time) (end int, problem string) {
	clear(p.given)
	p.hasImage, p.isTombstone, p.first = [2]bool{}, false, ""
	if end = p.members(j, open, row, time, true); end < 0 {
		return end, ""
	}
	return end, p.judge(row)
}

// eachMember returns the index after an object, or -1, as read does for a value.
func (j jsonCursor) eachMember(open int, read func(name string, at int) (end int)) int {
	at, more := j.first(open, '}')
	for more {
		name, after := j.name(at + 1)
		if after < 0 {
			return -1
		}
		at, more = j.next(read(name, j.space(after)), '}')
	}
	return at
}

func (p *changeParser) members(j jsonCursor, open int, row unsafe.Pointer, time *format.Time, isOutermost bool) int {
	return j.eachMember(open, func(name string, at int) int {
		first := byteAt(j.base, at)
		if name == "payload" && isOutermost {
			if p.isTombstone = first == 'n'; first == '{' {
				return p.members(j, at, row, time, false)
			}
		}
		p.describe(name, j, at, row)
		index, isField := p.byName[name]
		switch {
		case name == "source" && first == '{' && p.readsSource:
			return j.eachMember(at, func(name string, at int) int {
				p.describe("source."+name, j, at, row)
				return j.value(at, p.depth)
			})
		case !isField:
			return j.value(at, p.depth)
		case index < format.OpColumn:
			p.hasImage[index] = first == '{'
		}
		end, problem := p.member(index, j, at, row, time)
		p.note(index, problem)
		return end
	})
}

func (p *changeParser) note(index int, problem string) {
	if p.first == "" {
		p.first = p.excused(&p.Fields[index], problem)
	}
}

// describe fills the columns whose metadata is the value at an index. Its times count milliseconds.
func (p *changeParser) describe(path string, j jsonCursor, at int, row unsafe.Pointer) {
	for _, index := range p.inEnvelope[path] {
		f := &p.Fields[index]
		if f.Kind != format.KindTimestamp || f.Unused || byteAt(j.base, at) == 'n' {
			_, problem := p.member(index, j, at, row, nil)
			p.note(index, problem)
		} else if millis, end := j.smallInteger(at); end > 0 && millis < math.MaxInt64/f.PerMilli() {
			format.Store(f, row, millis*f.PerMilli())
			p.given[index] = true
		} else if !p.rules.isLenient {
			p.note(index, f.Problem(path+" is not a count of milliseconds"))
		}
	}
}

// judge says why a record is no change that can be used, or returns "".
func (p *changeParser) judge(row unsafe.Pointer) string {
	if p.isTombstone && p.Fields[format.OpColumn].IsNull(row) {
		return noRow
	}
	problem := p.changes.CheckOp(row)
	if problem == "" && p.first != "" {
		return p.first
	} else if problem == "" {
		problem = p.changes.CheckImages(row, p.hasImage, func(part *format.Field) bool { return p.unchecked[part] })
	}
	if problem == "" {
		return ""
	}
	return p.rules.unreadable(problem)
}
