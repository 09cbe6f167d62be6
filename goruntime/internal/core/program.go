// Package core feeds events to a generated program in the order that the language promises. It knows
// nothing of a query's types, of files or of flags. One goroutine uses it, unless a comment says otherwise.
package core

import (
	"context"
	"slices"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/database"
	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// Program is what generated code has declared, and the state of running it.
type Program struct {
	// File is the name of the query's file.
	File       string
	Parts      []*Part
	Inputs     []*Input
	Streams    []*Stream
	Windows    []Window
	Statements []*Statement
	// Operators are those that have state, in rank order.
	Operators []Operator

	// Start is when the run began.
	Start time.Time
	// Idle is how long a live input may hold back the others in silence. It is negative for ever.
	// Unless IdleCostsEvents is set, it holds only for inputs whose events cannot become late.
	Idle            time.Duration
	IdleCostsEvents bool
	// MaxAhead is how far past the wall clock the times of a live input may be.
	MaxAhead time.Duration
	// Context bounds the work of statements.
	Context context.Context

	// EndsWhole has a part close all its last windows once it has begun to, unless the run fails. A
	// checkpoint could not tell which of them were closed.
	EndsWhole bool

	OnReject func(Reject)
	// OnTombstone is told of each message without a value that is passed over.
	OnTombstone func(*Input)
	OnNotice    func(string)
	// OnWait is told of a partition that has held back results for a while. It is silent unless it has
	// records that cannot be read yet.
	OnWait func(partition string, isSilent bool)
	// OnEnding, unless it is nil, is called between two events, just before the run relies on the end of
	// its inputs. Unless isLast is set, that is only the end of a record that may be half written.
	OnEnding func(isLast bool)
	// OnSlowWork is called before each statement, so that results need not wait for a whole batch.
	OnSlowWork func()

	// Cursor is at the input event that is being handled.
	Cursor Cursor
	// Err is why the run failed.
	Err error

	cores     Cores
	preparers atomic.Pointer[map[*Input]*preparer]
	// lanes is nil unless a part is split by key.
	lanes *lanes
	// These are for a copy. recorder is nil in the original.
	recorder *recorder
	dealer   state.Dealer
}

// Cursor tells which record set off the present work.
type Cursor struct {
	Clock *operator.Clock
	Batch *Batch
	Row   int
	// Halted stops events from being handled. Any goroutine may set it.
	Halted atomic.Bool
}

// Fail halts the run. The first cause is kept.
func (p *Program) Fail(err error) {
	if p.Err == nil {
		p.Err = err
	}
	p.Cursor.Halted.Store(true)
}

// PartOf returns the part that has a clock.
func (p *Program) PartOf(clock *operator.Clock) *Part {
	return p.Parts[slices.IndexFunc(p.Parts, func(part *Part) bool { return part.Clock == clock })]
}

func (p *Program) beforeEnd(isLast bool) {
	if p.OnEnding != nil {
		p.OnEnding(isLast)
	}
}

// Stream is a named stream, which a run may write.
type Stream struct {
	Name     string
	Shape    *format.Shape
	IsOutput bool
	// Sink is what the script declares about an output.
	Sink Declared
	// Table is nil unless the rows are changes, whose first column is their kind.
	Table Table
	// Connect makes the stream append one in every so many rows to a sink.
	Connect func(sink *Sink, encoder format.Encoder, every int64)
	// Bytes is nil, or its sink if that takes any number of rows from any encoder that NewEncoder returns.
	Bytes      *Sink
	NewEncoder func() format.Encoder
	Untyped    Untyped
	// Connected is set once the stream has a sink.
	Connected bool
	Written   int64
	// Skipped counts the rows that have been left out since the last that was written.
	Skipped int64
	// Rejected counts the rejects that name this stream.
	Rejected int64
}

// Untyped is the side of a stream that knows the type of its rows.
type Untyped interface {
	Copy(to, from unsafe.Pointer)
	Write(row unsafe.Pointer)
}

// Table is what the changes of a stream add up to.
type Table interface {
	// Keep has the changes go into the table, in place of a sink. It returns the table as checkpoints know it.
	Keep() Operator
	// HasChanged reports whether it has ever had a change.
	HasChanged() bool
	// Rows yields its rows in order, each in the shape of a change.
	Rows(yield func(unsafe.Pointer) bool)
}

// Sink gathers encoded rows.
type Sink struct {
	Buffer []byte
	// Last points, during a stream's call of Drain, to the row that it has just appended.
	Last unsafe.Pointer
	// Drain is called to empty the buffer whenever it holds at least Limit bytes.
	Limit int
	Drain func()
}

// Window is a count or batch window.
type Window struct {
	// Into is the stream that the window's query writes.
	Into string
	// Unfilled counts the events that the window holds.
	Unfilled func() int64
}

// Operator is one that has state.
type Operator struct {
	Clock *operator.Clock
	// Into is the stream that its query writes.
	ID, Into, Fingerprint string
	operator.State
	// Keying is nil unless its keys can be moved from lane to lane.
	Keying *Keying
}

// Statement is SQL that is prepared before the first event.
type Statement struct {
	Query    database.Query
	Prepared *database.Statement
	// Into is the stream that its query writes.
	Into         string
	EmptyReplies int64
}

// Prepare readies the program's statements.
func (p *Program) Prepare(db *database.DB) (err error) {
	for _, s := range p.Statements {
		if s.Prepared, err = db.Prepare(p.Context, s.Query); err != nil {
			return err
		}
	}
	return nil
}
