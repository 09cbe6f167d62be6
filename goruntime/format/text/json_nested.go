package text

import (
	"slices"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/value"
)

const (
	// Packed values share blocks that double between these sizes. One that has less than blockSlack left is full.
	leastPackedBlock, mostPackedBlock = 4 << 10, 512 << 10
	blockSlack                        = 1 << 10
	// anyDepth lets a cursor follow all that is valid JSON.
	anyDepth = -10_000
)

// packer turns the JSON of nested values into packed ones, in one pass.
type packer struct {
	jsonCursor
	// block ends with the value that is being packed. What precedes that is never changed.
	block []byte
	// problem is the first reason why a part does not fit.
	problem string
	depth   int
	scratch format.Scratch
	// These two are nil unless the JSON is that of a table's format.
	rules *cellRules
	table *tableTarget
}

// setCell is [format.Field.Set] for a field that may be nested.
func setCell(f *format.Field, c format.Cell, decimalComma bool, row unsafe.Pointer, time *format.Time) string {
	if !f.IsNested() {
		return f.Set(c, decimalComma, row, time)
	}
	if c.IsNullWord() {
		return f.SetPacked(value.NullItem, row)
	}
	item, problem := packText(f, c.Text)
	if problem != "" {
		return problem
	}
	return f.SetPacked(item, row)
}

func (s *slot) fillNested(f *format.Field, row unsafe.Pointer) string {
	switch {
	case s.isPacked:
		return f.SetPacked(s.Text, row)
	case s.Quoted:
		return wrongShape(f)
	default:
		return setCell(f, s.Cell, false, row, nil)
	}
}

func wrongShape(f *format.Field) string {
	if f.Kind == format.KindArray {
		return f.Problem("the value is not a JSON array")
	}
	return f.Problem("the value is not a JSON object")
}

// packText is the general path. It leaves the syntax to the standard library, and packs JSON that has nothing unusual left.
func packText(f *format.Field, text string) (item, problem string) {
	compact, isJSON := format.ParseObject(withNulls(text))
	if !isJSON {
		return "", f.Problem(format.Shown(text, format.ShownLength) + " is not valid JSON")
	}
	if !compact.Valid {
		return value.NullItem, ""
	}
	p := packer{jsonCursor: cursorOf(padded(compact.V)), depth: anyDepth}
	p.part(f, 0)
	return format.View(p.block), p.problem
}

// pack is the fast path for the value at an index. The item is empty if it does not fit, and the end is -1 if the
// cursor cannot follow it.
func (p *packer) pack(f *format.Field, j jsonCursor, at int) (item string, end int) {
	p.makeRoom(blockSlack)
	start := len(p.block)
	p.jsonCursor, p.problem = j, ""
	if end = p.part(f, at); end < 0 || p.problem != "" {
		p.block = p.block[:start]
	}
	return format.View(p.block[start:]), end
}

// makeRoom is for the start of a value.
func (p *packer) makeRoom(bytes int) {
	if cap(p.block)-len(p.block) < bytes {
		p.block = make([]byte, 0, max(min(2*cap(p.block), mostPackedBlock), leastPackedBlock, bytes))
	}
}

// part appends one item, and returns the index after its JSON, or -1.
func (p *packer) part(f *format.Field, at int) int {
	first := byteAt(p.base, at)
	switch {
	case first == 'n':
		p.block = append(p.block, value.NullTag)
		return p.word(at, "null")
	case !f.IsNested():
		return p.single(f, first, at)
	case first == '{' && f.Kind == format.KindRow:
		return p.row(f, at)
	case first == '[' && f.Kind == format.KindArray:
		return p.array(f, at)
	case first == '{' && f.Kind != format.KindArray:
		return p.entries(f, at)
	}
	if p.rules != nil && (p.rules.isLenient || f.Unused || p.table.unchecked[f]) {
		p.block = append(p.block, value.NullTag)
	} else {
		p.misfit(wrongShape(f))
	}
	return p.value(at, p.depth)
}

// misfit stands in for an item.
func (p *packer) misfit(problem string) {
	if p.block = append(p.block, value.NullTag); p.problem == "" {
		p.problem = problem
	}
}

func (p *packer) single(f *format.Field, first byte, at int) (end int) {
	var c format.Cell
	if first == '"' {
		c.Text, end = p.text(at)
		c.Quoted = true
	} else if n, end := p.smallInteger(at); end > 0 && (f.Kind == format.KindBigInt || f.Kind == format.KindInteger && n == int64(int32(n))) {
		p.appendInteger(f, n)
		return end
	}
	if !c.Quoted {
		if end = p.value(at, p.depth); end >= 0 {
			c.Text = textAt(p.base, at, end)
		}
	}
	switch {
	case end < 0:
	case first != '{' && first != '[':
		p.cell(f, c)
	case p.rules != nil:
		p.cell(f, format.Cell{Text: asTree(c.Text)})
	case f.Kind == format.KindText:
		compact, _ := format.ParseObject(c.Text)
		p.cell(f, format.Cell{Text: compact.V})
	default:
		p.misfit(f.Name + ": a JSON object or array is not a single value")
	}
	return end
}

func (p *packer) appendInteger(f *format.Field, n int64) {
	if f.Unused {
		p.block = append(p.block, value.NullTag)
	} else {
		p.block = value.AppendIntItem(p.block, n)
	}
}

// smallInteger reads a number that is only digits, and too few to overflow. The end is 0 for anything else.
func (j jsonCursor) smallInteger(from int) (n int64, end int) {
	number, digits := digitsFrom(j.base, from)
	for ; byteAt(j.base, from+digits)-'0' <= 9; digits++ {
		number = number*10 + uint64(byteAt(j.base, from+digits)-'0')
	}
	end = from + digits
	if next := byteAt(j.base, end); digits == 0 || digits > 18 || next == '.' || next|0x20 == 'e' || byteAt(j.base, from) == '0' && digits > 1 {
		return 0, 0
	}
	return int64(number), end
}

func (p *packer) cell(f *format.Field, c format.Cell) {
	switch {
	case (f.Kind != format.KindText || f.Length > 0) && (p.rules == nil || !f.Unused):
		row := p.scratch.Row(f)
		if problem := p.set(f, c, row); problem != "" {
			p.misfit(problem)
		} else if f.IsNested() && !f.IsNull(row) {
			p.block = append(p.block, format.Load[string](f, row)...)
		} else {
			p.block = f.AppendItem(p.block, row)
		}
	case f.Unused:
		p.block = append(p.block, value.NullTag)
	default:
		p.block = value.AppendTextItem(p.block, c.Text)
	}
}

func (p *packer) set(f *format.Field, c format.Cell, row unsafe.Pointer) (problem string) {
	if p.rules != nil {
		return p.table.excused(f, p.rules.set(f, c, row))
	}
	return setCell(f, c, false, row, nil)
}

// next goes on after a part. It returns the index of the comma that follows, or the one after the closer, or -1.
func (j jsonCursor) next(at int, closer byte) (index int, more bool) {
	if at < 0 {
		return -1, false
	}
	switch at = j.space(at); byteAt(j.base, at) {
	case ',':
		return at, true
	case closer:
		return at + 1, false
	default:
		return -1, false
	}
}

// first is like next, at an opening bracket.
func (j jsonCursor) first(open int, closer byte) (index int, more bool) {
	if at := j.space(open + 1); byteAt(j.base, at) == closer {
		return at + 1, false
	}
	return open, true
}

func (p *packer) array(f *format.Field, open int) int {
	p.block = append(p.block, value.ListTag)
	at, more := p.first(open, ']')
	for more {
		at, more = p.next(p.part(&f.Parts[0], p.space(at+1)), ']')
	}
	p.block = append(p.block, value.EndTag)
	return at
}

// row is quickest for keys in the order of the fields. Of two with one name, the last counts.
func (p *packer) row(f *format.Field, open int) int {
	p.block = append(p.block, value.ListTag)
	start, packed, found := len(p.block), 0, 0
	at, more := p.first(open, '}')
	for more {
		index := packed
		if at = p.space(at + 1); index < len(f.Parts) && p.has(at, f.Parts[index].QuotedKey) {
			at += len(f.Parts[index].QuotedKey)
		} else if name, after := p.name(at); after < 0 {
			return -1
		} else {
			index, at = slices.IndexFunc(f.Parts, func(part format.Field) bool { return part.Key == name }), after
		}
		switch at, found = p.space(at), found+1; {
		case index < 0:
			at, found = p.value(at, p.depth), found-1
		case index < packed:
			at = p.replace(&f.Parts[index], start, index, at)
		default:
			p.pad(index - packed)
			at, packed = p.part(&f.Parts[index], at), index+1
		}
		at, more = p.next(at, '}')
	}
	if found < len(f.Parts) && p.rules != nil && p.rules.needsAllKeys && !f.Unused && p.problem == "" {
		p.problem = p.table.excused(f, f.Problem(keyIsMissing))
	}
	p.pad(len(f.Parts) - packed)
	p.block = append(p.block, value.EndTag)
	return at
}

func (j jsonCursor) has(at int, key string) bool {
	return at+len(key) <= j.size && textAt(j.base, at, at+len(key)) == key
}

func (p *packer) pad(nulls int) {
	for range nulls {
		p.block = append(p.block, value.NullTag)
	}
}

// replace puts a part in the place of one of the items from start on.
func (p *packer) replace(f *format.Field, start, index, at int) (end int) {
	tail := len(p.block)
	if end = p.part(f, at); end < 0 {
		return end
	}
	for range index {
		start = value.ItemEnd(format.View(p.block), start)
	}
	item := slices.Clone(p.block[tail:])
	p.block = slices.Replace(p.block[:tail], start, value.ItemEnd(format.View(p.block[:tail]), start), item...)
	return end
}

func (p *packer) entries(f *format.Field, open int) int {
	start := len(p.block)
	p.block = append(p.block, value.MapTag)
	at, more := p.first(open, '}')
	for more {
		name, after := p.name(at + 1)
		if after < 0 {
			return -1
		}
		p.cell(&f.Parts[0], format.Cell{Text: name, Quoted: true})
		at, more = p.next(p.part(&f.Parts[1], p.space(after)), '}')
	}
	if at >= 0 {
		p.block = append(p.block[:start], value.Hashed(format.View(append(p.block, value.EndTag)[start:]))...)
	}
	return at
}
