// Package ast is the syntax tree of a CQL program.
//
// A tree may have holes where the text had a syntax error. That error has been reported, so later
// stages say nothing about a hole, nor about whatever it might have held.
package ast

import "github.com/cqlgen/cqlgen/diag"

// MaxNesting is how deep an expression may be.
const MaxNesting = 200

// Node is any part of a program.
type Node interface{ Place() diag.Span }

// Program is the statements of one file.
type Program struct{ Statements []Statement }

// Statement is a *StreamSchema, *TableSchema, *SQLQuery, *NamedWindow, *Query or *BadStatement.
type Statement interface {
	Node
	isStatement()
}

func (*StreamSchema) isStatement() {}
func (*TableSchema) isStatement()  {}
func (*SQLQuery) isStatement()     {}
func (*NamedWindow) isStatement()  {}
func (*Query) isStatement()        {}
func (*BadStatement) isStatement() {}

// Name is a name as it was written, without any backquotes.
type Name struct {
	diag.Span
	Text string
}

// BadStatement is a hole in place of a statement.
type BadStatement struct {
	diag.Span
	// Names are those that it may have been meant to declare.
	Names []*Name
}

// Attributes are the columns of a stream or a table.
type Attributes struct {
	List []*Attribute
	// HasHoles is set if some are missing from List.
	HasHoles bool
}

// Attribute declares a column.
type Attribute struct {
	Name    *Name
	Type    *Type
	NotNull bool
}

// Type is a type's name and the numbers in brackets after it.
type Type struct {
	Name  *Name
	Sizes []*Number
}

// StreamSchema is CREATE STREAMSCHEMA.
type StreamSchema struct {
	diag.Span
	Name       *Name
	Attributes Attributes
	Time       *TimestampBy
}

// TimestampBy names the time attribute. Unit and Lateness may be nil.
type TimestampBy struct {
	diag.Span
	Attribute, Unit *Name
	Lateness        *Amount
}

// TableSchema is DECLARE TABLESCHEMA.
type TableSchema struct {
	diag.Span
	Name       *Name
	Attributes Attributes
}

// SQLQuery is SQL_query name = "text".
type SQLQuery struct {
	diag.Span
	Name *Name
	Text *String
}

// NamedWindow is CREATE TUPLEWINDOW, TIMEWINDOW or BATCHWINDOW.
type NamedWindow struct {
	diag.Span
	Name   *Name
	Window *Window
}

// WindowKind is the keyword that a window is written with.
type WindowKind string

// The kinds of window. Range and Rows stand in brackets.
const (
	TupleWindow WindowKind = "TUPLEWINDOW"
	TimeWindow  WindowKind = "TIMEWINDOW"
	BatchWindow WindowKind = "BATCHWINDOW"
	Range       WindowKind = "RANGE"
	Rows        WindowKind = "ROWS"
)

// Window is a window in any of its spellings.
type Window struct {
	diag.Span
	Kind WindowKind
	// Advance is nil for a bracket window without a step, and is Size for [n].
	Size, Advance *Amount
	// Open and Close are the conditions of a BatchWindow, which has no Size.
	Open, Close Expr
	// On is the time attribute that a bracket window names, or nil.
	On *Name
}

// Amount is a count or a duration.
type Amount struct {
	diag.Span
	Negative bool
	// Units is empty for a bare number, and otherwise as long as Numbers.
	Numbers []*Number
	Units   []*Name
}
