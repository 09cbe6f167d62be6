// Package connector says what a run needs of a message broker.
package connector

import "context"

// Message is one record of a partition.
type Message struct {
	Offset int64
	// Value is never overwritten, so rows may point into it.
	Value []byte
}

// Input is a source of messages in several partitions, each with an order of its own.
type Input interface {
	// Partitions returns the same list each time, in the order that breaks ties in time.
	Partitions() []Partition
	// Live reports whether the input goes on for ever, and may fall silent.
	Live() bool
	// Commit records, for each partition in the order of Partitions, the offset at which a later run
	// should start, or -1 to leave it as it is. It does nothing if the run has no group.
	Commit(ctx context.Context, next []int64) error
	Close() error
}

// Partition is read by one goroutine. One that is not being read must not hold up the others.
type Partition interface {
	// Name tells people which partition this is, such as "calls[2]".
	Name() string
	// Start returns the offset from which it is read.
	Start() int64
	// Read waits for at least one message. It returns io.EOF at the end of an input that is not
	// live, and the context's error once that is cancelled.
	Read(ctx context.Context) ([]Message, error)
	// CaughtUp reports whether Read has returned all that the broker is known to hold. It is false
	// while the broker cannot be reached. Any goroutine may call it, and it does not block.
	CaughtUp() bool
}

// Output takes the rows of one stream, one message each.
type Output interface {
	// Write sends a row soon, whether or not Flush is called. It does not keep the slice. The id, unless
	// it is empty, goes with the row so that readers can tell a repeat.
	Write(row []byte, id string) error
	// Flush waits until the broker has acknowledged every row written.
	Flush(ctx context.Context) error
	Close() error
}
