package text

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

// A nested value is matched as if it were a key of the record, spelled as a path: user.phones[0].

// member returns the key for a member of an object.
func (r *objectReader) member(parent *key, name string) *key {
	r.path = append(append(append(r.path[:0], parent.name...), '.'), name...)
	return r.lookUp(format.View(r.path))
}

// element returns the key for an element of an array.
func (r *objectReader) element(parent *key, index int) *key {
	r.path = append(strconv.AppendInt(append(append(r.path[:0], parent.name...), '['), int64(index), 10), ']')
	return r.lookUp(format.View(r.path))
}

// descendQuickly offers what the object or array at open holds. The fast path has found it valid.
func (r *objectReader) descendQuickly(parent *key, j jsonCursor, open int) {
	isObject := byteAt(j.base, open) == '{'
	if first := byteAt(j.base, j.space(open+1)); first == '}' || first == ']' {
		return
	}
	for index, at := 0, open; index == 0 || byteAt(j.base, at) == ','; index++ {
		var k *key
		if at++; isObject {
			var name string
			name, at = j.name(at)
			k = r.member(parent, name)
		} else {
			k = r.element(parent, index)
		}
		at = j.space(r.offerQuickly(k, j, j.space(at)))
	}
}

// offerQuickly offers the value at from. It returns the index after it, or -1 if it is not valid.
func (r *objectReader) offerQuickly(k *key, j jsonCursor, from int) (end int) {
	var packs *format.Field
	if k.packs != nil && r.slots[k.matches[0].Field].rank == format.NoMatch {
		packs = k.packs
	}
	s, end := r.slotAt(packs, j, from)
	if end < 0 {
		return end
	}
	if r.offer(k, s); s.nested && k.branches {
		r.descendQuickly(k, j, from)
	}
	return end
}

// slotAt reads a value, which it packs if that is for a nested field and fits. The field may be nil.
func (r *objectReader) slotAt(f *format.Field, j jsonCursor, from int) (s slot, end int) {
	first := byteAt(j.base, from)
	s.rank, s.nested = format.ExactMatch, first == '{' || first == '['
	if s.nested && f != nil && f.IsNested() {
		if s.Text, end = r.packer.pack(f, j, from); s.Text != "" {
			s.isPacked = true
			return s, end
		}
	}
	if first == '"' {
		s.Text, end = j.text(from)
		s.Quoted = true
	} else if end = j.value(from, 0); end >= 0 && first != 'n' {
		s.Text = textAt(j.base, from, end)
	}
	if end < 0 {
		end = j.nonNumber(from)
	}
	return s, end
}

// descend offers what a valid object or array holds. The parent is nil for the record itself.
func (r *objectReader) descend(parent *key, container string) (ok bool) {
	tokens := json.NewDecoder(strings.NewReader(container))
	open, err := tokens.Token()
	for index := 0; err == nil && tokens.More(); index++ {
		var k *key
		if open == json.Delim('[') {
			k = r.element(parent, index)
		} else if name, err := tokens.Token(); err != nil {
			return false
		} else if parent == nil {
			k = r.lookUp(name.(string))
		} else {
			k = r.member(parent, name.(string))
		}
		var raw json.RawMessage
		if tokens.Decode(&raw) != nil || !r.offerRaw(k, raw) {
			return false
		}
	}
	return err == nil
}

func (r *objectReader) offerRaw(k *key, raw json.RawMessage) (ok bool) {
	c, nested := format.Cell{Text: string(raw)}, raw[0] == '{' || raw[0] == '['
	switch raw[0] {
	case 'n':
		c.Text = ""
	case '"':
		if c.Quoted = true; json.Unmarshal(raw, &c.Text) != nil {
			return false
		}
	}
	r.offer(k, slot{Cell: c, nested: nested})
	return !nested || !k.branches || r.descend(k, c.Text)
}
