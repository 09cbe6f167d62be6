package run

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/cqlgen/cqlgen/goruntime/internal/store"
)

// tailSize is how much of the end of an output file a checkpoint knows it by.
const tailSize = 4 << 10

// tail is the end of what a file holds.
type tail struct {
	length int64
	last   []byte
}

func (t *tail) add(p []byte) {
	t.length += int64(len(p))
	p = p[max(len(p)-tailSize, 0):]
	kept := t.last[max(len(t.last)+len(p)-tailSize, 0):]
	t.last = append(append(t.last[:0], kept...), p...)
}

func (t *tail) extent() extent { return extent{t.length, uint64(store.Checksum(0, t.last))} }

// readTail reports whether a file has what was written up to the end of an extent.
func readTail(path string, want extent) (t tail, found bool) {
	if want.length == 0 {
		return t, true
	}
	file, err := os.Open(path)
	if err != nil {
		return t, false
	}
	defer func() { _ = file.Close() }() // It was only read.
	t = tail{want.length, make([]byte, min(want.length, tailSize))}
	_, err = file.ReadAt(t.last, t.length-int64(len(t.last)))
	return t, err == nil && t.extent() == want
}

func (r route) key() string {
	if r.stream == nil {
		return ""
	}
	return r.stream.Name
}

func (v *recovery) output(route route) *savedOutput {
	return find(v.outputs, route.key(), func(s *savedOutput) string { return s.stream })
}

// keptOf returns the part of an output file that stays, which is none unless it goes on from a checkpoint.
func (r *runner) keptOf(route route) (tail, error) {
	v := &r.recovery
	s := v.output(route)
	if info, err := os.Stat(route.where); s == nil || err == nil && !info.Mode().IsRegular() {
		return tail{}, nil
	}
	if kept, found := readTail(route.where, s.extent); found && isZipped(s.path) == isZipped(route.where) {
		return kept, nil
	}
	if absolute(route.where) == s.path {
		return tail{}, outputChanged(route.where, route.what())
	}
	v.notices = append(v.notices, outputMoved(route.what(), s.path, route.where))
	return tail{}, nil
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

// resumeFile files an output for the checkpoints to come, and returns what to write of its header.
func (r *runner) resumeFile(route route, d *destination, header []byte) []byte {
	v := &r.recovery
	if v.output(route) == nil {
		v.outputs = append(v.outputs, savedOutput{stream: route.key()})
	}
	s := v.output(route)
	unchanged := s.header == string(header)
	s.path, s.header = absolute(route.where), string(header)
	switch {
	case d.file.tail.length == 0:
		return header
	case unchanged:
		return nil
	}
	v.notices = append(v.notices, newHeader(route.what(), route.where))
	return bytes.TrimPrefix(header, []byte("\ufeff"))
}

// cutOutputs notes where each file, which has been flushed, ends. It returns what makes that much last.
func (r *runner) cutOutputs() (syncs []func() error) {
	for _, d := range r.destinations {
		w := d.file
		if w == nil {
			continue
		}
		if d.check(w.endMember()); w.tail == nil {
			continue
		}
		r.recovery.output(d.route).extent = w.tail.extent()
		if w.synced == w.tail.length {
			continue
		}
		isFirst := w.synced < 0
		w.synced = w.tail.length
		syncs = append(syncs, func() error {
			err := w.file.Sync()
			if err == nil && isFirst {
				err = store.SyncFolder(filepath.Dir(w.file.Name()))
			}
			if err != nil {
				return cannotWrite(d.name, err)
			}
			return nil
		})
	}
	return syncs
}
