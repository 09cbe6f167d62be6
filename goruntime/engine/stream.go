package engine

import (
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/internal/core"
)

// Stream passes the rows of a named stream to whoever has asked for them.
type Stream[T any] struct {
	stream  core.Stream
	sink    *core.Sink
	encoder format.Encoder
	handler func(T)
	// table is nil unless it takes the rows, in place of the sink.
	table *table[T]
	// One row in every is written.
	every int64
	// last is a copy for the encoder. Handing it the row itself would move every row to the heap.
	last T
}

// NewStream declares a stream that is written only if the run asks for it.
func NewStream[T any](e *Engine, name string, schema *format.Schema[T]) *Stream[T] {
	s := &Stream[T]{}
	s.stream = core.Stream{Name: name, Shape: schema.Shape, Connect: s.connect, Untyped: untyped[T]{s}}
	e.program.Streams = append(e.program.Streams, &s.stream)
	return s
}

// NewOutput declares one of the program's outputs.
func NewOutput[T any](e *Engine, name string, schema *format.Schema[T]) *Stream[T] {
	s := NewStream(e, name, schema)
	s.stream.IsOutput = true
	return s
}

// Handle has a function called with each row, unless it is nil.
func (s *Stream[T]) Handle(handler func(T)) {
	s.handler, s.stream.Connected = handler, handler != nil
}

// Write passes a row on. It does not keep it.
func (s *Stream[T]) Write(row *T) {
	if s.stream.Connected {
		s.write(row)
	}
}

func (s *Stream[T]) write(row *T) {
	if s.table != nil {
		s.last = *row
		s.table.apply(&s.last)
		return
	}
	if s.stream.Skipped++; s.stream.Skipped < s.every {
		return
	}
	s.stream.Skipped = 0
	s.stream.Written++
	if s.handler != nil {
		s.handler(*row)
		return
	}
	s.last = *row
	if s.sink.Buffer = s.encoder.AppendRow(s.sink.Buffer, unsafe.Pointer(&s.last)); len(s.sink.Buffer) >= s.sink.Limit {
		s.sink.Last = unsafe.Pointer(&s.last)
		s.sink.Drain()
	}
}

func (s *Stream[T]) connect(sink *core.Sink, encoder format.Encoder, every int64) {
	s.sink, s.encoder, s.every, s.stream.Connected = sink, encoder, every, true
}

// untyped implements core.Untyped.
type untyped[T any] struct{ stream *Stream[T] }

func (untyped[T]) Copy(to, from unsafe.Pointer) { *(*T)(to) = *(*T)(from) }

func (u untyped[T]) Write(row unsafe.Pointer) { u.stream.write((*T)(row)) }
