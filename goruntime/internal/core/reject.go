package core

import (
	"fmt"
	"strconv"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/value"
)

// The wording of this file is mirrored by the Java runtime.

// The kinds of reject.
const (
	Malformed = "malformed"
	Late      = "late"
	Overflow  = "overflow"
)

// Reject reports a record that could not be used, or a row that a query dropped.
type Reject struct {
	Stream string
	// File is empty unless the record is in a file of a folder or a glob.
	File string
	// Line and Record are those of the input record that caused it. Line is 0 if a timer did.
	Line         int64
	Kind, Reason string
	Record       string
}

// AppendJSON appends the reject as an object, without a line break.
func (r Reject) AppendJSON(dst []byte) []byte {
	dst = format.AppendJSONString(append(dst, `{"stream":`...), r.Stream)
	if r.File != "" {
		dst = format.AppendJSONString(append(dst, `,"file":`...), r.File)
	}
	if dst = append(dst, `,"line":`...); r.Line == 0 {
		dst = append(dst, "null"...)
	} else {
		dst = strconv.AppendInt(dst, r.Line, 10)
	}
	dst = format.AppendJSONString(append(dst, `,"kind":`...), r.Kind)
	dst = format.AppendJSONString(append(dst, `,"reason":`...), r.Reason)
	if dst = append(dst, `,"record":`...); r.Line == 0 {
		dst = append(dst, "null"...)
	} else {
		dst = format.AppendJSONString(dst, r.Record)
	}
	return append(dst, '}')
}

func (p *Program) reject(stream *Stream, r Reject) {
	if p.lanes != nil && p.lanes.delay(stream, r) {
		return
	}
	stream.Rejected++
	r.Stream = stream.Name
	p.OnReject(r)
}

func (p *Partition) rejectRecord(r Reject) {
	if p.Format != nil {
		r.Record = p.Format.Show(r.Record)
	}
	if p.Folder != "" {
		r.File = p.Name
	}
	p.program.reject(p.Input.Stream, r)
}

// RejectOverflow reports that the query at a line, which writes into a stream, has dropped a row.
func (p *Program) RejectOverflow(o value.Overflow, queryLine int, into string) {
	if r := p.recorder; r != nil {
		m := r.mark()
		r.addCall(m, func(original *Program) { original.RejectOverflow(o, queryLine, into) })
		return
	}
	p.RejectWork(Overflow, fmt.Sprintf("overflow in the query at %s:%d: %s", p.File, queryLine, o.Detail()), into)
}

// RejectWork blames the record that set off the present work, or if a timer did, the stream being written.
func (p *Program) RejectWork(kind, reason, into string) {
	c := &p.Cursor
	if !c.Clock.Firing() {
		rows := c.Batch.Rows
		c.Batch.partition.rejectRecord(Reject{Line: rows.Line(c.Row), Kind: kind, Reason: reason, Record: rows.Text(c.Row)})
		return
	}
	for _, stream := range p.Streams {
		if stream.Name == into {
			p.reject(stream, Reject{Kind: kind, Reason: reason})
			return
		}
	}
	p.reject(&Stream{Name: into}, Reject{Kind: kind, Reason: reason})
}

// The causes of a late reject.
const (
	timeIsNull       = "the time is NULL"
	timeIsOutOfRange = "the time is out of range"
)

func timeIsIn(unit value.Unit) string {
	return fmt.Sprintf("the time is too large for %s, and is surely in %s", unit-1, unit)
}

func timeIsBehind(t, watermark int64) string {
	return "the time " + TimeText(t) + " is " + DurationText(watermark-t) + " behind the watermark"
}

func timeIsAhead(t int64, maxAhead time.Duration) string {
	return "the time " + TimeText(t) + " is more than " + DurationText(maxAhead.Milliseconds()) + " ahead of the wall clock"
}

func placed(partition string, line int64, cause string) string {
	return partition + ":" + strconv.FormatInt(line, 10) + ": " + cause
}

func noTimeError(stream, file string) error {
	return fmt.Errorf("the query needs the time of each event of %[1]s, and %[2]s does not give it; "+
		"name its field with --time %[1]s=FIELD or TIMESTAMP BY, or use --time %[1]s=arrival to give all of the file one time", stream, file)
}

// TimeText prints a time as a TIMESTAMP.
func TimeText(t int64) string { return string(value.AppendTimestamp(nil, t)) }

// DurationText prints milliseconds as a flag takes them, in the largest unit that leaves no fraction.
func DurationText(milliseconds int64) string {
	for _, unit := range []struct {
		name string
		size int64
	}{{"h", 3_600_000}, {"m", 60_000}, {"s", 1000}} {
		if milliseconds != 0 && milliseconds%unit.size == 0 {
			return strconv.FormatInt(milliseconds/unit.size, 10) + unit.name
		}
	}
	return strconv.FormatInt(milliseconds, 10) + "ms"
}
