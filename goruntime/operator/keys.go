package operator

import (
	"slices"

	"github.com/cqlgen/cqlgen/goruntime/value"
)

// Keys is the working space for keys of several columns, and for turning keys back into text. The
// zero value is ready to use.
type Keys struct {
	buffer []byte
	texts  arena
}

// A composed key is a run of parts: nullPart, or bytes and then endOfPart. A byte that could be taken
// for one of these three has an escape before it. In this order they keep keys sorted.
const (
	nullPart = iota
	endOfPart
	escape
)

// Compose makes one key of several. It is good until the next call.
func (s *Keys) Compose(parts ...Key) Key {
	buffer := s.buffer[:0]
	var scratch [16]byte
	for _, part := range parts {
		if part.isNull() {
			buffer = append(buffer, nullPart)
			continue
		}
		for _, c := range part.bytes(&scratch) {
			if c <= escape {
				buffer = append(buffer, escape)
			}
			buffer = append(buffer, c)
		}
		buffer = append(buffer, endOfPart)
	}
	s.buffer = buffer
	return bytesKey(buffer)
}

// ComposeForJoin is like Compose, but gives NULL, which matches nothing, if any part is NULL.
func (s *Keys) ComposeForJoin(parts ...Key) Key {
	if slices.ContainsFunc(parts, Key.isNull) {
		return Key{}
	}
	return s.Compose(parts...)
}

// Part returns one of the keys that k was composed of. It is good until the next call. An operator
// must have supplied k.
func (s *Keys) Part(k Key, index int) Key {
	var scratch [16]byte
	rest := k.bytes(&scratch)
	for ; index > 0; rest = rest[1:] {
		if rest[0] == escape {
			rest = rest[1:]
		} else if rest[0] < escape {
			index--
		}
	}
	if rest[0] == nullPart {
		return Key{}
	}
	buffer := s.buffer[:0]
	for ; rest[0] != endOfPart; rest = rest[1:] {
		if rest[0] == escape {
			rest = rest[1:]
		}
		buffer = append(buffer, rest[0])
	}
	s.buffer = buffer
	return bytesKey(buffer)
}

// TextOf undoes TextKey.
func (s *Keys) TextOf(k Key) value.Null[string] {
	var scratch [16]byte
	return value.Null[string]{V: s.texts.copy(view(k.bytes(&scratch))), Valid: !k.isNull()}
}

func bytesKey(b []byte) Key { return TextKey(value.Null[string]{V: view(b), Valid: true}) }
