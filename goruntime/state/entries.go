package state

import "math"

// Entries has the chunks of a checkpoint, from which its holes are read.
type Entries struct {
	all []byte
	// chunks has the records of each primitive, oldest first, by its name.
	chunks map[uint64][]span
}

// span is a part of all the bytes.
type span struct{ start, end int }

// ReadEntries takes the chunks that a [Saver] has handed on for a checkpoint and those before it in its list.
func ReadEntries(chunks []byte) (*Entries, error) {
	e, r := &Entries{chunks, map[uint64][]span{}}, NewReader(chunks)
	for r.HasMore() {
		name, size := r.Uint(), len(r.Section())
		end := len(chunks) - len(r.rest)
		e.chunks[name] = append(e.chunks[name], span{end - size, end})
	}
	return e, r.Err()
}

// Reader reads the state of an operator in the same checkpoint.
func (e *Entries) Reader(b []byte) *Reader { return &Reader{rest: b, holes: e} }

// latest returns where the last record of each number has its length, or 0.
func (e *Entries) latest(name uint64, first, count int64) (places []int, err error) {
	places = Make[int](int(count))
	for _, chunk := range e.chunks[name] {
		r, number := NewReader(e.all[chunk.start:chunk.end]), int64(0)
		for r.HasMore() {
			if number += r.Int(); number >= first && number-first < count {
				places[number-first] = chunk.end - len(r.rest)
			}
			r.Bytes()
		}
		if r.failed {
			return nil, r.Err()
		}
	}
	return places, nil
}

// eachEntry is like Each, for the entries of a primitive that may have left a hole. They come in the order of
// their numbers, and meanwhile the reader has only the bytes of one.
func (r *Reader) eachEntry(yield func(int) bool) {
	if !r.hasHoles {
		r.Each(yield)
		return
	}
	name, first, count := r.Uint(), r.Int(), r.Int()
	if r.failed || r.holes == nil || first < 0 || count < 0 || count > math.MaxInt32 {
		r.Fail()
		return
	}
	places, err := r.holes.latest(name, first, count)
	after := r.rest
	for i, place := range places {
		if place == 0 {
			continue
		}
		r.rest = r.holes.all[place:]
		if r.rest = r.Bytes(); len(r.rest) == 0 {
			continue
		}
		if r.entries++; !yield(i) || r.End() != nil {
			return
		}
	}
	if r.rest = after; err != nil {
		r.Fail()
	}
}
