package run

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cqlgen/cqlgen/goruntime/connector"
	"github.com/cqlgen/cqlgen/goruntime/internal/core"
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
	"github.com/cqlgen/cqlgen/goruntime/value"
)

// saved is the body of a checkpoint. The transfer methods, with those of core.SavedPartition and the
// operators, define the format: to change what they write is to make a new format.
type saved struct {
	// resets are the streams that the run was given for --reset-state.
	resets    []string
	inputs    []savedInput
	operators []savedOperator
	outputs   []savedOutput
	streams   []savedStream
	tally     rejectTally
	// isRepeatable is set if all that has been written follows from the present input files.
	isRepeatable bool
	// beforeEnd is empty, or in format 2 the body of a checkpoint from just before the run relied on its inputs' end.
	beforeEnd  []byte
	deliveries []savedDelivery
}

type savedInput struct {
	name string
	// source is a kind of source, or the origin of an endpoint.
	source string
	// These name how it was read. Format 1 had only text, and gives no encoding.
	format, encoding string
	// time is that of the input's part, and arrival that of a file, in milliseconds.
	time, arrival int64
	// decided is a core.TimeSource.
	decided, read int64
	late          core.LateEvents
	// file stands for a topic, or for the file of the only feed.
	file  extent
	feeds []savedFeed
	watch savedWatch
}

// extent stands for bytes of a file: all that were read, or the last that were written.
type extent struct {
	length   int64
	checksum uint64
}

type savedFeed struct {
	hadRows bool
	unseen  []string
	// knownLines is that of a sortedFile.
	knownLines int64
	// These are for a file. Only one of a folder has a member, which is its name there, and may lack records.
	// A partition of one of several topics has its key there.
	member       string
	file         extent
	lacksRecords bool
	// live is what is written, and partition what is read.
	live      *core.Partition
	partition *core.SavedPartition
}

type savedOperator struct {
	id, into, fingerprint string
	// layout tells how its keys are dealt, if there are several shares. live are written, and shares are what is read.
	layout string
	live   []operator.State
	shares [][]byte
}

type savedOutput struct {
	// stream is empty for the rejects.
	stream, path, header string
	extent
}

type savedStream struct {
	name                                     string
	written, rejected, skipped, emptyReplies int64
}

func (s *saved) transfer(c state.Codec) {
	transferTexts(c, &s.resets)
	transferList(c, &s.inputs, (*savedInput).transfer)
	transferList(c, &s.operators, (*savedOperator).transfer)
	transferList(c, &s.outputs, (*savedOutput).transfer)
	transferList(c, &s.streams, (*savedStream).transfer)
	if s.tally.transfer(c); c.Since(2) {
		if c.Bool(&s.isRepeatable); !c.Since(3) {
			c.Bytes(&s.beforeEnd)
		}
	}
	if len(s.deliveries) > 0 || c.Restores() && c.R.HasMore() {
		transferList(c, &s.deliveries, (*savedDelivery).transfer)
	}
}

func (s *savedInput) transfer(c state.Codec) {
	c.Text(&s.name)
	if c.Text(&s.source); c.Since(2) {
		c.Text(&s.format)
		c.Text(&s.encoding)
	}
	late := &s.late
	transferInts(c, &s.time, &s.arrival, &s.decided, &s.read, &late.Behind, &late.Lag, &late.AfterSilence, &late.Ahead, &late.WrongUnit)
	unit := cmp.Or(int64(late.Likely), int64(value.Milliseconds))
	if late.WrongUnit > 0 && c.Since(2) {
		c.Int(&unit)
	}
	late.Likely = min(value.Unit(unit), value.Nanoseconds)
	c.Text(&late.Culprit.Partition)
	transferInts(c, &late.Culprit.Line, &late.Culprit.Time)
	s.file.transfer(c)
	transferList(c, &s.feeds, (*savedFeed).transfer)
	for i := range s.feeds {
		if f := &s.feeds[i]; s.source == folderSource {
			c.Text(&f.member)
			f.file.transfer(c)
			c.Bool(&f.lacksRecords)
		} else if s.source == connector.SeveralTopics {
			c.Text(&f.member)
		} else {
			f.file = s.file
		}
	}
	if s.source == watchedSource {
		s.watch.transfer(c)
	}
}

func (e *extent) transfer(c state.Codec) {
	c.Int(&e.length)
	c.Uint(&e.checksum)
}

func (s *savedFeed) transfer(c state.Codec) {
	if c.Bool(&s.hadRows); c.Since(2) {
		c.Int(&s.knownLines)
	}
	if transferTexts(c, &s.unseen); c.W != nil {
		s.live.Save(c.W)
	} else {
		s.partition = core.ReadPartition(c.R)
	}
}

func (s *savedOperator) transfer(c state.Codec) {
	c.Text(&s.id)
	c.Text(&s.into)
	if c.Text(&s.fingerprint); !c.Since(3) {
		s.shares = [][]byte{c.R.Section()}
		return
	}
	if c.Text(&s.layout); c.Restores() {
		transferList(c, &s.shares, func(share *[]byte, c state.Codec) { *share = c.R.Section() })
	} else {
		transferList(c, &s.live, func(share *operator.State, c state.Codec) { c.W.Section(share.Save) })
	}
}

func (s *savedOutput) transfer(c state.Codec) {
	c.Text(&s.stream)
	c.Text(&s.path)
	c.Text(&s.header)
	s.extent.transfer(c)
}

func (s *savedStream) transfer(c state.Codec) {
	c.Text(&s.name)
	transferInts(c, &s.written, &s.rejected, &s.skipped, &s.emptyReplies)
}

func (t *rejectTally) transfer(c state.Codec) {
	c.Int(&t.total)
	transferTexts(c, &t.first)
	kinds := slices.Sorted(maps.Keys(t.kinds))
	if transferTexts(c, &kinds); t.kinds == nil {
		t.kinds = map[string]int64{}
	}
	for _, kind := range kinds {
		count := t.kinds[kind]
		c.Int(&count)
		t.kinds[kind] = count
	}
}

func transferList[T any](c state.Codec, list *[]T, transfer func(*T, state.Codec)) {
	if c.W != nil {
		c.W.Count(len(*list))
		for i := range *list {
			transfer(&(*list)[i], c)
		}
		return
	}
	for range c.R.Each {
		var item T
		transfer(&item, c)
		*list = append(*list, item)
	}
}

func transferTexts(c state.Codec, list *[]string) {
	transferList(c, list, func(text *string, c state.Codec) { c.Text(text) })
}

func transferInts(c state.Codec, numbers ...*int64) {
	for _, n := range numbers {
		c.Int(n)
	}
}

// capture describes the present state. It must be written before the next event.
func (r *runner) capture() *saved {
	p := r.program
	v := &r.recovery
	s := &saved{resets: v.resets, outputs: v.outputs, tally: r.tally, isRepeatable: v.isRepeatable}
	for _, in := range p.Inputs {
		s.inputs = append(s.inputs, r.captureInput(in))
	}
	for _, o := range p.Operators {
		shares, layout := p.Shares(&o)
		s.operators = append(s.operators, savedOperator{id: o.ID, into: o.Into, fingerprint: o.Fingerprint, layout: layout, live: shares})
	}
	emptyReplies := emptyRepliesByStream(p)
	for _, stream := range p.Streams {
		s.streams = append(s.streams, savedStream{stream.Name, stream.Written, stream.Rejected, stream.Skipped, emptyReplies[stream.Name]})
	}
	return s
}

func (r *runner) captureInput(in *core.Input) savedInput {
	s := savedInput{
		name: in.Name, source: r.recovery.sources[in], time: in.Part.Clock.Reached(), arrival: in.Arrival.UnixMilli(),
		decided: int64(in.Decided), read: in.Read, late: in.Late, file: r.topicExtent(in), format: in.Format.Name, encoding: r.encodings[in],
		watch: r.captureWatched(in),
	}
	for _, f := range r.feedsOf(in) {
		feed := savedFeed{hadRows: f.everHadRows(), unseen: f.neverSeen(), live: &f.partition}
		if f.file != nil {
			f.file.capture(&feed)
		}
		if s.feeds = append(s.feeds, feed); s.source == fileSource {
			s.file = feed.file
		}
	}
	r.nameFeeds(in, s.feeds)
	return s
}
