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
// The files named state save and restore the operators. Checkpoints hold what they write, and with it the
// bytes of keys, so every later release must be able to read both.
//
// Bookkeeping is done by number in code that is not generic, and only a thin layer knows a query's
// types. That keeps what is compiled for each query small.
package operator
