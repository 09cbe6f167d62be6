// Package types defines the types of attributes and expressions.
package types

import "fmt"

// Kind is a type without its length or nullability.
type Kind uint8

// The kinds. Numbers are listed from narrowest to widest, so max gives the wider of two.
const (
	// Invalid is the kind of an expression that has an error. It never reaches a graph.
	Invalid Kind = iota
	Boolean
	Byte
	SmallInt
	Integer
	BigInt
	Real
	Double
	// Decimal is exact, with up to 200 digits on each side of its point. A value keeps its scale, the
	// number of its decimals, but equal values are one key, which has no trailing zeros.
	Decimal
	// Text is CHAR and VARCHAR, which differ only in spelling.
	Text
	// Timestamp counts milliseconds since 1970 in UTC.
	Timestamp
	// Date is held as the Timestamp of its midnight in UTC.
	Date
	// Time is a time of day, held as milliseconds since midnight.
	Time
	// Object is any JSON value but null, held as its compact text.
	Object
)

var kindNames = [...]string{
	Invalid: "invalid", Boolean: "BOOLEAN", Byte: "BYTE", SmallInt: "SMALLINT", Integer: "INTEGER",
	BigInt: "BIGINT", Real: "REAL", Double: "DOUBLE", Text: "VARCHAR", Timestamp: "TIMESTAMP",
	Decimal: "DECIMAL", Date: "DATE", Time: "TIME", Object: "OBJECT",
}

// String returns the kind's CQL spelling.
func (k Kind) String() string { return kindNames[k] }

// IsInteger reports whether k is one of the four integer kinds.
func (k Kind) IsInteger() bool { return k >= Byte && k <= BigInt }

// IsFloating reports whether k is REAL or DOUBLE.
func (k Kind) IsFloating() bool { return k == Real || k == Double }

// IsNumber reports whether k takes part in arithmetic.
func (k Kind) IsNumber() bool { return k.IsInteger() || k.IsFloating() || k == Decimal }

// IsTemporal reports whether k is TIMESTAMP, DATE or TIME.
func (k Kind) IsTemporal() bool { return k == Timestamp || k == Date || k == Time }

// Type is a kind with its constraints. The zero constraints allow any value, NULL included.
type Type struct {
	Kind Kind
	// Length is the most code points that a Text value has, or 0 for no limit.
	Length int
	// NotNull promises that no value is NULL.
	NotNull bool
}

// String returns the type's CQL spelling.
func (t Type) String() string {
	s := t.Kind.String()
	if t.Length > 0 {
		s += fmt.Sprintf("(%d)", t.Length)
	}
	if t.NotNull {
		s += " NOT NULL"
	}
	return s
}

// Unit is what an integer that holds a time counts.
type Unit int64

// The units, as their length in milliseconds.
const (
	Milliseconds Unit = 1
	Seconds      Unit = 1000
)
