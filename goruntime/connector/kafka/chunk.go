package kafka

import (
	"slices"

	"github.com/twmb/franz-go/pkg/kbin"

	"github.com/cqlgen/cqlgen/goruntime/connector"
)

// chunk holds the messages of one Read. It has a copy of their bytes, so that they keep no larger buffer alive,
// and no pointer to those, so that the collector has nothing to follow in what is read ahead.
type chunk struct {
	entries []entry
	// bytes has each message's value, and then its key and headers if those are wanted.
	bytes []byte
	// isSpare is set if it is to be filled again once it has been read.
	isSpare bool
}

// entry is a message without its bytes. A length is negative for what it lacks.
type entry struct {
	offset, time                          int64
	epoch                                 int32
	valueLength, keyLength, headersLength int32
	isAppendTime                          bool
}

// size is the memory that it takes, and filled the part of that which is in use.
func (c *chunk) size() int   { return cap(c.bytes) + cap(c.entries)*messageOverhead }
func (c *chunk) filled() int { return len(c.bytes) + len(c.entries)*messageOverhead }

// messages overwrites those of an earlier chunk.
func (c *chunk) messages(earlier []connector.Message, withExtras bool) []connector.Message {
	clear(earlier[min(len(c.entries), len(earlier)):])
	messages, bytes := slices.Grow(earlier[:0], len(c.entries))[:len(c.entries)], c.bytes
	next := func(length int32) (part []byte) {
		if length >= 0 {
			part, bytes = bytes[:length:length], bytes[length:]
		}
		return part
	}
	var extras []connector.Extras
	if withExtras {
		extras = make([]connector.Extras, len(messages))
	}
	for i := range c.entries {
		e, m := &c.entries[i], &messages[i]
		m.Offset, m.Time, m.LeaderEpoch, m.IsAppendTime = e.offset, e.time, e.epoch, e.isAppendTime
		if m.Value, m.IsTombstone = next(e.valueLength), e.valueLength < 0; withExtras {
			m.Extras, extras[i].Key = &extras[i], next(e.keyLength)
			extras[i].Headers, _ = readHeaders(next(e.headersLength)) // They have been checked.
		}
	}
	return messages
}

func readHeaders(bytes []byte) (headers []connector.Header, isSound bool) {
	reader := kbin.Reader{Src: bytes}
	for left := reader.VarintArrayLen(); left > 0 && reader.Ok(); left-- {
		headers = append(headers, connector.Header{Name: reader.VarintString(), Value: reader.VarintBytes()})
	}
	return headers, reader.Ok()
}

// gatherer puts the messages of one answer into chunks, until they fill a share.
type gatherer struct {
	in          *input
	share, room int
	chunks      []*chunk
	open        *chunk
}

func (g *gatherer) begin(share int) {
	if g.share, g.room = share, share; g.open == nil {
		g.open = g.in.spareChunk()
	}
}

func (g *gatherer) hasRoom() bool { return g.room > 0 }

func (g *gatherer) add(r *record) {
	c := g.open
	if c.entries, c.bytes = append(c.entries, r.entry), append(c.bytes, r.value...); g.in.needsExtras {
		c.bytes = append(append(c.bytes, r.key...), r.headers...)
	}
	if len(c.entries) == mostMessages || c.filled() >= g.share/4 {
		g.seal()
	}
}

func (g *gatherer) finish() (chunks []*chunk) {
	if len(g.open.entries) > 0 {
		g.seal()
	}
	chunks, g.chunks = g.chunks, nil
	return chunks
}

// seal moves a few messages to a chunk of their own size.
func (g *gatherer) seal() {
	c := g.open
	if c.filled() < c.size()*2/3 {
		c = &chunk{entries: slices.Clone(c.entries), bytes: append([]byte{}, c.bytes...)}
		g.open.empty()
	} else {
		g.open = g.in.spareChunk()
	}
	g.chunks, g.room = append(g.chunks, c), g.room-c.size()
}

func (c *chunk) empty() *chunk {
	c.entries, c.bytes = c.entries[:0], c.bytes[:0]
	return c
}

func (in *input) spareChunk() *chunk {
	if c, isOne := in.spares.Get().(*chunk); isOne {
		return c.empty()
	}
	// Its bytes are never nil, since an empty value is no tombstone.
	return &chunk{bytes: []byte{}, isSpare: true}
}

// recycle takes a chunk that has been read, or nil.
func (in *input) recycle(c *chunk) {
	if c != nil && c.isSpare {
		in.spares.Put(c)
	}
}
