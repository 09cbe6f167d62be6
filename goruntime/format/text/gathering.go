package text

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

// gathering makes batches of records that come one by one.
type gathering struct {
	options format.Options
	shape   *format.Shape
	// encoding is nil for records that were read before, and so are UTF-8 by now.
	encoding *format.Encoding
	seen     seenFields
	dialect  *format.Dialect
	// batch gathers records until it is taken. Their text is only ever appended to, and has a line feed after each.
	batch batch
	text  []byte

	// waiting are the last records of the text. They are yet to be decoded, by a run or else by the general path.
	waiting []format.Span
	run     *run
	general func(record string, s format.Span)
}

func newGathering(shape *format.Shape, options format.Options, dialect *format.Dialect) *gathering {
	g := &gathering{options: options, shape: shape, dialect: dialect}
	if dialect == nil {
		g.dialect, g.encoding = &format.Dialect{Serde: options.Serde, Message: options.Serde == nil}, format.NewEncoding(options.Encoding)
	}
	g.begin()
	return g
}

func (g *gathering) begin() {
	g.batch.Batch = g.shape.NewBatch()
	g.text = slices.Grow(g.batch.Block[:0], len(g.text))
}

// putOff keeps a message that needs no unwrapping for a run, which may be nil. If it does not, none is left waiting.
func (g *gathering) putOff(r *run, message []byte, line int64) bool {
	text := format.View(message)
	isPlain := r != nil && text != "" && len(text) <= maxRecord && text[0] > ' ' && text[0] < utf8.RuneSelf &&
		!strings.HasPrefix(text, format.AvroMagic) && (g.encoding == nil || g.encoding.IsUTF8())
	if !isPlain || r != g.run {
		g.catchUp()
	}
	if isPlain {
		for g.encoding != nil && isLineEnd(text[len(text)-1]) {
			text = text[:len(text)-1]
		}
		g.run, g.waiting = r, append(g.waiting, g.keep(text, line))
	}
	return isPlain
}

// catchUp decodes the records that wait.
func (g *gathering) catchUp() {
	if len(g.waiting) == 0 {
		return
	}
	b, text := &g.batch, format.View(g.text[:len(g.text)-1])
	if b.failed = nil; g.encoding != nil && !utf8.ValidString(text[g.waiting[0].Start:]) {
		b.failed = g.encoding
	}
	for waiting := g.waiting; len(waiting) > 0; {
		n := g.run.take(b, text, int(waiting[0].Start), waiting)
		if s := waiting[0]; n == 0 && b.takes(s.Line, g.record(s)) {
			g.general(g.record(s), s)
		}
		waiting = waiting[max(n, 1):]
	}
	g.waiting = g.waiting[:0]
}

// unframe takes Confluent's framing off JSON. It rejects any other message that shows itself to be no text.
func (g *gathering) unframe(message []byte, line int64) (text []byte, isText bool) {
	text, problem := format.Unframed(message, g.options.Encoding)
	if problem != "" {
		start := message[:min(len(message), format.KeptOfLongRecord)]
		g.batch.Reject(line, format.NewEncoding(format.UTF8).Escape(format.View(start)), problem)
	}
	return text, problem == ""
}

// keep copies a record to the end of the text, where it is padded as a chunk is.
func (g *gathering) keep(record string, line int64) format.Span {
	s := format.Span{Start: int32(len(g.text)), End: int32(len(g.text) + len(record)), Line: line}
	g.text = append(append(slices.Grow(g.text, len(record)+padding), record...), '\n')
	return s
}

func (g *gathering) record(s format.Span) string { return format.View(g.text[s.Start:s.End]) }

// take is called when no record waits.
func (g *gathering) take(had []bool) *format.Batch {
	b := g.batch.Batch
	b.Data, b.Block, b.Dialect = format.View(g.text), g.text, g.dialect
	b.Number(g.options.Name, 0)
	g.begin()
	g.seen.add(had)
	return b
}
