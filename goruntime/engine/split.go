package engine

import (
	"github.com/cqlgen/cqlgen/goruntime/internal/core"
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// SplitByBatch says that each result of a clock's part depends on its own event alone, and not on that event's time.
// A run may then declare the program several times, and have any copy handle a batch.
func (e *Engine) SplitByBatch(clock *operator.Clock) { e.program.PartOf(clock).Split = core.ByBatch }

// SplitByKey says that the events of a clock's part have nothing to do with each other unless Source.Deal gives
// them the same key, and that its timers yield nothing but after a call of Closing.
func (e *Engine) SplitByKey(clock *operator.Clock) { e.program.PartOf(clock).Split = core.ByKey }

// DealtBy lets checkpoints move the keys of the last operator from core to core. Those have so many parts, and
// events are dealt by the parts at some positions.
func (e *Engine) DealtBy(parts int, positions ...int) {
	e.program.Operators[len(e.program.Operators)-1].Keying = &core.Keying{Parts: parts, Dealt: positions}
}

// Closing says that a timer is about to close a group's window, which places its results among those of other copies.
func (e *Engine) Closing(rank int, key state.Key) { e.program.Closing(rank, key) }

func rowsOf[T any](b *core.Batch) []T { return b.Rows.(*decodedRows[T]).rows.rows }

func (t typed[T]) Deal(b *core.Batch, dealer *state.Dealer) {
	if deal := t.input.source.Deal; deal != nil {
		deal(rowsOf[T](b), dealer)
	} else {
		dealAnyhow(b.Rows.Len(), dealer)
	}
}

// dealAnyhow keeps neighbours together, since they share lines of the cache.
func dealAnyhow(rows int, dealer *state.Dealer) {
	const neighbours = 16
	for row := range rows {
		dealer.Deal(row, state.KeyOfInt(int64(row/neighbours)))
	}
}

func (t typed[T]) PushAll(b *core.Batch) {
	clock, push, rows := t.input.source.Clock, t.input.source.Push, rowsOf[T](b)
	for row := range rows {
		clock.NumberNext(int64(row) + 1)
		push(&rows[row], false)
	}
}

func (t typed[T]) PushShare(s *core.Stretch, until int64) {
	source := &t.input.source
	clock, push, rows, times := source.Clock, source.Push, rowsOf[T](s.Batch), s.Batch.Times()
	for s.Next < len(s.Rows) {
		if s.Next >= s.Share.Expected {
			s.Expect(source.ExpectDealt)
		}
		coming := s.Rows[s.Next:min(len(s.Rows), s.Share.Expected)]
		for i, dealt := range coming {
			time := times[dealt.Row]
			if time > until {
				s.Next += i
				return
			}
			clock.NumberNext(s.Offset + int64(dealt.Row))
			clock.Begin(time)
			push(&rows[dealt.Row], s.IsLate)
			clock.Settle()
		}
		s.Next += len(coming)
	}
}
