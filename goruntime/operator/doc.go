// Package operator has what the operators of a generated Go program share, and those that only thin out
// or delay a stream. The others are in the packages below it.
//
// Source, Filter, Map, Union and Sink have no state, so generated code spells them out as plain
// statements. The rest follow one contract:
//
//   - One goroutine makes all calls, and time, which the [Clock] tells, never goes back. Cores that share an
//     operator each have their own, with some of the keys.
//   - An operator hands each result on before it makes the next. A graph has no cycles, so nothing
//     calls an operator while it is handing on a result.
//   - Generated code keeps late events away from operators that use time.
//   - Text may point into a chunk of input, which is reused once its events have been handled. Whatever
//     keeps text copies it first.
//   - What an operator remembers is in the primitives of the package state, which its [State] lists.
//
// Bookkeeping is mostly done by number in code that is not generic, and only a thin layer knows a query's
// types. That keeps what is compiled for each query small.
//
// Every later release must read what the operators save, which the files in testdata pin. That also binds
// the bytes of keys, and the generator's choice of an operator and of the fields that it keeps.
package operator
