package state

import "bytes"

type primitive int

const (
	logs primitive = iota
	tables
	timers
	primitives
)

// versions has 0 for a primitive that has not occurred yet.
type versions [primitives]uint64

// newest has the versions that are written. To change a primitive's bytes, raise its version here, and
// have it read the older ones by what [Codec.version] returns.
var newest = versions{logs: 1, tables: 1, timers: 1}

// An operator's state starts with a mark, which is a small number in two bytes. The state of format 1 has none,
// and starts with a number in as few as possible.
var (
	versionedMark = []byte{0x80, 0}
	// holesMark is followed by all the versions, since any entry may be the first that is read.
	holesMark = []byte{0x81, 0}
)

// BeginOperator starts the state of one operator, which can be read without what is around it. If that
// state has format 1, the reader's Format then says so.
func (c Codec) BeginOperator() {
	var hasHoles bool
	switch w, r := c.W, c.R; {
	case c.Restores():
		var isVersioned bool
		if r.rest, hasHoles = bytes.CutPrefix(r.rest, holesMark); !hasHoles {
			r.rest, isVersioned = bytes.CutPrefix(r.rest, versionedMark)
		}
		if r.hasHoles, r.versions = hasHoles, (versions{}); !hasHoles && !isVersioned {
			r.Format, r.versions = 1, versions{logs: 1, tables: 1, timers: 1}
		}
	case w.saver != nil:
		w.Buffer, w.versions, hasHoles = append(w.Buffer, holesMark...), versions{}, true
	default:
		w.Buffer, w.versions = append(w.Buffer, versionedMark...), versions{}
	}
	if hasHoles {
		for p := range primitives {
			c.version(p)
		}
	}
}

// version returns that of a primitive's bytes, and transfers it the first time.
func (c Codec) version(p primitive) uint64 {
	if !c.Restores() {
		if c.W.versions[p] == 0 {
			c.W.versions[p] = newest[p]
			c.W.Uint(newest[p])
		}
		return newest[p]
	}
	v := &c.R.versions[p]
	if *v == 0 {
		if *v = c.R.Uint(); *v == 0 || *v > newest[p] {
			c.R.Fail()
		}
	}
	return *v
}
