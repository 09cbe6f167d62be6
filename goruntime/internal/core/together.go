package core

import (
	"slices"

	"github.com/cqlgen/cqlgen/goruntime/operator"
)

// Partitions that overlap take turns every few events. Where there are lanes, each of those merges its own share,
// and the original only finds a time up to which all partitions have their events in order. It numbers those
// partition by partition, which is their order wherever their times are equal.

// releaseTogether reports whether it has released any events, none of which is after limit.
func (p *Part) releaseTogether(limit int64) bool {
	together, start := p.together[:0], p.turns.first().time
	for next := p.turns.first(); next.time <= limit; next = p.turns.first() {
		partition := p.partitions[next.rank]
		if limit = min(limit, partition.inOrderUntil(next)); next.time <= limit {
			together = append(together, partition)
			p.turns.set(turn{time: operator.Never, rank: next.rank})
		}
	}
	slices.SortFunc(together, func(a, b *Partition) int { return a.rank - b.rank })
	round := p.program.lanes.open
	first := len(round.runs)
	for _, partition := range together {
		if partition.head() <= limit {
			partition.release(limit)
		}
		p.turns.renew(partition)
	}
	if p.together = together; start > limit {
		return false
	}
	round.runs[first].joined = int32(len(round.runs) - first - 1)
	return true
}

// inOrderUntil returns a time up to which the partition has no events but those that are next in its first batch.
func (p *Partition) inOrderUntil(next turn) int64 {
	if !next.isEvent || len(p.queue) == 0 || len(p.queue[0].states) > 0 || p.Ledger != nil || p.Allowance != nil {
		return next.time - 1
	}
	beyond := p.aside.earliest()
	if len(p.queue) > 1 {
		beyond = min(beyond, p.queue[1].times[p.queue[1].next])
	}
	if !p.ended && !p.idle {
		beyond = min(beyond, p.watermark)
	}
	return beyond - 1
}
