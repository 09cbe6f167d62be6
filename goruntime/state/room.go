package state

import "unsafe"

const hugePage = 2 << 20

// Make is make, and asks for huge pages if it takes several. Large state is reached at random, and with small
// pages a run spends much of its time on finding them and on their first use.
func Make[T any](length int) []T {
	s := make([]T, length)
	if bytes := uintptr(length) * unsafe.Sizeof(s[0]); bytes >= 2*hugePage {
		preferHugePages(unsafe.Pointer(&s[0]), bytes)
	}
	return s
}

// IsSparse reports whether so little of some room is in use that it pays to give the rest back.
func IsSparse(used, room int) bool { return used < room>>2 && room > 1024 }

// PaysToRenumber is like IsSparse, where each element in use must get a new number. So that this is only a short pause, it
// waits until they are few, or a very small part.
func PaysToRenumber(used, room int) bool { return IsSparse(used, room) && used < max(1<<15, room>>7) }

// Extend adds a zero element. It doubles the room, where append would copy a large slice five times
// as often.
func Extend[T any](s []T) []T {
	if len(s) == cap(s) {
		s = append(Make[T](max(2, 2*len(s)))[:0], s...)
	}
	var zero T
	return append(s, zero)
}

// Emptied lets go of what a buffer holds, and of its room if that was hardly used.
func Emptied[T any](buffer []T) []T {
	if IsSparse(len(buffer), cap(buffer)) {
		return nil
	}
	clear(buffer)
	return buffer[:0]
}

// Renumber brings numbers up to date after [Table.Shrink].
func Renumber(renumbered []int32, numbers ...*int32) {
	for _, n := range numbers {
		if *n != None {
			*n = renumbered[*n]
		}
	}
}
