package text

import (
	"strings"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

// The finder of JSON lines learns what lies between their values: after the value of "id" may come `, "name": `, or
// `}` and the line's end. It checks each such link once. From then on one comparison proves the syntax and tells the key,
// whatever the order of keys and whichever are missing.

const (
	maxLinkLength = padding
	// These bound the memory and time that keys which never repeat can claim.
	maxLinks, maxPlaces             = 12, 4096
	maxIgnoredKeys, maxIgnoredDepth = 64, 8
)

// member says what a format makes of a key.
type member struct {
	// position is that of the stop before the value's cell, or 0 if it needs none.
	position int
	// isEntered is set if an object there is followed member by member. keys is nil if none of those matters.
	isEntered bool
	keys      func(name string) member
	// These leave a record to the general path: isUnusual if it has the key, isPath if that has an array, and isSingle if
	// it has an array or an object.
	isUnusual, isPath, isSingle bool
	// isLast is set if the rest of the line does not matter.
	isLast bool
}

var ignoredMember = member{isEntered: true}

// place is one in a record: after the value of a member, or at the start of an object.
type place struct {
	links *link
	// inner is the start of the member's object, once there has been one.
	inner *place
	// size is that of the member's values while they have just one, and otherwise 0. See [followLinks].
	size int
	member
	within  *object
	isStart bool
}

// link is a text that leads from a place to the value of a member, or up to the first byte of a line ending.
type link struct {
	text   [maxLinkLength]byte
	length int
	// to is nil at the end of a record.
	to *place
	// other is the next link from the same place.
	other *link
}

func (l *link) String() string { return format.View(l.text[:l.length]) }

// object stands for all that are the value of one member, or for all records.
type object struct {
	// owner is nil for the records.
	owner   *place
	keys    func(name string) member
	members map[string]*place
	depth   int
}

// walk is how far a search has come.
type walk struct {
	jsonCursor
	at int
	// record is where the stops of the record in hand start among all, and left counts the records that are still wanted.
	stops                   unsafe.Pointer
	record, perRecord, left int
}

// shapes is what has been learnt of an input's records, by one goroutine.
type shapes struct {
	// start is that of a line, before its brace.
	start       *place
	places      int
	usesVectors bool
	walk
	// line is a cursor that ends with the line in hand, unless that lies before it.
	line jsonCursor
}

func newShapes(keys func(name string) member, perRecord int) *shapes {
	records := &object{keys: keys, members: map[string]*place{}}
	return &shapes{start: &place{within: records, isStart: true}, usesVectors: usesVectors(), walk: walk{perRecord: perRecord}}
}

// find is a [finder].
func (s *shapes) find(text string, at int, stops []int32, wanted int) int {
	clear(stops[:wanted*s.perRecord])
	stops[0] = int32(at - 1)
	s.walk = walk{jsonCursor: cursorOf(text), at: at, stops: unsafe.Pointer(&stops[0]), perRecord: s.perRecord, left: wanted}
	s.line = jsonCursor{s.base, -1}
	for p := s.start; p != nil && s.goesOn(); p = s.step(p) {
		if s.usesVectors {
			if p = followLinks(&s.walk, s.start, p); !s.goesOn() {
				break
			}
		}
	}
	return wanted - s.left
}

func (s *shapes) goesOn() bool { return s.left > 0 && s.at < s.size }

// step passes a link and its value. It returns the place after those, or nil if the record is unusual.
func (s *shapes) step(from *place) *place {
	if s.line.size < s.at {
		s.line.size = lineEnd(viewAt(s.base, 0, s.size), s.at)
	}
	to, at := s.follow(from)
	if at < 0 {
		return nil
	} else if to != nil {
		return s.passValue(to, at)
	}
	s.record, s.left, s.at = s.record+s.perRecord, s.left-1, nextLine(viewAt(s.base, 0, s.size), s.line.size)
	s.setStops(-1, s.line.size, s.at-1)
	return s.start
}

func (s *shapes) setStops(position, first, second int) {
	*(*[2]int32)(unsafe.Add(s.stops, 4*(s.record+position))) = [2]int32{int32(first), int32(second)}
}

// follow returns where the text at a place leads and the index after it, or -1.
func (s *shapes) follow(from *place) (to *place, end int) {
	for l := from.links; l != nil; l = l.other {
		if end = s.at + l.length; viewAt(s.base, s.at, l.length) == l.String() && (l.to == nil || byteAt(s.base, end) > ' ') {
			return l.to, end
		}
	}
	if to, end = s.parseLink(from); end >= 0 && end-s.at <= maxLinkLength {
		from.addLink(textAt(s.base, s.at, end), to)
	}
	return to, end
}

// addLink puts a link behind the others, but before one that is the same without some spaces.
func (p *place) addLink(text string, to *place) {
	count, before := 0, &p.links
	for l := p.links; l != nil; l = l.other {
		if count++; *before == l && !strings.HasPrefix(text, l.String()) {
			before = &l.other
		}
	}
	if count < maxLinks {
		l := &link{to: to, other: *before}
		l.length, *before = copy(l.text[:], text), l
	}
}

func (s *shapes) parseLink(from *place) (to *place, end int) {
	j, within, isStart := s.line, from.within, from.isStart
	at := j.space(s.at)
	if from == s.start {
		if byteAt(j.base, at) != '{' {
			return nil, -1
		}
		at = j.space(at + 1)
	}
	for ; byteAt(j.base, at) == '}'; within, isStart = within.owner.within, false {
		if at = j.space(at + 1); within.owner == nil && at == j.size {
			return nil, at + 1
		} else if within.owner == nil {
			return nil, -1
		}
	}
	if !isStart {
		if byteAt(j.base, at) != ',' {
			return nil, -1
		}
		at++
	}
	name, at := j.name(at)
	if at < 0 {
		return nil, -1
	}
	if to, at = s.placeOf(within, name), j.space(at); to == nil || to.isUnusual || byteAt(j.base, at) <= ' ' {
		return nil, -1
	}
	return to, at
}

// placeOf returns nil if there is no room for another.
func (s *shapes) placeOf(within *object, name string) *place {
	if known := within.members[name]; known != nil {
		return known
	}
	if within.keys == nil && len(within.members) == maxIgnoredKeys {
		within.owner.isEntered, within.owner.inner = false, nil // It is some kind of map.
		return nil
	}
	if s.places == maxPlaces || len(name) > maxKnownKeyLength {
		return nil
	}
	p := &place{member: ignoredMember, within: within}
	if within.keys != nil {
		p.member = within.keys(name)
	}
	if p.isEntered = p.isEntered && (p.keys != nil || within.depth < maxIgnoredDepth); p.isLast {
		p.links = &link{}
	}
	within.members[strings.Clone(name)] = p
	s.places++
	return p
}

// passValue checks the value of a member, and notes its cell.
func (s *shapes) passValue(p *place, from int) (next *place) {
	j, first := s.line, byteAt(s.base, from)
	var end int
	next, stop := p, unusualEnd
	switch {
	case first == '"':
		if end = j.plainText(from+1) + 1; byteAt(j.base, end-1) == '"' {
			stop = end
		} else {
			end = j.textEnd(from)
		}
	case first == '[' && (p.isPath || p.isSingle) || first == '{' && p.isSingle:
		return nil
	case first == '{' && p.isEntered:
		if p.inner == nil {
			p.inner = &place{within: &object{owner: p, keys: p.keys, members: map[string]*place{}, depth: p.within.depth + 1}, isStart: true}
		}
		next, end = p.inner, from+1
	case first == '{' || first == '[':
		end = j.value(from, p.within.depth)
	case first == 'n':
		end, stop = j.word(from, "null"), from
	default:
		end = j.value(from, 0)
		stop = end
	}
	if end < 0 || p.position != 0 && stopAt(s.stops, s.record+p.position+1) != absentEnd {
		return nil
	}
	if stop == end {
		p.size = end - from
	}
	if s.at = end; p.position != 0 {
		s.setStops(p.position, from-1, stop)
	}
	return next
}
