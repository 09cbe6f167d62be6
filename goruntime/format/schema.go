// Package format says how bytes become rows, and rows bytes. The formats lie in the packages below it, and
// it holds what they share: schemas, batches, the matching of names, the values of cells, and encodings.
//
// It is the twin of the Java package cqlgen.runtime.format. The vectors in testdata/vectors pin
// both to the same rows and the same messages.
package format

import (
	"strings"
	"sync"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/value"
)

// Kind is the type of a field.
type Kind uint8

// The kinds.
const (
	KindBoolean Kind = iota
	KindByte
	KindSmallInt
	KindInteger
	KindBigInt
	KindReal
	KindDouble
	KindDecimal
	KindText
	KindTimestamp
	KindDate
	KindTimeOfDay
	KindObject
	KindBytes
	KindArray
	KindMap
	KindMultiset
	KindRow
	// KindTime is the extra time field: a number or a date.
	KindTime
)

var kindNames = [...]string{
	"BOOLEAN", "BYTE", "SMALLINT", "INTEGER", "BIGINT", "REAL", "DOUBLE", "DECIMAL", "VARCHAR", "TIMESTAMP", "DATE", "TIME", "OBJECT", "BYTES",
	"ARRAY", "MAP", "MULTISET", "ROW", "the time",
}

// Holder lists the types that hold an attribute. The plain ones are NOT NULL.
type Holder interface {
	bool | int8 | int16 | int32 | int64 | float32 | float64 | value.Decimal | string |
		value.Null[bool] | value.Null[int8] | value.Null[int16] | value.Null[int32] | value.Null[int64] |
		value.Null[float32] | value.Null[float64] | value.Null[value.Decimal] | value.Null[string]
}

// Column ties an attribute to a field of a row.
type Column struct {
	field   Field
	address unsafe.Pointer
	size    uintptr
}

// Field says what values an attribute takes, and where in a row they are.
type Field struct {
	Kind     Kind
	Nullable bool
	// Unused values are checked, but not stored.
	Unused bool
	// Offset locates the value in a row, and Valid the flag that follows it if it is nullable.
	Offset, Valid uintptr
	// Length is the most code points of a text, or 0 for no limit.
	Length int
	// Precision is the most digits of a DECIMAL, which is then rounded to Scale, or 0 for no limit.
	Precision, Scale int
	Name             string
	// Style is that of a time of Flink SQL, whose Scale is then its digits of a second.
	Style TimeStyle
	// Spelling is how a record has a time, or nil.
	Spelling *value.Spelling
	// Parts are those of a nested kind: an element, a key and a value, or fields. A field of a ROW has its own
	// name as its Key, and QuotedKey is that in JSON, with its colon.
	Parts          []Field
	Key, QuotedKey string

	// holder is the first kind that is held as this one is.
	holder Kind
}

// Attribute describes the attribute that is stored at an address. The field's type gives its type.
func Attribute[F Holder](name string, address *F) Column {
	c := Column{field: Field{Name: name}, address: unsafe.Pointer(address), size: unsafe.Sizeof(*address)}
	switch any(address).(type) {
	case *bool, *value.Null[bool]:
		describe[bool](&c, KindBoolean)
	case *int8, *value.Null[int8]:
		describe[int8](&c, KindByte)
	case *int16, *value.Null[int16]:
		describe[int16](&c, KindSmallInt)
	case *int32, *value.Null[int32]:
		describe[int32](&c, KindInteger)
	case *int64, *value.Null[int64]:
		describe[int64](&c, KindBigInt)
	case *float32, *value.Null[float32]:
		describe[float32](&c, KindReal)
	case *float64, *value.Null[float64]:
		describe[float64](&c, KindDouble)
	case *value.Decimal, *value.Null[value.Decimal]:
		describe[value.Decimal](&c, KindDecimal)
	case *string, *value.Null[string]:
		describe[string](&c, KindText)
	}
	return c
}

func describe[V comparable](c *Column, k Kind) {
	var null value.Null[V]
	c.field.Kind, c.field.holder = k, k
	c.field.Nullable = c.size != unsafe.Sizeof(null.V)
	c.field.Offset, c.field.Valid = unsafe.Offsetof(null.V), unsafe.Offsetof(null.Valid)
}

// Timestamp describes a TIMESTAMP attribute.
func Timestamp[F int64 | value.Null[int64]](name string, address *F) Column {
	return Attribute(name, address).as(KindTimestamp)
}

// Date describes a DATE attribute.
func Date[F int64 | value.Null[int64]](name string, address *F) Column {
	return Attribute(name, address).as(KindDate)
}

// TimeOfDay describes a TIME attribute.
func TimeOfDay[F int64 | value.Null[int64]](name string, address *F) Column {
	return Attribute(name, address).as(KindTimeOfDay)
}

// Object describes an OBJECT attribute.
func Object[F string | value.Null[string]](name string, address *F) Column {
	return Attribute(name, address).as(KindObject)
}

// Binary describes a BYTES attribute.
func Binary[F string | value.Null[string]](name string, address *F) Column {
	return Attribute(name, address).as(KindBytes)
}

func (c Column) as(k Kind) Column {
	c.field.Kind = k
	return c
}

// Length limits a text attribute to so many code points.
func (c Column) Length(codePoints int) Column {
	c.field.Length = codePoints
	return c
}

// Digits makes an attribute a DECIMAL(precision, scale).
func (c Column) Digits(precision, scale int) Column {
	c.field.Precision, c.field.Scale = precision, scale
	return c
}

// Shape knows where in a row each attribute is. Readers and encoders loop over that table, which
// costs no call and no reflection for a value, whatever the order of a file's columns.
type Shape struct {
	Fields []Field
	// RowSize is the distance from one row of a batch to the next.
	RowSize uintptr
	batches sync.Pool
}

// Schema is the shape of a T.
type Schema[T any] struct{ *Shape }

// NewSchema calls columns once. It panics unless each column is a field of the row it was given.
func NewSchema[T any](columns func(row *T) []Column) *Schema[T] {
	row := new(T)
	s := &Shape{RowSize: unsafe.Sizeof(*row)}
	s.batches.New = func() any { return &Batch{rows: new(rowsOf[T]), shape: s} }
	for _, c := range columns(row) {
		offset := uintptr(c.address) - uintptr(unsafe.Pointer(row))
		if offset >= unsafe.Sizeof(*row) || offset+c.size > unsafe.Sizeof(*row) {
			panic("format: the column " + c.field.Name + " is not a field of its row")
		}
		c.field.Offset += offset
		c.field.Valid += offset
		s.Fields = append(s.Fields, c.field)
	}
	return &Schema[T]{s}
}

// TextBytes adds up the lengths of a row's texts and nested values.
func (s *Shape) TextBytes(row unsafe.Pointer) (bytes int) {
	for i := range s.Fields {
		if f := &s.Fields[i]; f.holder == KindText {
			bytes += len(*(*string)(unsafe.Add(row, f.Offset)))
		}
	}
	return bytes
}

// Names returns the names of the attributes, in order.
func (s *Shape) Names() []string {
	names := make([]string, len(s.Fields))
	for i, f := range s.Fields {
		names[i] = f.Name
	}
	return names
}

// Store sets a field of a row. V must be the type of the field's kind.
func Store[V any](f *Field, row unsafe.Pointer, v V) {
	if !f.Unused {
		*(*V)(unsafe.Add(row, f.Offset)) = v
		if f.Nullable {
			*(*bool)(unsafe.Add(row, f.Valid)) = true
		}
	}
}

// Clear undoes [Store].
func (f *Field) Clear(row unsafe.Pointer) {
	switch f.holder {
	case KindText:
		Store(f, row, "")
	case KindDecimal:
		Store(f, row, value.Decimal{})
	default:
		clear(unsafe.Slice((*byte)(unsafe.Add(row, f.Offset)), f.Valid-f.Offset))
	}
	if f.Nullable {
		*(*bool)(unsafe.Add(row, f.Valid)) = false
	}
}

// Detach copies the field's text, if it holds any, so that a row can outlast its event.
func (f *Field) Detach(row unsafe.Pointer) {
	if f.holder == KindText {
		text := (*string)(unsafe.Add(row, f.Offset))
		*text = strings.Clone(*text)
	}
}

// Load is the reverse of [Store], for a value that is not NULL.
func Load[V any](f *Field, row unsafe.Pointer) V { return *(*V)(unsafe.Add(row, f.Offset)) }

// IsNull reports whether a row has NULL in the field.
func (f *Field) IsNull(row unsafe.Pointer) bool {
	return f.Nullable && !*(*bool)(unsafe.Add(row, f.Valid))
}
