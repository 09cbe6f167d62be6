package text

import (
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/value"
)

// packing says which values of a ROW's part need no general path.
type packing uint8

const (
	packsNone packing = iota
	// packsAsNull is for a part that only has to be JSON.
	packsAsNull
	packsTexts
	packsIntegers
	packsMoments
)

func (c *column) packingOfPart() packing {
	switch {
	case c.Unused && c.syntax.table != nil && !c.IsNested():
		return packsAsNull
	case c.Unused:
	case c.Kind == format.KindText:
		return packsTexts
	case c.Kind == format.KindBigInt || c.Kind == format.KindInteger:
		return packsIntegers
	case c.Kind == format.KindTimestamp && c.Spelling == nil:
		return packsMoments
	}
	return packsNone
}

// addParts gives each part of a ROW a cell, from a position on. It returns the position after those.
func (c *column) addParts(position int) int {
	if c.Kind != format.KindRow || c.Unused && c.syntax.table != nil {
		return position
	}
	c.kernel = fillRows
	for i := range c.Parts {
		part := c.syntax.newColumn(&c.Parts[i], i, position)
		position, part.packing = part.addParts(position+2), part.packingOfPart()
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
	p.block = append(p.block, value.ListTag)
	for i := range parts {
		part := &parts[i]
		from, to := stopAt(record, part.position)+1, stopAt(record, part.position+1)
		switch {
		case to == absentEnd && part.syntax.needsAllKeys:
			return false
		case part.packing == packsAsNull || to == absentEnd || to == from:
			p.block = append(p.block, value.NullTag)
			continue
		case part.packing == packsIntegers:
			if number := wholeAt(p.base, from, to-from); number <= part.most {
				p.block = value.AppendIntItem(p.block, int64(number))
				continue
			}
		case to == unusualEnd || byteAt(p.base, from) != '"':
		case part.packing == packsTexts && uint64(to-from-2) <= part.most:
			// The quotes make room for the tags.
			start := len(p.block)
			p.block = append(p.block, textAt(p.base, from, to)...)
			p.block[start], p.block[len(p.block)-1] = value.TextTag, value.EndTag
			continue
		case part.packing == packsMoments:
			if ticks, isUsual := part.moment(textAt(p.base, from+1, to-1)); isUsual {
				p.block = value.AppendIntItem(p.block, ticks)
				continue
			}
		}
		if !p.packCell(part, record, from) {
			return false
		}
	}
	p.block = append(p.block, value.EndTag)
	return true
}

func (p *packer) packCell(part *column, record unsafe.Pointer, from int) bool {
	if part.parts != nil && byteAt(p.base, from) == '{' {
		return p.packCells(part.parts, record)
	}
	return p.part(part.Field, from) >= 0 && p.problem == ""
}
