package text

import (
	"slices"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

// layOut gives each field a cell, and returns how many stops a record then has.
func (s *cellSyntax) layOut(fields []format.Field) (columns []column, perRecord int) {
	position := 1
	for i := range fields {
		c := s.newColumn(&fields[i], i, position)
		position = c.addParts(position + 2)
		columns = append(columns, c)
	}
	return columns, position + 1
}

// newJSONRun fills the columns that are wanted. For each of the others too it sets had, once a record has its key.
func newJSONRun(s *shapes, columns []column, isWanted func(*column) bool, had func() []bool) *run {
	r := &run{finder: s.find, perRecord: s.perRecord, separator: ' '}
	for i := range columns {
		if isWanted(&columns[i]) {
			r.columns = append(r.columns, columns[i])
		}
	}
	r.note = func(records int) {
		if records == 0 {
			return
		}
		for i, had := 0, had(); i < len(columns); i++ {
			for at := columns[i].position + 1; !had[i] && at < records*r.perRecord; at += r.perRecord {
				had[i] = r.stops[at] != absentEnd
			}
		}
	}
	return r
}

// newRun plans the fast path of JSON that was told by its content.
func (d *jsonDecoder) newRun(rowSize uintptr) *run {
	syntax := &cellSyntax{emptyIsNull: true, packer: &d.packer}
	columns, perRecord := syntax.layOut(d.Fields)
	if d.WantsTime() {
		columns[d.Attributes].position = columns[d.Matches(d.Fields[d.Attributes].Name)[0].Field].position
	}
	keys := func(name string) member { return d.memberOf(d.lookUp(name), columns) }
	isWanted := func(c *column) bool { return !c.Unused || !takesAnyText(c.Field) && d.skimmed < 0 }
	r := newJSONRun(newShapes(keys, perRecord), columns, isWanted, d.hadFields)
	r.hasTime, r.rowSize = d.WantsTime(), rowSize
	r.setCell = func(c *column, from, to int, row unsafe.Pointer, time *format.Time) bool {
		var s slot
		if to != absentEnd {
			s, _ = d.slotAt(c.Field, c.jsonCursor, from)
		}
		return s.fill(c.Field, row, time) == ""
	}
	if d.Whole != nil {
		r.finish = func(record string, row unsafe.Pointer, _ *format.Time) string { return d.SetWhole(record, row) }
	}
	return r
}

// memberOf takes a key for unusual unless it stands for just the fields that share a cell.
func (d *jsonDecoder) memberOf(k *key, columns []column) member {
	m := ignoredMember
	if len(k.matches) > 0 {
		c := &columns[k.matches[0].Field]
		m = c.member()
		m.isSingle = takesAnyText(c.Field)
		for i := range columns {
			isMatched := slices.ContainsFunc(k.matches, func(match format.Match) bool { return match.Field == i })
			m.isUnusual = m.isUnusual || isMatched != (columns[i].position == m.position)
		}
		// No other spelling outranks the exact one.
		m.isLast = slices.Contains(k.matches, format.Match{Field: d.skimmed, Rank: format.ExactMatch})
	}
	if k.branches {
		m.isUnusual, m.isEntered, m.isPath = m.isUnusual || m.keys != nil, true, true
		m.keys = func(name string) member { return d.memberOf(d.member(k, name), columns) }
	}
	return m
}

// newRun plans the fast path of a table's format json, unless some columns have metadata.
func (p *jsonParser) newRun() *run {
	if p.described != nil {
		return nil
	}
	syntax := &cellSyntax{emptyIsNull: true, needsAllKeys: p.rules.needsAllKeys, table: p.rules, packer: &p.packer}
	columns, perRecord := syntax.layOut(p.Fields[:len(p.keys)])
	keys := func(name string) member {
		if index, isField := p.byName[name]; isField {
			return columns[index].member()
		}
		return ignoredMember
	}
	r := newJSONRun(newShapes(keys, perRecord), columns, func(c *column) bool { return !c.Unused }, func() []bool { return p.had })
	r.setCell = func(c *column, from, to int, row unsafe.Pointer, time *format.Time) bool {
		if to == absentEnd {
			return c.Kind == format.KindTime || p.lack(c.index, row) == ""
		}
		p.depth = 0
		end, problem := p.member(c.index, c.jsonCursor, from, row, time)
		return end >= 0 && p.excused(c.Field, problem) == ""
	}
	return r
}
