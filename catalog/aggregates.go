package catalog

import (
	"fmt"

	"github.com/cqlgen/cqlgen/types"
)

// Aggregate is a function of the rows of a group. Closing and rolling windows have the same.
type Aggregate struct {
	// ID is its graph.AggregateFunc. Saved state depends on it, so it never changes.
	ID    string
	Names Names
	// Param is zero if it has no argument. Its As is for the kinds that no accumulator is On; integers go
	// to BigInt instead, if one is On that.
	Param Param
	// Result is the kind of its value, or Invalid for the type of its argument.
	Result types.Kind
	// KeepsNull is set if it does not skip NULL.
	KeepsNull bool
	Empty     Empty
	// Picks is set if its value is that of one of the rows. Such an aggregate needs no Remove, since the
	// runtimes rank the rows that can leave.
	Picks Pick
	// MindsOrder is set if it picks no row, and yet shows the order of its rows.
	MindsOrder bool
	// TakesFraction is set if a constant from 0 to 1 follows its argument. Its accumulator's result takes that.
	TakesFraction bool
	// KeepsValues is set if its state grows with its values, and so is not merged. A closing window has one
	// accumulator for each group, and removes the values of each slice that leaves.
	KeepsValues bool
	// Required and Optional count the arguments after the first, and TakesPhrases is set if keywords may
	// follow them. These three are for Flink SQL.
	Required, Optional int
	TakesPhrases       bool
	// Accumulators are tried in order. An entry without any is spelt out by the checker in others.
	Accumulators []Accumulator
	Manual       Manual
}

// Empty says when an aggregate is NULL.
type Empty uint8

// The cases.
const (
	// NullForFew may be NULL however many values it has had.
	NullForFew Empty = iota
	// NullForNone is NULL just if it has had no value.
	NullForNone
	// ZeroForNone is never NULL.
	ZeroForNone
)

// Pick says which row an aggregate takes its value from.
type Pick uint8

// The picks.
const (
	NoPick Pick = iota
	Least
	Greatest
	Oldest
	Newest
)

// Accumulator is the state of an aggregate in the two runtimes.
type Accumulator struct {
	// On limits it to some kinds of argument.
	On types.Set
	// Go is a type of package value and Java a class, in which %s stands for the argument's type. A Java
	// class that Picks is constructed with that pick.
	Go, Java string
	// GoSlice, unless it is empty, is a smaller type for the slices of closing windows, which remove no value.
	GoSlice string
	// Safe promises that its result never fails. In Go, any other takes a *value.Overflow for that.
	Safe bool
}

var (
	addend  = Param{Takes: types.Numbers, Noun: "numbers", As: types.Double}
	ordered = Param{Takes: types.Scalars &^ booleans, Noun: "numbers, text or a TIMESTAMP"}
)

func aggregateDoc(arguments, text string) Manual { return Manual{arguments, text, Aggregation} }

// Aggregates has the aggregates, in the manual's order.
var Aggregates = []*Aggregate{
	{ID: "count_rows", Result: types.BigInt, Empty: ZeroForNone, Accumulators: []Accumulator{{Go: "CountRows", Java: "Count", Safe: true}}},
	{
		ID: "count", Names: everywhere("count"), Param: anyValue, Result: types.BigInt, Empty: ZeroForNone,
		Accumulators: []Accumulator{{Go: "Count[%s]", Java: "Count", Safe: true}},
		Manual:       aggregateDoc("x", "a BIGINT. `count(*)` counts the events"),
	},
	{ID: "sum", Names: Names{CQL: "sum", Siddhi: "sum"}, Param: addend, Empty: NullForNone, Accumulators: []Accumulator{
		{On: bigInts, Go: "SumInt", GoSlice: "SliceSumInt", Java: "LongSum"},
		{On: doubles, Go: "SumFloat", Java: "DoubleSum"},
		{On: decimals, Go: "SumDecimal", Java: "BigDecimalSum"},
	}, Manual: aggregateDoc("x", "a BIGINT for integers, a DOUBLE for floating numbers, and a DECIMAL for those")},
	{ID: "avg", Names: Names{CQL: "avg", Siddhi: "avg"}, Param: addend, Result: types.Double, Empty: NullForNone, Accumulators: []Accumulator{
		{On: bigInts, Go: "AvgInt", Java: "LongAvg", Safe: true},
		{On: doubles, Go: "AvgFloat", Java: "DoubleAvg", Safe: true},
		{On: decimals, Go: "AvgDecimal", Java: "BigDecimalAvg", Safe: true},
	}, Manual: aggregateDoc("x", "a DOUBLE")},
	derived("typed sum", "sum", addend, "keeps the type of x, but a DECIMAL has 38 digits"),
	derived("typed avg", "avg", addend, averagesType),
	derived("typed stddev_pop", "stddev_pop", addend, averagesType),
	derived("typed stddev_samp", "stddev_samp stddev", addend, averagesType),
	derived("typed var_pop", "var_pop", addend, averagesType),
	derived("typed var_samp", "var_samp variance", addend, averagesType),
	derived("first_value", "first_value", anyValue, "the first or the last x that is not NULL"),
	derived("last_value", "last_value", anyValue, "the first or the last x that is not NULL"),
	picking("min", everywhere("min"), ordered, Least, "Min", "keep the type of x: a number, a text or a time"),
	picking("max", everywhere("max"), ordered, Greatest, "Max", "keep the type of x: a number, a text or a time"),
	picking("firstval", Names{CQL: "firstval"}, anyValue, Oldest, "First", "x of the oldest or the newest event, even if that is NULL"),
	picking("lastval", Names{CQL: "lastval"}, anyValue, Newest, "Last", "x of the oldest or the newest event, even if that is NULL"),
	{ID: "stddev", Names: Names{CQL: "stddev stddev_pop", Siddhi: "stdDev"}, Param: addend, Result: types.Double, Empty: NullForNone, Accumulators: []Accumulator{
		{On: bigInts, Go: "StdDevInt", Java: "LongStdDev", Safe: true},
		{On: doubles, Go: "StdDevFloat", Java: "DoubleStdDev", Safe: true},
	}, Manual: aggregateDoc("x", "a DOUBLE: the standard deviation of the population")},
	{ID: "stddev_samp", Names: Names{CQL: "stddev_samp"}, Param: addend, Result: types.Double, Accumulators: []Accumulator{
		{On: bigInts, Go: "SampleDevInt", Java: "LongSampleDev", Safe: true},
		{On: doubles, Go: "SampleDevFloat", Java: "DoubleSampleDev"},
	}, Manual: aggregateDoc("x", "that of a sample, which is NULL for one value")},
	{
		ID: "listagg", Names: Names{SQL: "listagg"}, Param: text, Optional: 1,
		Manual: aggregateDoc("text [, 'separator']", "joins those that are not NULL, by default with commas"),
	},
	{ID: "array_agg", Names: Names{SQL: "array_agg"}, Param: anyValue, TakesPhrases: true, Manual: aggregateDoc("x [IGNORE NULLS]", "an ARRAY of the values")},
	derived("collect", "collect", anyValue, "a MULTISET of those that are not NULL"),
	{ID: "json_arrayagg", Names: Names{SQL: "json_arrayagg"}, Param: anyValue, TakesPhrases: true, Manual: aggregateDoc("x [NULL ON NULL]", "the text of a JSON array")},
	{
		ID: "json_objectagg", Names: Names{SQL: "json_objectagg"}, Param: text, Required: 1, TakesPhrases: true,
		Manual: aggregateDoc("KEY text VALUE x [ABSENT ON NULL]", "the text of a JSON object. If a key is NULL or repeats, the result is a reject"),
	},
	{ID: "listing", Param: anItem, Result: types.Array, Empty: NullForNone, MindsOrder: true, Accumulators: []Accumulator{{Go: "Listing", Java: "Listing", Safe: true}}},
	{
		ID: "var_pop", Names: Names{CQL: "var_pop"}, Param: addend, Result: types.Double, Empty: NullForNone,
		Accumulators: []Accumulator{{On: doubles, Go: "Variance", Java: "Variance"}}, Manual: aggregateDoc("x", "the squares of those two"),
	},
	{
		ID: "var_samp", Names: Names{CQL: "var_samp"}, Param: addend, Result: types.Double,
		Accumulators: []Accumulator{{On: doubles, Go: "SampleVariance", Java: "SampleVariance"}}, Manual: aggregateDoc("x", "the squares of those two"),
	},
	{
		ID: "percentile", Names: offered("percentile"), Param: addend, TakesFraction: true, Required: 1, KeepsValues: true, Result: types.Double, Empty: NullForNone,
		Accumulators: []Accumulator{{On: doubles, Go: "Percentile", Java: "Percentile", Safe: true}},
		Manual:       aggregateDoc("x, fraction", "a DOUBLE: exact, and interpolated between the two nearest values. The fraction is a constant from 0 to 1, and 0.5 gives the median"),
	},
}

const averagesType = "keep the type of x, so integers give a truncated result. A DECIMAL has 38 digits, and at least 6 decimals"

// derived declares an aggregate of Flink SQL that the checker spells out in others.
func derived(id, names string, param Param, text string) *Aggregate {
	return &Aggregate{ID: id, Names: Names{SQL: names}, Param: param, Manual: aggregateDoc("x", text)}
}

// Arity returns the least and the most arguments in Flink SQL.
func (a *Aggregate) Arity() (least, most int) { return 1 + a.Required, 1 + a.Required + a.Optional }

func picking(id string, names Names, param Param, pick Pick, goType, text string) *Aggregate {
	a := &Aggregate{
		ID: id, Names: names, Param: param, KeepsNull: pick == Oldest || pick == Newest, Empty: NullForNone, Picks: pick,
		Manual: aggregateDoc("x", text),
		Accumulators: []Accumulator{
			{On: counts, Go: goType + "[%s]", Java: "LongPick", Safe: true},
			{On: types.Floats, Go: goType + "[%s]", Java: "DoublePick", Safe: true},
			{On: texts | types.Nested, Go: goType + "Text", Java: "ObjectPick<%s>", Safe: true},
		},
	}
	if !a.KeepsNull {
		a.Accumulators = append(a.Accumulators, Accumulator{On: decimals, Go: goType + "Decimal", Java: "ObjectPick<%s>", Safe: true})
	}
	a.Accumulators = append(a.Accumulators, Accumulator{Go: goType + "[%s]", Java: "ObjectPick<%s>", Safe: true})
	return a
}

func (a *Aggregate) accumulator(kind types.Kind) *Accumulator {
	for i, accumulator := range a.Accumulators {
		if accumulator.On == 0 || accumulator.On.Has(kind) {
			return &a.Accumulators[i]
		}
	}
	return nil
}

// ArgumentKind returns the kind that an argument is converted to.
func (a *Aggregate) ArgumentKind(given types.Kind) types.Kind {
	switch {
	case a.accumulator(given) != nil:
		return given
	case given.IsInteger() && a.accumulator(types.BigInt) != nil:
		return types.BigInt
	default:
		return a.Param.As
	}
}

// Accumulator returns the state for a converted argument, whose kind is Invalid if there is none.
func (a *Aggregate) Accumulator(kind types.Kind) *Accumulator {
	accumulator := a.accumulator(kind)
	if accumulator == nil {
		panic(fmt.Sprintf("catalog: %s has no accumulator for %s", a.ID, kind))
	}
	return accumulator
}
