package text

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// These helpers look at eight bytes of a chunk at once, and check no bounds: every search stops at
// the line feed behind the chunk, which its padding follows.

const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

var powersOfTen = [...]uint64{1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

func baseOf(text string) unsafe.Pointer { return unsafe.Pointer(unsafe.StringData(text)) }

func byteAt(base unsafe.Pointer, at int) byte { return *(*byte)(unsafe.Add(base, at)) }

func wordAt(base unsafe.Pointer, at int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(base, at))[:])
}

func textAt(base unsafe.Pointer, from, to int) string { return viewAt(base, from, to-from) }

// viewAt spares a text the checks of unsafe.String.
func viewAt(base unsafe.Pointer, from, length int) string {
	view := struct {
		data   unsafe.Pointer
		length int
	}{unsafe.Add(base, from), length}
	return *(*string)(unsafe.Pointer(&view))
}

func isAt(base unsafe.Pointer, at int, text string) bool { return viewAt(base, at, len(text)) == text }

// firstMark returns the index of the first marked byte, or 8.
func firstMark(marks uint64) int { return bits.TrailingZeros64(marks) >> 3 }

// findStop returns the index of the first byte that is a line ending, a lower control character, a quote,
// or the byte that stops is filled with.
func findStop(base unsafe.Pointer, at int, stops uint64) int {
	for ; ; at += 8 {
		word := wordAt(base, at)
		other, quote := word^stops, word^'"'*lowBits
		if marks := (((word-('\r'+1)*lowBits)|(quote-lowBits))&^word | (other-lowBits)&^other) & highBits; marks != 0 {
			return at + firstMark(marks)
		}
	}
}

// digitsAt loads 1 to 8 bytes as the values of digits, behind as many zeros as fill the word.
func digitsAt(base unsafe.Pointer, at, count int) uint64 {
	return (wordAt(base, at) ^ '0'*lowBits) << (uint(-8*count) & 63)
}

func areDigits(digits uint64) bool { return (digits+0x76*lowBits|digits)&highBits == 0 }

func numberOf(digits uint64) uint64 {
	digits = digits * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	digits = digits * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return digits * (10000<<32 + 1) >> 32
}

// leadingDigits returns how many digits a word starts with, and the number that they spell.
func leadingDigits(word uint64) (number uint64, count int) {
	word ^= '0' * lowBits
	count = bits.TrailingZeros64((word+0x76*lowBits|word)&highBits) >> 3
	return numberOf(word << uint(64-8*count)), count
}

// digitsFrom reads up to 16 digits.
func digitsFrom(base unsafe.Pointer, at int) (number uint64, count int) {
	if number, count = leadingDigits(wordAt(base, at)); count == 8 {
		rest, more := leadingDigits(wordAt(base, at+8))
		return number*powersOfTen[more] + rest, 8 + more
	}
	return number, count
}

// decimalAt reads a number such as -12.5 that has a length and at most 15 digits, unless it is a negative zero.
func decimalAt(base unsafe.Pointer, at, length int, decimalComma bool) (digits int64, decimals int, isPlain bool) {
	sign := int64(1)
	if byteAt(base, at) == '-' {
		at, length, sign = at+1, length-1, -1
	}
	if uint(length-1) < 8 {
		// The digits before the point move up into its place.
		word := digitsAt(base, at, length)
		point := bits.TrailingZeros64((word+0x76*lowBits|word)&highBits) & 56
		joined := word>>point>>8<<8<<point | word&(1<<point-1)<<8
		if decimals = 7 - point/8; byte(word>>point) == '.'^'0' && areDigits(joined) && decimals > 0 && decimals < length-1 {
			digits = int64(numberOf(joined))
			return sign * digits, decimals, digits > 0 || sign > 0
		}
	}
	size, whole := digitsFrom(base, at)
	fraction, decimals, end := uint64(0), 0, at+whole
	if c := byteAt(base, end); whole < length && (c == '.' || c == ',' && decimalComma) {
		if fraction, decimals = digitsFrom(base, end+1); decimals > 0 {
			end += 1 + decimals
		}
	}
	if whole == 0 || end != at+length || whole+decimals > 15 {
		return 0, 0, false
	}
	digits = int64(size*powersOfTen[decimals] + fraction)
	return sign * digits, decimals, digits > 0 || sign > 0
}
