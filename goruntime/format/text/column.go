package text

import (
	"math"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/value"
)

// The stop after a cell of JSON may be one of these. That of a null makes its cell empty.
const (
	// absentEnd is for a key that the record lacks. The stop before it is 0 too.
	absentEnd = 0
	// unusualEnd is for an object, an array, or a text with an escape.
	unusualEnd = -1
)

// column is the part of a run's plan that fills one field.
type column struct {
	// This is all that a kernel needs, and assembly reads it too.
	cells
	*format.Field
	// index is that of the field, and position that of the stop before its cell among a record's.
	index, position int
	// kernel, unless it is nil, returns how many cells it has taken before the first that is not plain.
	kernel func(*column) int
	// parts are those of a ROW that have cells of their own.
	parts   []column
	packing packing
	syntax  *cellSyntax
	// scratch takes the values that are only checked.
	scratch format.Scratch
}

// cells are consecutive cells of a column, and the places for their values. A cell includes its quotes.
type cells struct {
	jsonCursor
	// stops points to the stop before the first cell, and stride is the bytes to that of the next.
	stops         unsafe.Pointer
	stride, count int
	// values points to the place of the first value, and spacing is the bytes to that of the next.
	values  unsafe.Pointer
	spacing uintptr
	// most bounds the size of an integer, or the bytes of a text. valueSize is the bytes of an integer's place.
	most      uint64
	valueSize uintptr
	// mark is stored so many bytes after each value, unless that is 0.
	markAt uintptr
	mark   uint8
	// mayLack and mayBeEmpty are set if nothing needs to be done for such a cell.
	mayLack, mayBeEmpty bool
}

// cellSyntax is what kernels must know of a format's rules.
type cellSyntax struct {
	emptyIsNull, needsAllKeys bool
	decimalComma              bool
	// altersTexts is set if a plain text may yet lose its last spaces, or stand for NULL.
	altersTexts bool
	// table is nil unless the format is that of a table.
	table *cellRules
	// packer is nil unless the cells are JSON.
	packer *packer
}

func (s *cellSyntax) newColumn(f *format.Field, index, position int) column {
	c := column{Field: f, index: index, position: position, syntax: s}
	c.mayLack, c.mayBeEmpty, c.mark = f.Nullable && !s.needsAllKeys, f.Nullable && s.emptyIsNull, 1
	if f.Nullable {
		c.markAt = f.Valid - f.Offset
	}
	switch isPlain := f.Spelling == nil; {
	case f.Kind == format.KindText && !s.altersTexts:
		if c.kernel, c.most = fillTexts, maxRecord; f.Length > 0 {
			c.most = uint64(f.Length)
		}
	case f.Kind == format.KindBoolean:
		c.kernel = fillBooleans
	case f.Kind == format.KindByte:
		c.kernel, c.most = fillIntegers[int8], math.MaxInt8
	case f.Kind == format.KindSmallInt:
		c.kernel, c.most = fillIntegers[int16], math.MaxInt16
	case f.Kind == format.KindInteger:
		c.takeIntegers(4, math.MaxInt32)
	case f.Kind == format.KindBigInt:
		c.takeIntegers(8, math.MaxInt64)
	case f.Kind == format.KindDouble:
		c.kernel = fillDoubles
	case f.Kind == format.KindDecimal:
		c.kernel = fillDecimals
	case f.Kind == format.KindTimestamp && isPlain:
		c.kernel = fillMoments
	case f.Kind == format.KindTimestamp && f.Spelling.Unit == value.Milliseconds && f.PerMilli() == 1 && s.table == nil:
		c.takeIntegers(8, uint64(value.Milliseconds.Limit()-1))
	case f.Kind == format.KindTime && isPlain:
		c.takeTimes()
	}
	return c
}

// takesAnyText reports whether no cell of CSV, and no single value of JSON, can be a problem for a field.
func takesAnyText(f *format.Field) bool {
	return f.Kind == format.KindText && f.Nullable && f.Length == 0
}

func (c *column) takeIntegers(size uintptr, most uint64) {
	if c.kernel, c.valueSize, c.most = fillIntegers[int64], size, most; size == 4 {
		c.kernel = fillIntegers[int32]
	}
	if kernel := integersByVectors(); kernel != nil {
		c.kernel = kernel
	}
}

// takeTimes is for the time field, whose kind is the mark of each value.
func (c *column) takeTimes() {
	c.takeIntegers(8, math.MaxInt64)
	c.mayLack, c.mayBeEmpty, c.markAt = true, false, unsafe.Offsetof(format.Time{}.Kind)
	integers := c.kernel
	c.kernel = func(c *column) int {
		c.mark = uint8(format.IntegerTime)
		if taken := integers(c); taken > 0 {
			return taken
		}
		c.mark = uint8(format.DateTime)
		return fillMoments(c)
	}
}

// aim prepares a call of the kernel.
func (c *column) aim(stops *int32, row unsafe.Pointer, rowSize uintptr, time *format.Time, count int) {
	switch c.stops, c.count = unsafe.Pointer(stops), count; {
	case c.Kind == format.KindTime:
		c.values, c.spacing = unsafe.Pointer(time), unsafe.Sizeof(*time)
	case c.Unused:
		c.values, c.spacing = c.scratch.Row(c.Field), 0
	default:
		c.values, c.spacing = unsafe.Add(row, c.Offset), rowSize
	}
}
