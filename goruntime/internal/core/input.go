package core

import (
	"cmp"
	"io"
	"slices"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
	"github.com/cqlgen/cqlgen/goruntime/value"
)

// TimeSource says where the events of an input get their time.
type TimeSource uint8

// The sources of time.
const (
	// Undecided becomes ByField if the first record has ReplayField, and otherwise ByArrival.
	Undecided TimeSource = iota
	// ByAttribute is the attribute that the query names, or what it computes from several.
	ByAttribute
	// ByField is the field that Batch.Fields holds.
	ByField
	ByArrival
)

// ReplayField is the field of a record that stands in for its time of arrival.
const ReplayField = format.ReplayField

// Input is an input stream.
type Input struct {
	*Stream
	Part  *Part
	Typed Typed
	// Format reads the input, unless a partition has its own. It is nil if its events are pushed.
	Format *format.Format
	// Source is what the script declares, until --input overrides it.
	Source Declared
	// Paths is nil, or says where a record holds each attribute.
	Paths []string
	// Spellings has those that are declared, by the attribute's name.
	Spellings map[string]value.Spelling

	Time TimeSource
	// TimeField names the attribute or field that holds the time, and is empty if that is computed. Unit is
	// what its numbers count.
	TimeField string
	Unit      value.Unit
	// Stamps is the kind of the attribute's times, and TimeColumns are the positions that they come from.
	Stamps      format.TimeKind
	TimeColumns []int
	// Lateness is in milliseconds. These are described by engine.Source.
	Lateness                                             int64
	NeedsOrder, DeclaresLateness, NeedsTime, ReportsLate bool
	Ranges                                               []operator.Grid
	Precedence                                           int
	JoinedTo                                             []string
	IsLookedUp                                           bool
	Unused                                               []bool
	UnusedFields                                         []string

	// HasTombstones is set if a row may only delete another, and lack a time. It then comes after all that its partition has had.
	HasTombstones bool

	// isReference is set for a file that is read before all else, if it has no time.
	isReference bool
	// Arrival is when all of a file arrives.
	Arrival time.Time
	// Decided is what DecideTime chose, if it had to.
	Decided TimeSource
	// Read counts records, the malformed ones too.
	Read int64
	Late LateEvents
}

// Typed is the side of an input that knows the type of its rows.
type Typed interface {
	Wrap(decoded *format.Batch) *Batch
	// Adopt takes over a batch that was decoded for the same input in another instance of the program.
	Adopt(b *Batch)

	// The rest are for a copy of the program, and take batches of the original.

	Deal(b *Batch, dealer *state.Dealer)
	// PushAll hands the program every row, with its index as its number and with no time.
	PushAll(b *Batch)
	// PushShare hands it the next rows of a stretch whose times are not after until.
	PushShare(s *Stretch, until int64)
}

// Reader decodes a file or a pipe for an input.
type Reader struct {
	format.Reader
	typed Typed
}

// Open does as [format.Format.Open] does.
func (in *Input) Open(f *format.Format, bytes io.Reader, options format.Options) Reader {
	return Reader{f.Open(bytes, in.Shape, options), in.Typed}
}

// Next does as that of a [format.Reader] does.
func (r Reader) Next() (*Batch, error) {
	decoded, err := r.Reader.Next()
	if err != nil {
		return nil, err
	}
	return r.typed.Wrap(decoded), nil
}

// Decode does as [format.Format.Decode] does.
func (in *Input) Decode(f *format.Format, options format.Options, dialect *format.Dialect, records []format.Record) (*Batch, error) {
	decoded, err := f.Decode(in.Shape, options, dialect, records)
	if err != nil {
		return nil, err
	}
	return in.Typed.Wrap(decoded), nil
}

// SortsFile reports whether a file is taken in order of time, whatever its own.
func (in *Input) SortsFile() bool { return in.NeedsOrder && !in.DeclaresLateness }

// DecideTime settles where an input's time comes from, once a batch has shown a record.
func (in *Input) DecideTime(b *Batch) {
	if in.Time == Undecided {
		in.Decide(timeShownBy(b))
	}
}

// Decide takes what a first record has shown, unless the source of time is settled.
func (in *Input) Decide(shown TimeSource) {
	if in.Time == Undecided {
		in.Time, in.Decided = shown, shown
	}
}

func timeShownBy(b *Batch) TimeSource {
	switch {
	case b.Rows.Len() == 0:
		return Undecided
	case len(b.Fields) > 0 && b.Fields[0].Kind != format.NoTime:
		return ByField
	}
	return ByArrival
}

// CheckTime fails if all of a file would get one time that nobody asked for, though the query depends on time.
func (p *Partition) CheckTime() error {
	if in := p.Input; p.IsFile && p.gate == nil && in.Decided == ByArrival && in.NeedsTime && !in.isReference {
		return noTimeError(in.Name, cmp.Or(p.Folder, p.Name))
	}
	return nil
}

// Stamp fills in the time that each row of a batch has of its own. One that is of no use is beyond operator.MaxTime.
func (in *Input) Stamp(b *Batch, times []int64) {
	switch {
	case in.Time == ByAttribute:
		b.Rows.Stamp(times)
		limit, factor := usualStamps(in.Stamps, in.Unit)
		for row, stamp := range times {
			if uint64(stamp) < limit {
				times[row] = stamp * factor
			} else {
				times[row] = toMilliseconds(stamp, in.Stamps, in.Unit)
			}
		}
	case len(b.Fields) > 0 && in.Time == ByField:
		limit, factor := usualStamps(format.IntegerTime, in.Unit)
		for row, field := range b.Fields {
			if field.Kind == format.IntegerTime && uint64(field.Value) < limit {
				times[row] = field.Value * factor
			} else {
				times[row] = toMilliseconds(Stamp(field.Value, field.Kind > format.NullTime), field.Kind, in.Unit)
			}
		}
	case in.Time == ByField:
		fill(times, nullTime)
	}
}

func fill(times []int64, t int64) {
	for i := range times {
		times[i] = t
	}
}

// FindReferences puts first the files with no time that are looked up, or joined to a timed or live input.
// The start of each file must have been looked at.
func (p *Program) FindReferences() {
	for _, part := range p.Parts {
		isFile := map[*Input]bool{}
		for _, partition := range part.partitions {
			isFile[partition.Input] = partition.IsFile && partition.gate == nil
		}
		for in := range isFile {
			in.isReference = isFile[in] && (in.Time == ByArrival || in.Time == Undecided) && (in.IsLookedUp || slices.ContainsFunc(p.Inputs, func(other *Input) bool {
				return other.Part == part && slices.Contains(in.JoinedTo, other.Name) && (!isFile[other] || other.Time != ByArrival)
			}))
		}
		part.turns = nil
	}
}
