// Package operator holds the state of the operators of a generated Go program.
//
// Source, Filter, Map, Union and Sink have no state, so generated code spells them out as plain
// statements. What is here follows one contract:
//
//   - One goroutine makes all calls, and time, which the [Clock] tells, never goes back.
//   - An operator hands each result on before it makes the next. A graph has no cycles, so nothing
//     calls an operator while it is handing on a result.
//   - Generated code keeps late events away from operators that use time.
//   - Text may point into a chunk of input, which is reused once its events have been handled. Whatever
//     keeps text copies it first.
//
// Bookkeeping is done by number in code that is not generic, and only a thin layer knows a query's
// types. That keeps what is compiled for each query small.
//
// # Saved state
//
// The files named state save and restore the operators, as the numbers and texts of the package state.
// Indexes, heaps and most timers are rebuilt. A list follows its length, a key is its own bytes, a time
// is mostly its difference from the one before, and a query's struct is its fields in order.
//
//	Closing windows     each group's slices of partial aggregates, and its distinct values
//	Join                each side's events that are still in their window
//	Rolling             each group's aggregates, and the rows that have yet to leave
//	Window, WindowJoin  each group's aggregates, and each partition's rows and deadline
//	Pattern             the instances, and each match's slots, progress and waits
//	Combine, Without    the rows that wait
//	Top                 the rows of the present instant
//	DistinctOn          the keys, each with the time that it is forgotten
//	Broadcast           the keys
//
// Every later release must read these bytes, which testdata/state.txt pins. That also binds the bytes of
// keys, and the generator's choice of an operator and of the fields that it keeps.
package operator
