//go:build amd64 || arm64

package text

import "unsafe"

// These load up to 64 bytes at an index that is at most the text's size, and so stay within its padding.

// findRowsByVectors is [findRows]. It may write 64 stops more than the wanted records have.
//
//go:noescape
func findRowsByVectors(base unsafe.Pointer, at, size int, stops *int32, width, wanted int, separator byte) (found int)

// followLinks repeats [shapes.step] while the link is known and the value is plain: a text without escapes, a number
// without an exponent, a word, or an object that has been entered before. It returns the place at which it stopped.
//
// While a member's values keep their size, it goes on from where that size leads. The processor then need not wait for
// the search, which only confirms it. The last record of a run sets the size again.
//
//go:noescape
func followLinks(w *walk, start, from *place) *place
