package text

import (
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/value"
)

// addParts gives each part of a ROW a cell, from a position on. It returns the position after those.
func (c *column) addParts(position int) int {
	if c.Kind != format.KindRow || c.Unused && c.syntax.table != nil {
		return position
	}
	c.kernel = fillRows
	for i := range c.Parts {
		part := c.syntax.newColumn(&c.Parts[i], i, position)
		position = part.addParts(position + 2)
		c.parts = append(c.parts, part)
	}
	return position
}

// member is for a key that stands for the column.
func (c *column) member() member {
	m := member{position: c.position, isEntered: c.Kind == format.KindRow}
	if c.parts != nil {
		m.keys = func(name string) member {
			for i := range c.parts {
				if c.parts[i].Key == name {
					return c.parts[i].member()
				}
			}
			return ignoredMember
		}
	}
	return m
}

// fillRows packs ROWs from the cells of their parts.
func fillRows(c *column) int {
	p := c.syntax.packer
	p.jsonCursor = c.jsonCursor
	for i := range c.count {
		from, length := c.content(i)
		if c.skips(length) {
			continue
		}
		record := unsafe.Add(c.stops, i*c.stride-4*c.position)
		if stopAt(record, c.position+1) != unusualEnd || byteAt(c.base, from) != '{' {
			return i
		}
		p.makeRoom(blockSlack)
		start := len(p.block)
		if p.problem = ""; !p.packCells(c.parts, record) {
			p.block = p.block[:start]
			return i
		}
		store(&c.cells, i, format.View(p.block[start:]))
	}
	return c.count
}

// packCells is given the stops of a record. It reports whether all parts fit.
func (p *packer) packCells(parts []column, record unsafe.Pointer) bool {
	block := append(p.block, value.ListTag)
	for i := range parts {
		part := &parts[i]
		from, to := stopAt(record, part.position)+1, stopAt(record, part.position+1)
		switch isText := to > from && byteAt(p.base, from) == '"'; {
		case to == absentEnd && part.syntax.needsAllKeys:
			return false
		case to == absentEnd || to == from || part.Unused && p.rules != nil && !part.IsNested():
			block = append(block, value.NullTag)
			continue
		case part.Unused:
		case part.Kind == format.KindText && isText && uint64(to-from-2) <= part.most:
			block = append(append(append(block, value.TextTag), viewAt(p.base, from+1, to-from-2)...), value.EndTag)
			continue
		case part.Kind == format.KindBigInt || part.Kind == format.KindInteger:
			if number := wholeAt(p.base, from, to-from); number <= part.most {
				block = value.AppendIntItem(block, int64(number))
				continue
			}
		case part.Kind == format.KindTimestamp && isText && part.Spelling == nil:
			if ticks, isUsual := part.moment(viewAt(p.base, from+1, to-from-2)); isUsual {
				block = value.AppendIntItem(block, ticks)
				continue
			}
		}
		if p.block = block; !p.packCell(part, record, from) {
			return false
		}
		block = p.block
	}
	p.block = append(block, value.EndTag)
	return true
}

func (p *packer) packCell(part *column, record unsafe.Pointer, from int) bool {
	if part.parts != nil && byteAt(p.base, from) == '{' {
		return p.packCells(part.parts, record)
	}
	return p.part(part.Field, from) >= 0 && p.problem == ""
}
