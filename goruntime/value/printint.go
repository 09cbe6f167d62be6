package value

import (
	"encoding/binary"
	"math/bits"
	"strconv"
)

// AppendInt is strconv.AppendInt in base 10. It makes eight digits at once, and may overwrite the spare capacity of dst.
func AppendInt(dst []byte, n int64) []byte {
	const zeros = 0x3030303030303030
	size := uint64(n)
	if n < 0 {
		dst, size = append(dst, '-'), -size
	}
	if size >= 1e16 {
		return strconv.AppendUint(dst, size, 10)
	}
	leading := size
	if size >= 1e8 {
		leading /= 1e8
	}
	digits := eightDigits(leading)
	unused := bits.TrailingZeros64(digits|1<<56) & 56
	dst = binary.LittleEndian.AppendUint64(dst, (digits|zeros)>>unused)
	if dst = dst[:len(dst)-unused/8]; size >= 1e8 {
		dst = binary.LittleEndian.AppendUint64(dst, eightDigits(size-leading*1e8)|zeros)
	}
	return dst
}

// eightDigits has one in each byte, with the first in the lowest. It divides all the parts of a word with one product.
func eightDigits(n uint64) uint64 {
	high := n * 109_951_163 >> 40
	fours := high | (n-high*10_000)<<32
	high = fours * 10_486 >> 20 & 0x0000007f0000007f
	pairs := high | (fours-high*100)<<16
	high = pairs * 103 >> 10 & 0x000f000f000f000f
	return high | (pairs-high*10)<<8
}
