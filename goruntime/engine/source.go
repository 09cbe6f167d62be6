package engine

import (
	"slices"
	"sync"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/internal/core"
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
	"github.com/cqlgen/cqlgen/goruntime/value"
)

// Source describes an input stream.
type Source[T any] struct {
	Stream *Stream[T]
	Clock  *operator.Clock
	// Times sets each event's time to the [Stamp] of the attribute or the expression that gives it, and is nil
	// if there is none. TimeAttribute is that attribute's name, and TimeColumns are those that the expression reads.
	Times         func(events []T, times []int64)
	TimeAttribute string
	TimeColumns   []int
	// Unit is what the time counts, or 0 if it is a TIMESTAMP. HasFraction is set if it is no integer.
	Unit        value.Unit
	HasFraction bool
	// IsTimedByArrival gives all of a file the time at which it arrives, unless a flag names a field.
	IsTimedByArrival bool
	// Lateness is how many milliseconds events may be out of order.
	Lateness int64
	// NeedsOrder is set if the order of events in time decides anything, as it does for the files of a
	// folder. A file is then sorted whole, unless the input DeclaresLateness, be that 0.
	NeedsOrder, DeclaresLateness bool
	// NeedsTime is set if the input leads to an operator that uses time, and ReportsLate if late
	// events get there, and so are rejects.
	NeedsTime, ReportsLate bool
	// Ranges, unless there are none, are all those operators. A late event is then a reject only if a
	// window of theirs that covers it has closed.
	Ranges []operator.Grid
	// Precedence breaks ties in time: the input with the lower goes first.
	Precedence int
	// JoinedTo names the inputs for which this one is reference data, if it is a file with no time.
	JoinedTo []string
	// IsLookedUp makes such a file reference data in any case.
	IsLookedUp bool
	// Unused lists, by position, the attributes that no output depends on.
	Unused []int
	// UnusedFields has the paths of such fields within the others.
	UnusedFields []string
	// Paths is nil, or has for each attribute its PATH or "".
	Paths []string
	// Spellings has those that are declared, by the attribute's name.
	Spellings map[string]value.Spelling
	// Declared is the script's SOURCE and SERDE.
	Declared Declared
	// Push takes an event through the program. It must not keep the pointer.
	Push func(e *T, late bool)
	// Expect, unless it is nil, is shown up to operator.Lookahead events shortly before they are pushed.
	Expect func(events []T)
	// Deal deals each event by its key, where a part is split by key. If it is nil, any lane may get an event.
	Deal func(events []T, dealer *state.Dealer)
	// ExpectDealt stands for Expect in a lane, and is shown the hashes of those keys.
	ExpectDealt func(hashes []uint32)
}

// Stamp prepares the value of a time attribute for Source.Times.
func Stamp(t value.Null[int64]) int64 { return core.Stamp(t.V, t.Valid) }

// StampFloat is [Stamp] for a DOUBLE.
func StampFloat(t value.Null[float64]) int64 { return Stamp(value.Map(t, value.FloatThousandths)) }

// StampDecimal is [Stamp] for a DECIMAL.
func StampDecimal(t value.Null[value.Decimal]) int64 {
	return Stamp(value.Map(t, value.DecimalThousandths))
}

// OutOfRange is the stamp of an event whose time has overflowed.
const OutOfRange = operator.MaxTime

// Input is a declared source.
type Input[T any] struct {
	source  Source[T]
	input   core.Input
	program *core.Program
	// pool holds the batches that have been released.
	pool sync.Pool
}

// NewInput declares an input. The order of the calls breaks the ties that precedence leaves.
func NewInput[T any](e *Engine, source Source[T]) *Input[T] {
	in := &Input[T]{source: source, program: e.program}
	in.input = core.Input{
		Stream: &source.Stream.stream, Part: e.program.PartOf(source.Clock), Typed: typed[T]{in}, TimeField: core.ReplayField,
		Lateness: source.Lateness, NeedsTime: source.NeedsTime, ReportsLate: source.ReportsLate, Ranges: source.Ranges,
		NeedsOrder: source.NeedsOrder, DeclaresLateness: source.DeclaresLateness, Precedence: source.Precedence, JoinedTo: source.JoinedTo,
		IsLookedUp: source.IsLookedUp, Source: source.Declared, Paths: source.Paths, Spellings: source.Spellings, Unit: value.Milliseconds,
		Unused: make([]bool, len(source.Stream.stream.Shape.Fields)), UnusedFields: source.UnusedFields,
	}
	if source.IsTimedByArrival {
		in.input.Time = core.ByArrival
	}
	if source.Times != nil {
		in.timeByAttribute()
	}
	for _, position := range source.Unused {
		in.input.Unused[position] = true
	}
	e.program.Inputs = append(e.program.Inputs, &in.input)
	return in
}

func (in *Input[T]) timeByAttribute() {
	source, input := &in.source, &in.input
	input.Time, input.TimeField, input.TimeColumns, input.Unit = core.ByAttribute, source.TimeAttribute, source.TimeColumns, source.Unit
	if source.TimeAttribute != "" {
		input.TimeColumns = []int{slices.Index(input.Shape.Names(), source.TimeAttribute)}
	}
	switch {
	case source.Unit == 0:
		input.Stamps = format.DateTime
	case source.HasFraction:
		input.Stamps = format.FractionTime
	default:
		input.Stamps = format.IntegerTime
	}
}

// rows is the part of core.Rows that does not depend on where they came from.
type rows[T any] struct {
	batch core.Batch
	input *Input[T]
	rows  []T
	// expected is the end of the rows that the program has been shown.
	expected int
}

func (r *rows[T]) Len() int { return len(r.rows) }

func (r *rows[T]) Stamp(times []int64) { r.input.source.Times(r.rows, times) }

func (r *rows[T]) Push(from, to int) int {
	cursor, push := &r.input.program.Cursor, r.input.source.Push
	clock, rows, times := cursor.Clock, r.rows[:to], r.batch.Times()[:to]
	for row := from; row < len(rows); row++ {
		if row >= r.expected {
			r.expect(row)
		}
		cursor.Row = row
		clock.Begin(times[row])
		isLate := r.batch.IsLate(row)
		if isLate {
			clock.NoteLate(r.batch.OwnTime(row))
		}
		push(&rows[row], isLate)
		if clock.Settle(); cursor.Halted.Load() {
			return row + 1
		}
	}
	return to
}

func (r *rows[T]) expect(from int) {
	r.expected = len(r.rows)
	if expect := r.input.source.Expect; expect != nil {
		r.expected = min(r.expected, from+operator.Lookahead)
		expect(r.rows[from:r.expected])
	}
}

// decodedRows came from a file, a pipe or a broker.
type decodedRows[T any] struct {
	rows[T]
	decoded *format.Batch
}

func (r *decodedRows[T]) Line(row int) int64 { return r.decoded.Line(row) }

func (r *decodedRows[T]) Text(row int) string { return r.decoded.Text(row) }

func (r *decodedRows[T]) Release() {
	r.decoded.Release()
	r.batch.Unprepare()
	r.input.pool.Put(r)
}

// typed implements core.Typed.
type typed[T any] struct{ input *Input[T] }

func (t typed[T]) Wrap(decoded *format.Batch) *core.Batch {
	r, exists := decoded.Wrapper.(*decodedRows[T])
	if !exists {
		r, exists = t.input.pool.Get().(*decodedRows[T])
	}
	if !exists {
		r = &decodedRows[T]{}
		r.input, r.batch.Rows = t.input, r
	}
	decoded.Wrapper = r
	r.decoded, r.rows.rows, r.expected = decoded, format.Rows[T](decoded), 0
	r.batch.Bytes = len(decoded.Data)
	r.batch.Fields, r.batch.Malformed, r.batch.Notices = decoded.Times, decoded.Malformed, decoded.Notices
	r.batch.Dialect, r.batch.End, r.batch.IsTail = decoded.Dialect, decoded.End, decoded.IsTail
	return &r.batch
}

func (t typed[T]) Adopt(b *core.Batch) {
	r := b.Rows.(*decodedRows[T])
	r.input, r.expected = t.input, 0
	b.Unprepare()
}
