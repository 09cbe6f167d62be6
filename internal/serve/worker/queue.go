package worker

import (
	"sync"
	"time"
)

const (
	// mostQueued bounds the bytes of the posted events that wait for one rule.
	mostQueued = 8 << 20
	// queuePatience is how long a rule that has fallen behind may hold up whoever posts events.
	queuePatience = time.Second
)

// batch is the events of one request, as the lines that the process reads.
type batch struct {
	lines  []byte
	events int64
}

type outcome uint8

const (
	queued outcome = iota
	full
	closed
)

// queue holds posted events until the rule's process takes them. It outlasts the process.
type queue struct {
	mutex   sync.Mutex
	batches []batch
	size    int
	// stuck is set from when a wait for room was in vain until there is some.
	stuck, closed bool
	// changed is closed and replaced at each change.
	changed chan struct{}
}

func newQueue() *queue { return &queue{changed: make(chan struct{})} }

func (q *queue) announce() {
	close(q.changed)
	q.changed = make(chan struct{})
}

func (q *queue) put(b batch) outcome {
	timeout := time.After(queuePatience)
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for !q.closed && q.size >= mostQueued {
		if q.stuck {
			return full
		}
		changed, timedOut := q.changed, false
		q.mutex.Unlock()
		select {
		case <-changed:
		case <-timeout:
			timedOut = true
		}
		q.mutex.Lock()
		q.stuck = timedOut
	}
	if q.closed {
		return closed
	}
	q.batches, q.size = append(q.batches, b), q.size+len(b.lines)
	q.announce()
	return queued
}

// take waits for a batch. There is none once cancel is closed, or the queue is closed and empty.
func (q *queue) take(cancel <-chan struct{}) (b batch, ok bool) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for len(q.batches) == 0 {
		if q.closed {
			return batch{}, false
		}
		changed := q.changed
		q.mutex.Unlock()
		select {
		case <-changed:
			q.mutex.Lock()
		case <-cancel:
			q.mutex.Lock()
			return batch{}, false
		}
	}
	b, q.batches[0], q.batches = q.batches[0], batch{}, q.batches[1:]
	q.size, q.stuck = q.size-len(b.lines), false
	q.announce()
	return b, true
}

func (q *queue) close() {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.closed = true
	q.announce()
}

func (q *queue) events() (events int64) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for _, b := range q.batches {
		events += b.events
	}
	return events
}
