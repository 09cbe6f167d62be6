package engine

import (
	"context"
	"io"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/internal/core"
)

// Declared is where a script says that a stream is read or written, and how. Flags override it.
type Declared = core.Declared

// To records what the script declares about an output.
func (s *Stream[T]) To(declared Declared) { s.stream.Sink = declared }

func (d decoder[T]) Random(ctx context.Context, pace format.Pace, skip int64) io.Reader {
	stream := d.input.source.Stream
	return format.NewRandom(ctx, stream.stream.Name, stream.schema, pace, skip)
}
