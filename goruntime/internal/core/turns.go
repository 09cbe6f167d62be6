package core

import "github.com/cqlgen/cqlgen/goruntime/operator"

// turn is the bound of the partition that has a rank.
type turn struct {
	time    int64
	rank    int32
	isEvent bool
}

// turns is a tournament among the partitions of a part. Its second half has them by rank, and the node at i
// the earlier of those at 2i and 2i+1.
type turns []turn

func newTurns(partitions []*Partition) turns {
	t := make(turns, 2*max(len(partitions), 1))
	t[1].time = operator.Never
	for rank, partition := range partitions {
		partition.rank = rank
		t.renew(partition)
	}
	return t
}

func (t turns) first() turn { return t[1] }

func (t turns) renew(p *Partition) {
	time, isEvent := p.bound()
	t.set(turn{time, int32(p.rank), isEvent})
}

func (t turns) set(winner turn) {
	i := len(t)/2 + int(winner.rank)
	for t[i] = winner; i > 1; t[i] = winner {
		if other := t[i^1]; other.time < winner.time || other.time == winner.time && other.rank < winner.rank {
			winner = other
		}
		i /= 2
	}
}

// lastBeforeOthers returns the greatest time up to which the events of one rank go before all of the others'.
func (t turns) lastBeforeOthers(rank int) int64 {
	last := int64(operator.Never)
	for i := len(t)/2 + rank; i > 1; i /= 2 {
		other := t[i^1]
		if int(other.rank) < rank {
			other.time--
		}
		last = min(last, other.time)
	}
	return last
}
