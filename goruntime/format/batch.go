package format

import (
	"fmt"
	"slices"
	"unsafe"
)

// TimeKind says what a record's time field held.
type TimeKind uint8

// The kinds of time.
const (
	// NoTime is for a record that lacks the field.
	NoTime TimeKind = iota
	NullTime
	// IntegerTime is in a unit that the caller knows.
	IntegerTime
	// DateTime is in milliseconds.
	DateTime
	// FractionTime is in thousandths of that unit.
	FractionTime
)

// Time is the value of a record's time field.
type Time struct {
	Value int64
	Kind  TimeKind
}

// Malformed is a record that does not fit its schema.
type Malformed struct {
	// Before is the index that the record would have had among the rows.
	Before int
	Line   int64
	// Reason names the input, the line and the cause. Text is the record without its line ending,
	// or the start of one that is too long.
	Reason, Text string
	// IsTombstone is set for a message without a value, which is only counted.
	IsTombstone bool
}

// Position is a place between two batches of a file. The zero value is the file's start.
type Position struct {
	// Offset is above 0, and rises in a unit of the format's own: for text, bytes of UTF-8 after any
	// byte-order mark. Line is the line there.
	Offset, Line int64
	// AfterReturn is set if a line feed there would end no line, and InArray inside a JSON array.
	AfterReturn, InArray bool
}

// Dialect is what it takes to decode a record apart from its input. A checkpoint keeps it with the
// events that wait. Text sets at most one of Serde, Separator and Message, and with none it is JSON.
type Dialect struct {
	// Header is what the start of a file says of its records, and may be binary.
	Header    string
	Separator string
	Serde     *Serde
	// Message is set for a record that came as one.
	Message bool
}

// Batch holds consecutive records of an input. Its strings may point into Data, and are valid until
// Release. Whoever keeps one longer must clone it.
type Batch struct {
	// Times has an entry for each row, or none if no time field is wanted or a CSV file lacks it.
	Times     []Time
	Malformed []Malformed
	// Notices tell the user how the input was read.
	Notices []string
	// Dialect is the same for all batches of an input.
	Dialect *Dialect
	// End is where a file goes on after the batch.
	End Position
	// IsTail is set for what follows a file's last whole record, and so may be only half written.
	IsTail bool

	// Data holds the records, which may be binary, and spans places that of each row.
	Data  string
	Spans []Span
	// Block and Packed are memory that stays with the batch when it is released, for a reader to use again.
	Block, Packed []byte
	// Lenders are batches that its strings point into. They are released with it.
	Lenders []*Batch
	// Wrapper is for whoever takes the batch.
	Wrapper any

	rows      rows
	firstLine int64
	shape     *Shape
}

// Span places a record in a batch's Data. Its line counts from the batch's first.
type Span struct {
	Start, End int32
	Line       int64
}

// rows is the side of a batch that knows their type.
type rows interface {
	// room returns the first of some cleared rows, which follow those that are kept.
	room(kept, wanted int) unsafe.Pointer
	at(row int) unsafe.Pointer
}

type rowsOf[T any] []T

func (r *rowsOf[T]) at(row int) unsafe.Pointer { return unsafe.Pointer(&(*r)[row]) }

func (r *rowsOf[T]) room(kept, wanted int) unsafe.Pointer {
	if kept+wanted > len(*r) {
		grown := slices.Grow((*r)[:kept], wanted)
		*r = grown[:cap(grown)]
	}
	if wanted == 1 {
		var cleared T
		(*r)[kept] = cleared
	} else {
		clear((*r)[kept : kept+wanted])
	}
	return unsafe.Pointer(&(*r)[kept])
}

// Rows returns the rows of a batch that was made for a [Schema] of T.
func Rows[T any](b *Batch) []T { return (*b.rows.(*rowsOf[T]))[:b.Len()] }

// NewBatch returns an empty batch.
func (s *Shape) NewBatch() *Batch { return s.batches.Get().(*Batch) }

// Release lets the batch be reused. Any goroutine may call it, at most once.
func (b *Batch) Release() {
	for _, lender := range b.Lenders {
		lender.Release()
	}
	*b = Batch{Times: b.Times[:0], Spans: b.Spans[:0], Block: b.Block, Packed: b.Packed, rows: b.rows, shape: b.shape}
	b.shape.batches.Put(b)
}

// Len counts the rows.
func (b *Batch) Len() int { return len(b.Spans) }

// Line returns the line on which the record of a row starts.
func (b *Batch) Line(row int) int64 { return b.firstLine + b.Spans[row].Line }

// Text returns the record of a row as read, without its line ending.
func (b *Batch) Text(row int) string { return b.Data[b.Spans[row].Start:b.Spans[row].End] }

// Room returns the first of some cleared rows behind the last one. Each counts only once it has a span.
func (b *Batch) Room(rows int) unsafe.Pointer { return b.rows.room(len(b.Spans), rows) }

// Row returns one that counts.
func (b *Batch) Row(row int) unsafe.Pointer { return b.rows.at(row) }

// Keep makes the next row count.
func (b *Batch) Keep(s Span) { b.Spans = append(b.Spans, s) }

// Reject adds a record that makes no row. Its line counts as that of a span does.
func (b *Batch) Reject(line int64, text, cause string) {
	b.Malformed = append(b.Malformed, Malformed{Before: b.Len(), Line: line, Reason: cause, Text: text})
}

// Number completes a batch: it makes lines count from the start of the input, and puts the input's name
// and the line before each reason.
func (b *Batch) Number(name string, firstLine int64) {
	b.firstLine = firstLine
	for i := range b.Malformed {
		m := &b.Malformed[i]
		m.Line += firstLine
		m.Reason = fmt.Sprintf("%s:%d: %s", name, m.Line, m.Reason)
	}
}
