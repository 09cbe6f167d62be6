package format

import "unsafe"

// csvDecoder decodes the chunks of a CSV file.
type csvDecoder[T any] struct {
	*layout
	split splitter
	// steps is nil if the fast path does not apply to the file.
	steps []step
}

func newCSVDecoder[T any](l *layout, options Options) *csvDecoder[T] {
	d := &csvDecoder[T]{layout: l, split: splitter{separator: l.separator, width: l.width}}
	if !options.noFastPath {
		d.steps = l.plan()
	}
	return d
}

func (d *csvDecoder[T]) decode(b *Batch[T], c chunk) {
	text, hasTime := c.text, d.hasTime()
	var time Time
	for at := 0; at < len(text); b.lines++ {
		end := -1
		if d.steps != nil {
			end = d.fillQuickly(d.steps, text, at, unsafe.Pointer(b.next()), &time)
		}
		if end > at && end-at <= maxRecord {
			b.keep(span{int32(at), int32(end), b.lines})
			if hasTime {
				b.Times = append(b.Times, time)
			}
		} else {
			end = d.decodeRecord(b, text, at)
		}
		if at = nextLine(text, end); end == len(text) {
			return
		}
	}
}

// decodeRecord is the general path. It returns the end of the record at text[start:].
func (d *csvDecoder[T]) decodeRecord(b *Batch[T], text string, start int) int {
	r := d.split.split(text, start, true)
	if r.partial {
		r.end = lineEnd(text, r.end)
	}
	record := text[start:r.end]
	switch {
	case len(record) > maxRecord:
		b.reject(b.lines, startOf(record), tooLong)
	case r.problem != "":
		b.reject(b.lines, record, r.problem)
	case !isBlank(record, d.separator):
		var time Time
		if problem := d.fill(d.split.cells, unsafe.Pointer(b.next()), &time); problem != "" {
			b.reject(b.lines, record, problem)
			break
		}
		b.keep(span{int32(start), int32(r.end), b.lines})
		if d.hasTime() {
			b.Times = append(b.Times, time)
		}
	}
	b.lines += countLines(record)
	return r.end
}
