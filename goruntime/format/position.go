package format

import (
	"errors"
	"io"
)

// Position is a place between two batches of a file. The zero value is the file's start.
type Position struct {
	// Offset counts bytes of the text in UTF-8, after any byte-order mark. Line is the line there.
	Offset, Line int64
	// AfterReturn is set if a line feed there would end no line, and InArray inside a JSON array.
	AfterReturn, InArray bool
	// Verbatim is set if the text so far is the file's own bytes, and UTF8 if those are known to be UTF-8.
	Verbatim, UTF8 bool
}

// position returns the place after a chunk. Its line is only what must be added to the one that Next counts.
func (r *Reader[T]) position(last chunk) Position {
	c := &r.cutter
	p := Position{
		Offset: c.offset, AfterReturn: c.afterReturn, InArray: c.framer.inArray,
		Verbatim: !r.text.zipped && r.text.encoding <= utf8Text, UTF8: r.text.encoding == utf8Text,
	}
	if c.syntax == jsonValues {
		p.AfterReturn = c.framer.afterReturn && !c.framer.inRecord
	}
	if c.syntax == csvRows && !last.truncated && !isLineEnd(last.text[len(last.text)-1]) {
		p.Line = -1 // The file's last record has no line ending yet.
	}
	return p
}

var errNoSuchPosition = errors.New("the text ends before the place at which reading was to go on")

// resume goes from the end of the header to a position. It seeks where it can, and decodes no record.
func (r *Reader[T]) resume(in io.Reader, to Position) error {
	c := &r.cutter
	r.line, c.afterReturn, c.framer = to.Line, to.AfterReturn, framer{inArray: to.InArray, afterReturn: to.AfterReturn}
	held := int64(len(c.text()))
	if to.Offset-c.offset <= held {
		c.skip(int(to.Offset - c.offset))
		return nil
	}
	gap := to.Offset - c.offset - held
	c.start, c.offset = c.end, to.Offset
	if file, ok := in.(io.Seeker); ok && to.Verbatim {
		offset, err := file.Seek(r.text.mark+to.Offset, io.SeekStart)
		if *r.text = (transcoder{in: in, notice: r.notice, mark: r.text.mark, offset: offset}); to.UTF8 {
			r.text.encoding = utf8Text
		}
		return err
	}
	_, err := io.CopyN(io.Discard, r.text, gap)
	if err == io.EOF {
		return errNoSuchPosition
	}
	return err
}
