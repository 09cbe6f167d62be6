package operator

import "slices"

// keyedRows holds a row for each key, for the unique and frequent kinds. Nil is empty.
type keyedRows struct {
	byKey directory[tally]
	// admitted has the tallies of the frequent kinds, oldest first.
	admitted []*tally
}

type tally struct {
	key          Key
	row          *heldRow
	count, slack int64
}

func (r *keyedRows) len() int {
	if r == nil {
		return 0
	}
	return r.byKey.table.len()
}

func (r *keyedRows) oldestOrigin() int64 {
	oldest := int64(Never)
	if r != nil {
		for t := range r.byKey.all {
			oldest = min(oldest, t.row.origin)
		}
	}
	return oldest
}

func (p *partition) keepByKey(x *heldRow, key Key) {
	if p.keyed == nil {
		p.keyed = &keyedRows{}
	}
	k, t := p.keeper, p.keyed.byKey.get(key)
	switch {
	case t == nil && (k.Kind != Frequent || p.makeRoom()):
		t = p.admitKey(key)
	case t == nil || k.Kind == FirstUnique:
		return
	default:
		k.leave(t.row, k.Kind != LastUnique)
	}
	t.count++
	if k.Kind != FirstUnique {
		t.row = x
	}
	k.enter(x, k.Kind == LossyFrequent && float64(t.count) < k.Share*float64(p.arrivals))
	if k.Kind == LossyFrequent && p.arrivals%k.Size == 0 {
		p.dropKeys(func(t *tally) bool { return t.count+t.slack <= p.arrivals/k.Size })
	}
}

func (p *partition) admitKey(key Key) *tally {
	t := &tally{}
	t.key = p.keyed.byKey.add(key, t)
	if k := p.keeper; k.Kind == Frequent || k.Kind == LossyFrequent {
		t.slack = (p.arrivals - 1) / k.Size
		p.keyed.admitted = append(p.keyed.admitted, t)
	}
	return t
}

// makeRoom lowers every count if the window is full. Each step down was paid for by an arrival.
func (p *partition) makeRoom() (hasRoom bool) {
	if int64(p.keyed.len()) == p.keeper.Size {
		p.dropKeys(func(t *tally) bool {
			t.count--
			return t.count == 0
		})
	}
	return int64(p.keyed.len()) < p.keeper.Size
}

func (p *partition) dropKeys(goes func(*tally) bool) {
	p.keyed.admitted = slices.DeleteFunc(p.keyed.admitted, func(t *tally) bool {
		if !goes(t) {
			return false
		}
		p.keeper.leave(t.row, false)
		p.keyed.byKey.remove(t.key)
		return true
	})
}
