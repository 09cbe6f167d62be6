package operator

import (
	"cmp"
	"strings"
)

// standing is the place of something in a ranking, which goes by number, then key, then tie.
type standing struct {
	number int64
	key    Key
	tie    int64
	// position counts from 1, and is 0 outside a ranking.
	position int
}

func (s *standing) place() *standing { return s }

// ranking is a heap from which any element can be removed. The zero value is empty.
type ranking[T interface{ place() *standing }] struct {
	elements []T
	reversed bool
}

func (r *ranking[T]) len() int { return len(r.elements) }

func (r *ranking[T]) first() T { return r.elements[0] }

// put adds an element, or moves one whose standing has changed.
func (r *ranking[T]) put(element T) {
	s := element.place()
	if s.position == 0 {
		r.elements = append(r.elements, element)
		s.position = len(r.elements)
	}
	r.restore(s.position - 1)
}

func (r *ranking[T]) remove(element T) {
	s, last := element.place(), len(r.elements)-1
	if s.position == 0 {
		return
	}
	at := s.position - 1
	r.swap(at, last)
	clear(r.elements[last:])
	r.elements, s.position = r.elements[:last], 0
	if at < last {
		r.restore(at)
	}
	if isSparse(last, cap(r.elements)) {
		r.elements = append(make([]T, 0, 2*last), r.elements...)
	}
}

func (r *ranking[T]) restore(at int) {
	for ; at > 0 && r.precedes(at, (at-1)/2); at = (at - 1) / 2 {
		r.swap(at, (at-1)/2)
	}
	for child := 2*at + 1; child < len(r.elements); at, child = child, 2*child+1 {
		if child+1 < len(r.elements) && r.precedes(child+1, child) {
			child++
		}
		if !r.precedes(child, at) {
			return
		}
		r.swap(at, child)
	}
}

func (r *ranking[T]) precedes(i, j int) bool {
	a, b := r.elements[i].place(), r.elements[j].place()
	if a.number != b.number {
		return a.number < b.number != r.reversed
	}
	return cmp.Or(compareKeys(a.key, b.key), cmp.Compare(a.tie, b.tie)) < 0 != r.reversed
}

func (r *ranking[T]) swap(i, j int) {
	r.elements[i], r.elements[j] = r.elements[j], r.elements[i]
	r.elements[i].place().position, r.elements[j].place().position = i+1, j+1
}

// directory finds things by key, and gives its memory back as they go. The zero value is empty.
type directory[T any] struct{ table table[*T] }

// get returns nil if the key is not there.
func (d *directory[T]) get(key Key) *T {
	if id := d.table.find(key); id != none {
		return *d.table.at(id)
	}
	return nil
}

// add returns a copy of the key that is fit to be kept.
func (d *directory[T]) add(key Key, v *T) Key { return d.table.key(d.table.insert(key, v)) }

func (d *directory[T]) remove(key Key) {
	d.table.remove(d.table.find(key))
	if d.table.sparse() {
		d.table.compact()
	}
}

func (d *directory[T]) all(yield func(*T) bool) {
	d.table.all(func(v **T) bool { return yield(*v) })
}

// Copy returns a key that is fit to be kept.
func (k Key) Copy() Key {
	k.long = strings.Clone(k.long)
	return k
}

// Sortable makes a key that sorts as its parts do, with the order of some reversed. It is fit to be
// kept. Directions has a letter for each part: 'a' for ascending, or 'd'.
func (s *Keys) Sortable(directions string, parts ...Key) Key {
	var scratch [16]byte
	sortable := make([]byte, 0, 64)
	for i, part := range parts {
		start := len(sortable)
		sortable = append(sortable, s.Compose(part).bytes(&scratch)...)
		for at := start; directions[i] == 'd' && at < len(sortable); at++ {
			sortable[at] = ^sortable[at]
		}
	}
	return bytesKey(sortable).Copy()
}
