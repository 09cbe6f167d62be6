package text

import (
	"errors"
	"io"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

// position returns the place after the last chunk. Its line is only what must be added to the one that Next counts.
func (r *reader) position() format.Position {
	c := &r.cutter
	p := format.Position{Offset: c.offset, AfterReturn: c.afterReturn, InArray: c.framer.inArray}
	if c.syntax == jsonValues {
		p.AfterReturn = c.framer.afterReturn && !c.framer.inRecord
	}
	return p
}

var errNoSuchPosition = errors.New("the text ends before the place at which reading was to go on")

// resume goes from the end of the header to a position. It seeks where it can, and decodes no record.
func (r *reader) resume(to format.Position) error {
	c := &r.cutter
	r.line, c.afterReturn, c.framer = to.Line, to.AfterReturn, framer{inArray: to.InArray, afterReturn: to.AfterReturn}
	held := int64(len(c.text()))
	if to.Offset-c.offset <= held {
		c.skip(int(to.Offset - c.offset))
		return nil
	}
	gap := to.Offset - c.offset - held
	c.start, c.offset = c.end, to.Offset
	err := r.text.Skip(gap, to.Offset)
	if err == io.EOF {
		return errNoSuchPosition
	}
	return err
}
