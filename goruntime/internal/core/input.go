package core

import (
	"context"
	"io"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

// TimeSource says where the events of an input get their time.
type TimeSource uint8

// The sources of time.
const (
	// Undecided becomes ByField if the first record has ReplayField, and otherwise ByArrival.
	Undecided TimeSource = iota
	// ByAttribute is the attribute that the query names.
	ByAttribute
	// ByField is the field that Batch.Fields holds.
	ByField
	ByArrival
)

// ReplayField is the field of a record that stands in for its time of arrival.
const ReplayField = "_time"

// Input is an input stream.
type Input struct {
	*Stream
	Part    *Part
	Decoder Decoder
	// Source is what the script declares, until --input overrides it.
	Source Declared
	Paths  []string

	Time TimeSource
	// TimeField names the attribute or field that holds the time. Seconds says what its integers count.
	TimeField string
	Seconds   bool
	// TimeIsDate is set if the attribute is a TIMESTAMP, whose unit no flag can change.
	TimeIsDate bool
	// Lateness is in milliseconds.
	Lateness               int64
	NeedsTime, ReportsLate bool
	Unused                 []bool

	// Arrival is when all of a file arrives.
	Arrival time.Time
	// Decided is what DecideTime chose, if it had to.
	Decided TimeSource
	// Read counts records, the malformed ones too.
	Read int64
	Late LateEvents
}

// Decoder makes batches of an input's rows.
type Decoder interface {
	Reader(in io.Reader, options format.Options) Reader
	Messages(options format.Options) Messages
	// Random returns the text of made-up records, less the first skip.
	Random(ctx context.Context, pace format.Pace, skip int64) io.Reader
	// Decode does as [format.Decode] does.
	Decode(options format.Options, dialect *format.Dialect, records []format.Record) (*Batch, bool)
	// Adopt takes over a batch that was decoded for the same input in another instance of the program.
	Adopt(b *Batch)
}

// Reader decodes a file or a pipe, as [format.Reader] does.
type Reader interface {
	Next() (*Batch, error)
	Unseen() []string
	Close()
}

// Messages decodes the messages of a broker, as [format.Messages] does.
type Messages interface {
	Add(message []byte, line int64)
	Take() *Batch
	Unseen() []string
}

// DecideTime settles where an input's time comes from, once a batch has shown a record. It fails if
// that would give all of a file one time, though the query depends on time.
func (in *Input) DecideTime(b *Batch, p *Partition) error {
	switch {
	case in.Time != Undecided || b.Rows.Len() == 0:
	case len(b.Fields) > 0 && b.Fields[0].Kind != format.NoTime:
		in.Time, in.Decided = ByField, ByField
	case p.IsFile && in.NeedsTime:
		return noTimeError(in.Name, p.Name)
	default:
		in.Time, in.Decided = ByArrival, ByArrival
	}
	return nil
}
