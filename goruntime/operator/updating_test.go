package operator_test

import (
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/operator/update"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// keyedRow is a row that can be told from those of other keys.
type keyedRow struct {
	key state.Key
	v   int64
}

func (r *keyedRow) transfer(c state.Codec) { operator.Transfer(c, &r.key, &r.v) }

func (h *harness) identify(r *keyedRow) state.Key { return h.Keys.Compose(r.key, state.KeyOfInt(r.v)) }

func (h *harness) emitChange(r *keyedRow) { h.Yield("%t %v", h.Clock.TakesBack, r.v) }

// changes makes rows of the greater values take back those of the lesser.
func (h *harness) changes(take func(row keyedRow)) func(state.Key, int64) {
	return func(key state.Key, v int64) {
		h.Clock.TakesBack = v > 8
		take(keyedRow{key, v % 3})
		h.Clock.Settle()
	}
}

const life = 15

var updating = map[string]machine{
	"totals": func(h *harness) (operator.State, func(state.Key, int64)) {
		t := update.NewTotals(h.Clock, update.Grouping[int64, keyedRow]{
			Life: life, Same: func(a, b *keyedRow) bool { return a.v == b.v }, Emit: h.emitChange,
			Result: func(out, _ *keyedRow, group state.Key, sum *int64) bool {
				*out = keyedRow{group, *sum}
				return true
			},
		})
		return t.State(listNumber, (*keyedRow).transfer), h.changes(func(row keyedRow) {
			if sum, _ := t.EnterRow(row.key, state.KeyOfInt(row.v)); sum != nil {
				*sum += row.v
			}
		})
	},
	"keep": func(h *harness) (operator.State, func(state.Key, int64)) {
		k := update.NewKeep(h.Clock, life, h.emitChange)
		return k.State((*keyedRow).transfer), h.changes(func(row keyedRow) {
			if k.TakesBack() {
				k.TakeBack(row.key, row)
			} else {
				k.Add(row.key, row)
			}
		})
	},
	"rank": func(h *harness) (operator.State, func(state.Key, int64)) {
		r := update.NewRank(h.Clock, update.Ranking[keyedRow]{
			Limit: 2, Life: life, Identify: h.identify, Emit: func(row *keyedRow, _ int64) { h.emitChange(row) },
		})
		return r.State((*keyedRow).transfer), h.changes(func(row keyedRow) {
			if r.TakesBack() {
				r.TakeBack(row.key, row)
			} else if r.Admits(row.key, state.KeyOfInt(row.v)) {
				r.Add(row)
			}
		})
	},
	"updating join": func(h *harness) (operator.State, func(state.Key, int64)) {
		rows := update.Rows[keyedRow]{Life: life, Identify: h.identify, Alone: h.emitChange}
		j := update.NewJoin(h.Clock, rows, rows, nil, func(_, right *keyedRow) { h.emitChange(right) })
		return j.State((*keyedRow).transfer, (*keyedRow).transfer), h.changes(func(row keyedRow) {
			if row.v == 0 {
				j.Left(row.key, row)
			} else {
				j.Right(row.key, row)
			}
		})
	},
}
