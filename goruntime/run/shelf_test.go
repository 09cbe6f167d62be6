package run

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/connector"
	"github.com/cqlgen/cqlgen/goruntime/format"
)

// shelf is a connector that knows of the runtime only what any connector does. It keeps messages in memory.
type shelf struct {
	name     string
	messages [][]byte
	// keys has the first attribute of each row that was written.
	keys []int32
}

var shelves map[string]*shelf

func init() {
	connector.Register(connector.Connector{Form: "shelf://NAME", Parse: func(url string, _ connector.Settings) (connector.Endpoint, error) {
		if strings.HasPrefix(url, "shelf://relay") {
			return relayed, nil
		}
		if s := shelves[strings.TrimPrefix(url, "shelf://")]; s != nil {
			return s, nil
		}
		return nil, errors.New("there is no such shelf")
	}})
}

func (s *shelf) Name() string   { return s.name }
func (s *shelf) Origin() string { return "shelf " + s.name }

func (s *shelf) OpenInput(_ context.Context, reading connector.Reading) (connector.Input, error) {
	start := append(reading.Resume, 0)[0]
	return &shelfInput{shelf: s, start: start, next: start}, nil
}

func (s *shelf) OpenOutput(context.Context, connector.Writing) (connector.Output, error) {
	return shelfOutput{s}, nil
}

func (s *shelf) NewEncoder(_ connector.Writing, shape *format.Shape, f *format.Format, options format.WriteOptions) (format.Encoder, error) {
	return shelfEncoder{f.NewEncoder(shape, options), &shape.Fields[0]}, nil
}

// shelfEncoder puts the first attribute before each row.
type shelfEncoder struct {
	format.Encoder
	key *format.Field
}

func (e shelfEncoder) AppendRow(dst []byte, row unsafe.Pointer) []byte {
	return e.Encoder.AppendRow(binary.BigEndian.AppendUint32(dst, uint32(format.Load[int32](e.key, row))), row)
}

func (*shelf) ID() connector.ID { return connector.ID{} }
func (*shelf) Close() error     { return nil }

// shelfInput is its own one partition.
type shelfInput struct {
	*shelf
	start, next int64
	isTaken     bool
}

func (in *shelfInput) NewPartitions() []connector.Partition {
	if in.isTaken {
		return nil
	}
	in.isTaken = true
	return []connector.Partition{in}
}

func (in *shelfInput) Read(context.Context) ([]connector.Message, error) {
	if in.next == int64(len(in.messages)) {
		return nil, io.EOF
	}
	in.next++
	return []connector.Message{{Offset: in.next - 1, Value: in.messages[in.next-1]}}, nil
}

func (in *shelfInput) Start() int64                       { return in.start }
func (*shelfInput) Beginning() connector.Beginning        { return connector.Beginning{} }
func (*shelfInput) Live() bool                            { return false }
func (*shelfInput) CaughtUp() bool                        { return false }
func (*shelfInput) Commit(context.Context, []int64) error { return nil }

type shelfOutput struct{ *shelf }

func (shelfOutput) Check(message []byte) error {
	if bytes.HasSuffix(message, []byte("heavy")) {
		return errors.New("too heavy for the shelf")
	}
	return nil
}

func (out shelfOutput) Write(row connector.Row) error {
	out.messages, out.keys = append(out.messages, bytes.Clone(row.Message[4:])), append(out.keys, int32(binary.BigEndian.Uint32(row.Message)))
	return nil
}

func (shelfOutput) Flush(context.Context) error { return nil }
