package run

import (
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/connector"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// A connector's place holds each row once by skipping those that it has. That needs a replay with the same rows.
// Where one may differ, rows are held: they go into a checkpoint, and are written once that is safe.

const (
	// writerLength gives a writer's id 60 random bits.
	writerLength = 12
	// mostHeld is how many bytes of rows wait before a checkpoint is taken for them, unless the last was larger.
	mostHeld = 32 << 20
	// An early checkpoint follows the last after heldPause, or after heldShare times what that took.
	heldPause = 100 * time.Millisecond
	heldShare = 5
)

// savedDelivery is how such a place stands in a checkpoint.
type savedDelivery struct {
	// stream is empty for the rejects.
	stream, writer string
	mark           []byte
	// rows counts those that have been written, and held has the next.
	rows int64
	held heldRows
}

func (s *savedDelivery) transfer(c state.Codec) {
	c.Text(&s.stream)
	c.Text(&s.writer)
	c.Bytes(&s.mark)
	transferInts(c, &s.rows, &s.held.last)
	c.Bytes(&s.held.Buffer)
}

type heldRows struct {
	state.Writer
	// last is the number of the last.
	last int64
}

func (h *heldRows) add(row connector.Row) {
	h.last = row.Number
	h.Int(row.Number)
	h.Bool(row.BeginsEvent)
	h.Bytes(row.Message)
}

func (h *heldRows) isEmpty() bool { return len(h.Buffer) == 0 }

// planOnce returns nil unless a route's place is to hold each row once. The rule server's topics are not.
func (r *runner) planOnce(to route, rows int64) *connector.Once {
	guarantor, isOne := to.endpoint.(connector.Guarantor)
	if !isOne || guarantor.Guarantee() == connector.AtLeastOnce || r.store == nil || r.hosting != nil {
		return nil
	}
	isAlways := guarantor.Guarantee() == connector.AlwaysHeld
	once := &connector.Once{Writer: rand.Text()[:writerLength], Rows: rows, IsHeld: isAlways || r.replayMayDiffer(to)}
	if s := r.recovery.delivery(to); s != nil {
		if once.Writer, once.Mark = s.writer, s.mark; !s.held.isEmpty() {
			once.Rows, once.Held = s.rows, s.held.last-s.rows
		}
	}
	return once
}

func (v *recovery) delivery(to route) *savedDelivery {
	return find(v.deliveries, to.key(), func(s *savedDelivery) string { return s.stream })
}

// takeOverDelivery moves a place's part of the checkpoint to its writer. Any other part stays for a later run.
func (r *runner) takeOverDelivery(w *topicWriter) {
	v := &r.recovery
	if s := v.delivery(w.route); s != nil {
		w.held = s.held
		v.deliveries = slices.DeleteFunc(v.deliveries, func(s savedDelivery) bool { return strings.EqualFold(s.stream, w.route.key()) })
	}
}

// releaseRestored writes the rows that were held in the checkpoint from which the run goes on.
func (r *runner) releaseRestored() {
	for _, w := range r.topicWriters {
		if r.program.Err == nil {
			r.failWith(w.release(w.held))
		}
		w.held = heldRows{}
	}
	for _, s := range r.recovery.deliveries {
		if !s.held.isEmpty() {
			r.notice(rowsStillHeld(s.stream, s.held.last-s.rows))
		}
	}
}

// cutDeliveries follows a flush. It returns what a checkpoint is to have of the connectors' places, and what writes
// the held rows once that is safe.
func (r *runner) cutDeliveries() (all []savedDelivery, releases []func() error) {
	all = slices.Clone(r.recovery.deliveries)
	for _, w := range r.topicWriters {
		if w.once == nil || r.program.Err != nil {
			continue
		}
		mark, err := w.output.(connector.Marker).Mark(w.ctx)
		r.failWith(err)
		held := w.held
		if all = append(all, savedDelivery{w.route.key(), w.once.Writer, mark, w.sent, held}); !held.isEmpty() {
			w.held, releases = heldRows{}, append(releases, func() error { return w.release(held) })
		}
	}
	return all, releases
}

func (w *topicWriter) release(held heldRows) error {
	if held.isEmpty() {
		return nil
	}
	for rows := state.NewReader(held.Buffer); w.sent < held.last && rows.Err() == nil; {
		row := connector.Row{Number: rows.Int(), BeginsEvent: rows.Bool(), Message: rows.Bytes()}
		if err := w.output.Write(row); err != nil {
			return err
		}
		w.sent = row.Number
	}
	return w.output.Flush(w.ctx)
}

func (r *runner) heldBytes() (total int) {
	for _, w := range r.topicWriters {
		total += len(w.held.Buffer)
	}
	return total
}

// releaseEarly takes a checkpoint before its time, if held rows would otherwise be late or fill the memory.
func (r *runner) releaseEarly(now time.Time) {
	c, held := &r.checkpoints, r.heldBytes()
	if held == 0 || r.program.Cursor.Halted.Load() {
		return
	}
	if int64(held) >= max(mostHeld, c.size.Load()) || r.live && c.isIdle() && now.UnixNano() >= c.rested.Load() {
		r.beginCheckpoint(true, func() {})
	}
}

// patienceOfHeld ends a sleep when the checkpoint that rows wait for may be taken. One that is being written ends it too.
func (r *runner) patienceOfHeld(now time.Time, most time.Duration) time.Duration {
	if c := &r.checkpoints; r.live && r.heldBytes() > 0 && c.isIdle() {
		return min(most, time.Unix(0, c.rested.Load()).Sub(now))
	}
	return most
}

func rowsStillHeld(stream string, rows int64) string {
	if stream == "" {
		stream = theRejects
	}
	return "the checkpoint holds " + counted(rows, "row") + " of " + stream + " for a place that this run does not write; a run that does will send them"
}
