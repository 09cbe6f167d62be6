package state

import (
	"slices"
	"unsafe"
)

// Records is [Pages] without the type of its elements, for code that is not generic.
type Records struct {
	// flat has the elements until they fill a page, and grows by doubling. flatRoom is 0 from then on.
	flat             unsafe.Pointer
	pages            []unsafe.Pointer
	flatRoom, length int32
	size             uintptr
}

const (
	recordBits     = 15
	recordsPerPage = 1 << recordBits
)

// Len counts the elements.
func (r *Records) Len() int { return int(r.length) }

// Address returns where an element is. It is good until the next is added.
func (r *Records) Address(id int32) unsafe.Pointer {
	if uint32(id) < uint32(r.flatRoom) {
		return unsafe.Add(r.flat, uintptr(id)*r.size)
	}
	return unsafe.Add(r.pages[id>>recordBits], uintptr(id&(recordsPerPage-1))*r.size)
}

// Pages numbers its elements from 0. A long one grows by a page at a time, so it never pauses for a copy, and needs
// little more memory than its elements. The zero value is empty.
type Pages[T any] struct{ Records }

// At returns an element. The pointer is good until the next is added.
func (p *Pages[T]) At(id int32) *T { return (*T)(p.Address(id)) }

// Add returns a new last element, which is zero.
func (p *Pages[T]) Add() *T { return addRecord[T](&p.Records) }

// Reach is like At, but first adds elements until there is one with that number.
func (p *Pages[T]) Reach(id int32) *T {
	for p.length <= id {
		p.Add()
	}
	return p.At(id)
}

// Rearrange moves each element to its new number after [Table.Shrink].
func (p *Pages[T]) Rearrange(renumbered []int32) { rearrange[T](&p.Records, renumbered) }

func addRecord[T any](r *Records) *T {
	switch {
	case r.length < r.flatRoom:
	case r.length < recordsPerPage:
		grown := make([]T, max(2, 2*r.length))
		copy(grown, unsafe.Slice((*T)(r.flat), r.length))
		r.flat, r.flatRoom, r.size = unsafe.Pointer(&grown[0]), int32(len(grown)), unsafe.Sizeof(grown[0])
	case r.length%recordsPerPage == 0:
		r.addPage(unsafe.Pointer(&make([]T, recordsPerPage)[0]))
	}
	r.length++
	return (*T)(r.Address(r.length - 1))
}

func (r *Records) addPage(page unsafe.Pointer) {
	if r.flat != nil {
		r.pages, r.flat, r.flatRoom = append(r.pages, r.flat), nil, 0
	}
	if r.pages = append(r.pages, page); uintptr(r.length)*r.size >= hugePage {
		preferHugePages(page, recordsPerPage*r.size)
	}
}

func rearrange[T any](r *Records, renumbered []int32) {
	old := *r
	*r = Records{}
	for from, to := range renumbered[:old.length] {
		if to != None {
			*addRecord[T](r) = *(*T)(old.Address(int32(from)))
		}
	}
}

// Renumbering returns the new number of each of so many elements, once those that are free have been left out. It
// takes over the memory of that list.
func Renumbering(length int, free []int32) []int32 {
	isFree := make([]uint64, length/64+1)
	for _, id := range free {
		isFree[id>>6] |= 1 << (id & 63)
	}
	renumbered, next := slices.Grow(free[:0], length)[:length], int32(0)
	for id := range renumbered {
		mark := -int32(isFree[id>>6] >> (id & 63) & 1)
		renumbered[id] = next | mark
		next += 1 + mark
	}
	return renumbered
}
