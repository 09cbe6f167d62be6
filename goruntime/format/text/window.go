package text

import (
	"io"
	"strings"
	"unicode/utf8"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

const (
	maxRecord = format.MostRecordBytes
	// lookahead is how far the end of a record is sought. It exceeds maxRecord so that a long record
	// of many lines is one reject, and is not taken for a quote that was never closed.
	lookahead = 4 * maxRecord
	// padding follows a chunk's text, so that the widest vectors can be loaded from its end.
	padding = 64
)

// chunk is a run of whole records.
type chunk struct {
	// text is followed in memory by a line feed and more padding.
	text string
	// spans are the records of JSON that is not one to a line, and lines counts its line endings.
	spans []format.Span
	lines int64
	// truncated marks text as the start of a single record that is too long.
	truncated bool
	// isTail marks what follows the last whole record.
	isTail bool
	// block holds text and nothing else that is needed, or is nil.
	block []byte
}

// batch is one that is being filled from a chunk.
type batch struct {
	*format.Batch
	// lines counts the line endings that have been passed.
	lines int64
	// failed is the input's encoding if the chunk has bytes that it cannot decode, and otherwise nil.
	failed *format.Encoding
}

// takes rejects a record that is too long or did not decode, and reports whether it is neither.
func (b *batch) takes(line int64, record string) bool {
	return len(record) <= maxRecord && b.failed == nil || b.takesDoubtful(line, record)
}

func (b *batch) takesDoubtful(line int64, record string) bool {
	switch {
	case len(record) > maxRecord:
		b.rejectLong(line, startOf(record))
	case !utf8.ValidString(record):
		b.Reject(line, b.failed.Escape(record), "the record "+b.failed.Problem())
	default:
		return true
	}
	return false
}

func (b *batch) rejectLong(line int64, start string) {
	if !utf8.ValidString(start) {
		start = b.failed.Escape(start)
	}
	b.Reject(line, start, format.TooLong)
}

// window holds the text that has been read, but not yet cut into chunks.
type window struct {
	in        io.Reader
	blockSize int
	// block[start:end] is the text, and offset is where it starts in the input.
	block      []byte
	start, end int
	offset     int64
	// spare is a block that nothing points into any more, or nil.
	spare []byte
	// err is why no more can be read.
	err error
}

// text returns a view that holds until the next fill or take.
func (w *window) text() string { return format.View(w.block[w.start:w.end]) }

func (w *window) atEnd() bool { return w.err == io.EOF }

// fill reads once more. It reports false if nothing can change any more.
func (w *window) fill() bool {
	if w.err != nil {
		return false
	}
	if held := w.end - w.start; w.start > 0 || w.end+padding >= len(w.block) {
		block := w.block
		if held+padding >= len(block) {
			block = make([]byte, max(w.blockSize, 2*held)+padding)
		}
		w.block, w.start, w.end = block, 0, copy(block, w.block[w.start:w.end])
	}
	var n int
	n, w.err = w.in.Read(w.block[w.end : len(w.block)-padding])
	w.end += n
	return true
}

func (w *window) skip(n int) {
	w.start += n
	w.offset += int64(n)
}

// take removes n bytes as a chunk. A chunk that fills most of the block keeps it; any other is
// copied, so that a line from a pipe does not cost a block.
func (w *window) take(n int) chunk {
	var c chunk
	text := w.block[w.start : w.start+n]
	w.skip(n)
	if n < len(w.block)/2 {
		c.text = padded(format.View(text))
		return c
	}
	rest := w.block[w.start:w.end]
	c.block, w.block = w.block, w.newBlock(max(w.blockSize, 2*len(rest))+padding)
	w.start, w.end = 0, copy(w.block, rest)
	text[:n+1][n] = '\n'
	c.text = format.View(text)
	return c
}

// newBlock prefers the spare, which needs no clearing and may still be in a cache.
func (w *window) newBlock(size int) []byte {
	block := w.spare
	if w.spare = nil; len(block) != size {
		return make([]byte, size)
	}
	return block
}

// padded returns a copy of text that can be a chunk's.
func padded(text string) string {
	block := make([]byte, len(text)+padding)
	block[copy(block, text)] = '\n'
	return format.View(block[:len(text)])
}

// startOf returns the part of a record that is too long which its reject shows.
func startOf(record string) string {
	n := format.KeptOfLongRecord
	for n > format.KeptOfLongRecord-utf8.UTFMax && !utf8.RuneStart(record[n]) {
		n--
	}
	return strings.Clone(record[:n])
}

// lineEnd returns the index of the first line ending at or after from, or the length of text.
func lineEnd(text string, from int) int {
	// Searching in strides keeps a text with only one kind of line ending from being searched to
	// its end for the other.
	const stride = 256
	for ; from < len(text); from += stride {
		part := text[from:min(from+stride, len(text))]
		feed := strings.IndexByte(part, '\n')
		if feed >= 0 {
			part = part[:feed]
		}
		if i := strings.IndexByte(part, '\r'); i >= 0 {
			return from + i
		}
		if feed >= 0 {
			return from + feed
		}
	}
	return len(text)
}

// nextLine returns the index after the line ending at end.
func nextLine(text string, end int) int {
	if end+1 < len(text) && text[end] == '\r' && text[end+1] == '\n' {
		return end + 2
	}
	return min(end+1, len(text))
}

// wholeLines returns the length of text up to and including its last line ending.
func wholeLines(text string) int {
	n := len(text)
	for n > 0 && !isLineEnd(text[n-1]) {
		n--
	}
	return n
}

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

func countLines(text string) int64 {
	n := strings.Count(text, "\n")
	if returns := strings.Count(text, "\r"); returns > 0 {
		n += returns - strings.Count(text, "\r\n")
	}
	return int64(n)
}
