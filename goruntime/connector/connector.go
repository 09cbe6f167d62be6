// Package connector says what a run needs of a place that is no file: a source of messages in partitions, or a
// taker of rows. The connectors lie in the packages below it. Their errors are complete messages, and hold no password.
package connector

import (
	"context"
	"errors"
	"fmt"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

// Endpoint is a URL that has been checked.
type Endpoint interface {
	// Name is what messages call it. Origin is what a checkpoint knows an input by, and tells it from
	// those of other connectors too.
	Name() string
	Origin() string
	// OpenInput fails with a [*GoneError] or [ErrMadeAnew] if it cannot go on as asked.
	OpenInput(ctx context.Context, reading Reading) (Input, error)
	OpenOutput(ctx context.Context, writing Writing) (Output, error)
}

// Reading is what a run asks of an input.
type Reading struct {
	// Fields are the attributes of its stream.
	Fields []format.Field
	// Resume, unless it is nil, has the offset at which to go on in each partition, whatever the flags say.
	// A partition beyond it begins at its earliest offset.
	Resume []int64
	// ResumeID, unless it is zero, is that of the input in which those offsets lie.
	ResumeID ID
	// ResumeKeys has the key of each of those partitions, if the origin is [SeveralTopics].
	ResumeKeys []string
	// NeedsExtras is set if messages are to have their keys and headers.
	NeedsExtras bool
	// Wake, unless it is nil, is called when there are new partitions. It does not block.
	Wake func()
}

// GoneError says that a partition does not have an offset of [Reading.Resume].
type GoneError struct {
	Name      string
	Partition int
	Offset    int64
}

func (e *GoneError) Error() string {
	return fmt.Sprintf("the checkpoint needs offset %d of %s partition %d, which the broker no longer has", e.Offset, e.Name, e.Partition)
}

// ErrMadeAnew says that an input has another id than before, so that its offsets mean other messages.
var ErrMadeAnew = errors.New("was deleted and made anew")

// Message is one record of a partition.
type Message struct {
	Offset int64
	Value  []byte
	// Time is when it was made, in milliseconds.
	Time int64
	// Extras is nil unless they were asked for.
	Extras *Extras
	// LeaderEpoch is negative if that is not known.
	LeaderEpoch int32
	// IsTombstone is set if it has no value, not even an empty one, and IsAppendTime if the broker gave it its time.
	IsTombstone, IsAppendTime bool
}

// Extras are a message's key, which may be nil, and its headers.
type Extras struct {
	Key     []byte
	Headers []Header
}

// Header has a value that may be nil.
type Header struct {
	Name  string
	Value []byte
}

// SeveralTopics is the origin of an input whose partitions are not known by their numbers alone.
const SeveralTopics = "several topics"

// Several is an endpoint that may stand for more than one place.
type Several interface {
	// Includes reports whether the place with an id is one of several.
	Includes(ctx context.Context, id ID) (bool, error)
}

// TopicPartition is a partition that says where it lies.
type TopicPartition interface {
	Place() (topic string, number int)
	// Key is what a checkpoint knows it by among those of several topics.
	Key() string
}

// ID tells a topic from any other, even of the same name. It is zero if the broker gives none.
type ID [16]byte

// Differs reports whether both ids are known, and are not the same.
func (id ID) Differs(other ID) bool { return id != other && id != ID{} && other != ID{} }

// Beginning says how an input came by the offsets at which it starts.
type Beginning struct {
	// Group keeps its offsets, unless it is empty. FromGroup is set if an earlier run has used them.
	Group     string
	FromGroup bool
	// AtEnd is set if it starts at the end unless it has offsets.
	AtEnd bool
	// Skips is set if a partition has had messages before its start.
	Skips bool
}

// Input is a source of messages in several partitions, each with an order of its own.
type Input interface {
	// NewPartitions returns those that it has not returned before, in the order that breaks ties in time.
	// While there are any, no partition gives messages or is caught up.
	NewPartitions() []Partition
	ID() ID
	Beginning() Beginning
	// Live reports whether the input goes on for ever, and may fall silent.
	Live() bool
	// Commit records, for each partition in that order, the offset at which a later run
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
	// live, and the context's error once that is cancelled. The messages and their bytes are valid until the next call.
	Read(ctx context.Context) ([]Message, error)
	// CaughtUp reports whether Read has returned all that the broker holds, and has been called again.
	// It is false during a transaction, and unless the broker has just said so. Any goroutine may call it.
	CaughtUp() bool
}

// Managed is an endpoint that the rule server can set up before a run.
type Managed interface {
	Endpoint
	// Prepare has the place made if need be, and asks whether a use of it is allowed. It does not wait for a broker.
	Prepare(ctx context.Context, use Use) error
	// Seek sets the group's offsets to where an input would start without them. With keep, it leaves alone a
	// group that has any.
	Seek(ctx context.Context, keep bool) (moved bool, err error)
}

// Use is what is to be done with a place.
type Use string

// The uses. Reading needs the group too.
const (
	ToRead  Use = "read"
	ToWrite Use = "write"
)

// The errors of [Managed.Prepare] that a rule server tells apart.
var (
	ErrUnreachable = errors.New("cannot reach")
	ErrNotCreated  = errors.New("the broker does not create topics")
	ErrDenied      = errors.New("the broker's access rules do not allow that")
)
