package ast

import "github.com/cqlgen/cqlgen/diag"

// Query is a SELECT. What it lacks is nil.
type Query struct {
	diag.Span
	Into     *Name
	Select   *Select
	From     *From
	Where    *Condition
	SQL      *OnSQL
	Using    *Using
	Group    *Group
	Having   *Condition
	Parallel *Amount
	// HasHoles is set if a clause is missing because of a syntax error.
	HasHoles bool
}

// Select is the select list.
type Select struct {
	diag.Span
	Items []*Item
}

// Item is an expression with an optional alias, or if Value is nil, a * with an optional qualifier.
type Item struct {
	diag.Span
	Value     Expr
	Alias     *Name
	Qualifier *Name
}

// From lists a query's sources.
type From struct {
	diag.Span
	Sources []*Source
}

// Source is a stream or a table in FROM.
type Source struct {
	diag.Span
	Name   *Name
	Window *Window
	Alias  *Name
	// Joined is set if JOIN comes before the source, and On is that JOIN's condition.
	Joined bool
	On     Expr
}

// Condition is a WHERE or a HAVING.
type Condition struct {
	diag.Span
	Test Expr
}

// OnSQL is the database clause.
type OnSQL struct {
	diag.Span
	Query, Table *Name
	Args         []Expr
	Results      []*Reference
}

// Using has the name of a window or the window itself.
type Using struct {
	diag.Span
	Name   *Name
	Window *Window
}

// Group is GROUP [OVER window] BY keys.
type Group struct {
	diag.Span
	Over *Window
	Keys []Expr
}
