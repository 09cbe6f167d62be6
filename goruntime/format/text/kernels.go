package text

import (
	"math"
	"strconv"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/value"
)

// A kernel takes only cells that have the same value under the rules of every format.

// content returns the bounds of a cell without its quotes. A length below 1 is of no use, but to [cells.skips].
func (c *cells) content(i int) (from, length int) {
	stops := unsafe.Add(c.stops, i*c.stride)
	from = stopAt(stops, 0) + 1
	if length = stopAt(stops, 1) - from; length > 2 && byteAt(c.base, from) == '"' {
		return from + 1, length - 2
	}
	return from, length
}

// skips reports whether a cell of this length leaves its row as it is.
func (c *cells) skips(length int) bool {
	return length == 0 && c.mayBeEmpty || length == absentEnd-1 && c.mayLack
}

func store[V any](c *cells, i int, v V) {
	place := unsafe.Add(c.values, uintptr(i)*c.spacing)
	if *(*V)(place) = v; c.markAt != 0 {
		*(*uint8)(unsafe.Add(place, c.markAt)) = c.mark
	}
}

func fillTexts(c *column) int {
	base, stops, place, most := c.base, c.stops, c.values, c.most
	for left := c.count; ; stops, place = unsafe.Add(stops, c.stride), unsafe.Add(place, c.spacing) {
		before := stopAt(stops, 0)
		size, first := stopAt(stops, 1)-before-1, byteAt(base, before+1)
		if first == '"' && uint64(size-3) < most {
			*(*string)(place) = viewAt(base, before+2, size-2)
		} else if first > '"' && uint64(size-1) < most {
			*(*string)(place) = viewAt(base, before+1, size)
		} else if !c.skips(size) {
			return c.count - left
		}
		if c.markAt != 0 {
			*(*bool)(unsafe.Add(place, c.markAt)) = size > 0
		}
		if left--; left == 0 {
			return c.count
		}
	}
}

func fillBooleans(c *column) int {
	for i := range c.count {
		from, length := c.content(i)
		if isTrue := length == 4 && isAt(c.base, from, "true"); isTrue || length == 5 && isAt(c.base, from, "false") {
			store(&c.cells, i, isTrue)
		} else if !c.skips(length) {
			return i
		}
	}
	return c.count
}

// fillIntegers takes up to 16 digits.
func fillIntegers[V value.Int](c *column) int {
	for i := range c.count {
		from, length := c.content(i)
		if c.skips(length) {
			continue
		}
		sign := int64(1)
		if byteAt(c.base, from) == '-' {
			from, length, sign = from+1, length-1, -1
		}
		number := wholeAt(c.base, from, length)
		if number > c.most {
			return i
		}
		store(&c.cells, i, V(sign*int64(number)))
	}
	return c.count
}

// wholeAt reads 1 to 16 digits. It returns the greatest uint64 for anything else.
func wholeAt(base unsafe.Pointer, from, length int) uint64 {
	if uint(length-1) < 8 {
		if digits := digitsAt(base, from, length); areDigits(digits) {
			return numberOf(digits)
		}
	} else if uint(length-1) < 16 {
		if high, low := digitsAt(base, from, length-8), digitsAt(base, from+length-8, 8); areDigits(high) && areDigits(low) {
			return numberOf(high)*1e8 + numberOf(low)
		}
	}
	return math.MaxUint64
}

func fillDoubles(c *column) int {
	for i := range c.count {
		from, length := c.content(i)
		if c.skips(length) {
			continue
		}
		// Both the digits and the power of ten are exact, so their quotient is rounded correctly.
		if digits, decimals, isPlain := decimalAt(c.base, from, length, c.syntax.decimalComma); isPlain {
			store(&c.cells, i, float64(digits)/float64(int64(powersOfTen[decimals])))
			continue
		}
		if length < 1 || c.number(from) != from+length {
			return i
		}
		number, err := strconv.ParseFloat(viewAt(c.base, from, length), 64)
		if err != nil || number == 0 { // Formats differ on the sign of zero.
			return i
		}
		store(&c.cells, i, number)
	}
	return c.count
}

func fillDecimals(c *column) int {
	for i := range c.count {
		from, length := c.content(i)
		if c.skips(length) {
			continue
		}
		digits, decimals, isPlain := decimalAt(c.base, from, length, c.syntax.decimalComma)
		if !isPlain {
			return i
		}
		number, err := value.NewDecimal(digits, int32(decimals)).Fitted(c.Precision, c.Scale)
		if err != nil {
			return i
		}
		store(&c.cells, i, number)
	}
	return c.count
}

func fillMoments(c *column) int {
	for i := range c.count {
		from, length := c.content(i)
		if ticks, isUsual := c.moment(viewAt(c.base, from, max(length, 0))); isUsual {
			store(&c.cells, i, ticks)
		} else if !c.skips(length) {
			return i
		}
	}
	return c.count
}

func (c *column) moment(text string) (ticks int64, isUsual bool) {
	if table := c.syntax.table; table != nil && c.Kind != format.KindTime {
		return table.usualMoment(c.Field, text)
	}
	return usualTimestamp(c.Field, text)
}
