// Package format turns bytes into rows and rows into bytes: CSV and JSON, plain or gzip.
//
// It is the twin of the Java package cqlgen.runtime.format. The vectors in testdata/vectors pin
// both to the same rows and the same messages.
package format

import (
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/value"
)

type kind uint8

const (
	kindBoolean kind = iota
	kindByte
	kindSmallInt
	kindInteger
	kindBigInt
	kindReal
	kindDouble
	kindDecimal
	kindText
	kindTimestamp
	kindDate
	kindTimeOfDay
	kindObject
	// kindTime is the extra time field: an integer or a date.
	kindTime
)

var kindNames = [...]string{
	"BOOLEAN", "BYTE", "SMALLINT", "INTEGER", "BIGINT", "REAL", "DOUBLE", "DECIMAL", "VARCHAR", "TIMESTAMP", "DATE", "TIME", "OBJECT",
}

// Field lists the types that hold an attribute. The plain ones are NOT NULL.
type Field interface {
	bool | int8 | int16 | int32 | int64 | float32 | float64 | value.Decimal | string |
		value.Null[bool] | value.Null[int8] | value.Null[int16] | value.Null[int32] | value.Null[int64] |
		value.Null[float32] | value.Null[float64] | value.Null[value.Decimal] | value.Null[string]
}

// Column ties an attribute to a field of a row.
type Column struct {
	field
	address unsafe.Pointer
	size    uintptr
}

// field says what values an attribute takes, and where in a row they are.
type field struct {
	kind     kind
	nullable bool
	// unused values are checked, but not stored.
	unused bool
	// offset locates the value in a row, and valid the flag that follows it if it is nullable.
	offset, valid uintptr
	// length is the most code points of a text, or 0 for no limit.
	length int
	name   string
}

// Attribute describes the attribute that is stored at an address. The field's type gives its type.
func Attribute[F Field](name string, address *F) Column {
	c := Column{field: field{name: name}, address: unsafe.Pointer(address), size: unsafe.Sizeof(*address)}
	switch any(address).(type) {
	case *bool, *value.Null[bool]:
		describe[bool](&c, kindBoolean)
	case *int8, *value.Null[int8]:
		describe[int8](&c, kindByte)
	case *int16, *value.Null[int16]:
		describe[int16](&c, kindSmallInt)
	case *int32, *value.Null[int32]:
		describe[int32](&c, kindInteger)
	case *int64, *value.Null[int64]:
		describe[int64](&c, kindBigInt)
	case *float32, *value.Null[float32]:
		describe[float32](&c, kindReal)
	case *float64, *value.Null[float64]:
		describe[float64](&c, kindDouble)
	case *value.Decimal, *value.Null[value.Decimal]:
		describe[value.Decimal](&c, kindDecimal)
	case *string, *value.Null[string]:
		describe[string](&c, kindText)
	}
	return c
}

func describe[V comparable](c *Column, k kind) {
	var null value.Null[V]
	c.kind = k
	c.nullable = c.size != unsafe.Sizeof(null.V)
	c.offset, c.valid = unsafe.Offsetof(null.V), unsafe.Offsetof(null.Valid)
}

// Timestamp describes a TIMESTAMP attribute.
func Timestamp[F int64 | value.Null[int64]](name string, address *F) Column {
	return Attribute(name, address).as(kindTimestamp)
}

// Date describes a DATE attribute.
func Date[F int64 | value.Null[int64]](name string, address *F) Column {
	return Attribute(name, address).as(kindDate)
}

// TimeOfDay describes a TIME attribute.
func TimeOfDay[F int64 | value.Null[int64]](name string, address *F) Column {
	return Attribute(name, address).as(kindTimeOfDay)
}

// Object describes an OBJECT attribute.
func Object[F string | value.Null[string]](name string, address *F) Column {
	return Attribute(name, address).as(kindObject)
}

func (c Column) as(k kind) Column {
	c.kind = k
	return c
}

// Length limits a text attribute to so many code points.
func (c Column) Length(codePoints int) Column {
	c.length = codePoints
	return c
}

// Schema knows where in a T each attribute is. Readers and encoders loop over that table, which
// costs no call and no reflection for a value, whatever the order of a file's columns.
type Schema[T any] struct{ fields []field }

// NewSchema calls columns once. It panics unless each column is a field of the row it was given.
func NewSchema[T any](columns func(row *T) []Column) *Schema[T] {
	row := new(T)
	s := &Schema[T]{}
	for _, c := range columns(row) {
		offset := uintptr(c.address) - uintptr(unsafe.Pointer(row))
		if offset >= unsafe.Sizeof(*row) || offset+c.size > unsafe.Sizeof(*row) {
			panic("format: the column " + c.name + " is not a field of its row")
		}
		c.offset += offset
		c.valid += offset
		s.fields = append(s.fields, c.field)
	}
	return s
}

// Names returns the names of the attributes, in order.
func (s *Schema[T]) Names() []string {
	names := make([]string, len(s.fields))
	for i, f := range s.fields {
		names[i] = f.name
	}
	return names
}

// store sets a field of a row. V must be the type of the field's kind.
func store[V any](f *field, row unsafe.Pointer, v V) {
	if !f.unused {
		*(*V)(unsafe.Add(row, f.offset)) = v
		if f.nullable {
			*(*bool)(unsafe.Add(row, f.valid)) = true
		}
	}
}

func load[V any](f *field, row unsafe.Pointer) V { return *(*V)(unsafe.Add(row, f.offset)) }

func (f *field) isNull(row unsafe.Pointer) bool {
	return f.nullable && !*(*bool)(unsafe.Add(row, f.valid))
}
