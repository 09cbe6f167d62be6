package value

import (
	"math"
	"strconv"
)

// AppendFloat64 appends v as JavaScript prints it: the shortest digits that read back as v, with
// an exponent only below 1e-6 and from 1e21.
func AppendFloat64(dst []byte, v float64) []byte {
	// Most data has few decimals. No two decimals of up to 15 digits read as the same DOUBLE, so
	// one that reads as v is its shortest.
	const scale = 1e4
	size := math.Abs(v)
	scaled := math.RoundToEven(size * scale)
	if !(scaled < 1e15 && scaled/scale == size) {
		return appendShortest(dst, v, 64)
	}
	if v < 0 {
		dst = append(dst, '-')
	}
	dst = AppendInt(dst, int64(scaled)/scale)
	fraction := int(uint64(scaled) % scale)
	if fraction == 0 {
		return dst
	}
	dst = appendPair(appendPair(append(dst, '.'), fraction/100), fraction%100)
	for dst[len(dst)-1] == '0' {
		dst = dst[:len(dst)-1]
	}
	return dst
}

// AppendFloat32 is like [AppendFloat64], with the shortest digits that read back as the same REAL.
func AppendFloat32(dst []byte, v float32) []byte { return appendShortest(dst, float64(v), 32) }

func appendShortest(dst []byte, v float64, bitSize int) []byte {
	if v == 0 {
		return append(dst, '0')
	}
	low, high := 1e-6, 1e21
	if bitSize == 32 {
		low, high = float64(float32(low)), float64(float32(high))
	}
	if size := math.Abs(v); size >= low && size < high {
		return strconv.AppendFloat(dst, v, 'f', -1, bitSize)
	}
	dst = strconv.AppendFloat(dst, v, 'e', -1, bitSize)
	// Go pads an exponent to two digits.
	if n := len(dst); dst[n-3] == '-' && dst[n-2] == '0' {
		return append(dst[:n-2], dst[n-1])
	}
	return dst
}

// pairs has the two digits of each number below 100.
var pairs = func() (all [100][2]byte) {
	for n := range all {
		all[n] = [2]byte{byte('0' + n/10), byte('0' + n%10)}
	}
	return all
}()

func appendPair(dst []byte, n int) []byte { return append(dst, byte('0'+n/10), byte('0'+n%10)) }
