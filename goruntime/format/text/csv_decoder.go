package text

import "github.com/cqlgen/cqlgen/goruntime/format"

// csvDecoder decodes the chunks of a CSV file.
type csvDecoder struct {
	*layout
	split splitter
	// fast is nil if every record takes the general path.
	fast *run
}

func newCSVDecoder(l *layout, rowSize uintptr, options format.Options) *csvDecoder {
	return &csvDecoder{layout: l, split: splitter{separator: l.separator, width: l.width}, fast: l.newRun(rowSize, options)}
}

func (d *csvDecoder) decode(b *batch, c chunk) { d.fast.decode(b, c.text, d.decodeRecord) }

// decodeRecord is the general path. It returns the end of the record at text[start:].
func (d *csvDecoder) decodeRecord(b *batch, text string, start int) int {
	r := d.split.split(text, start, true)
	if r.partial {
		r.end = lineEnd(text, r.end)
	}
	record := text[start:r.end]
	switch {
	case !b.takes(b.lines, record):
	case r.problem != "":
		b.Reject(b.lines, record, r.problem)
	case !isBlank(record, d.separator):
		var time format.Time
		if problem := d.fill(record, d.split.cells, b.Room(1), &time); problem != "" {
			b.Reject(b.lines, record, problem)
			break
		}
		b.Keep(format.Span{Start: int32(start), End: int32(r.end), Line: b.lines})
		if d.hasTime() {
			b.Times = append(b.Times, time)
		}
	}
	b.lines += countLines(record)
	return r.end
}
