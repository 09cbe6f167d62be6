package value

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strconv"
)

// IntRoom is how many bytes [PutInt] may overwrite.
const IntRoom = len("-9223372036854775808")

// AppendInt is strconv.AppendInt in base 10, but may overwrite the spare capacity of dst.
func AppendInt(dst []byte, n int64) []byte {
	dst = slices.Grow(dst, IntRoom)
	return dst[:len(dst)+PutInt((*[IntRoom]byte)(dst[len(dst):cap(dst)]), n)]
}

// PutInt returns how many bytes n takes. It makes eight digits at once.
func PutInt(out *[IntRoom]byte, n int64) (size int) {
	const zeros = 0x3030303030303030
	rest, sign := uint64(n), 0
	if n < 0 {
		out[0], rest, sign = '-', -rest, 1
	}
	if rest >= 1e16 {
		return len(strconv.AppendInt(out[:0], n, 10))
	}
	// The count comes first and by a short way, since whatever is written next waits for it.
	count := bits.Len64(rest|1) * 1233 >> 12
	if rest|1 >= uint64(smallPowers[count]) {
		count++
	}
	if rest < 1e8 {
		binary.LittleEndian.PutUint64(out[sign:], (eightDigits(rest)|zeros)>>(uint(-8*count)&63))
	} else {
		binary.LittleEndian.PutUint64(out[sign:], (eightDigits(rest/1e8)|zeros)>>(uint(-8*count)&63))
		binary.LittleEndian.PutUint64(out[sign+count-8:], eightDigits(rest%1e8)|zeros)
	}
	return sign + count
}

// eightDigits has one in each byte, with the first in the lowest. It divides all the parts of a word with one product.
func eightDigits(n uint64) uint64 {
	high := n * 109_951_163 >> 40
	fours := high | (n-high*10_000)<<32
	high = fours * 10_486 >> 20 & 0x0000007f0000007f
	twos := high | (fours-high*100)<<16
	high = twos * 103 >> 10 & 0x000f000f000f000f
	return high | (twos-high*10)<<8
}
