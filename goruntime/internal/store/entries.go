package store

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/cqlgen/cqlgen/goruntime/private"
)

// LeastEntries is the size below which a whole checkpoint holds its entries itself.
const LeastEntries = 64 << 10

// entries says where a checkpoint's chunks are: in the first bytes of a file, or else in the checkpoint.
type entries struct {
	// file is the number of the checkpoint that began it, or 0.
	file, length int64
	checksum     uint64
	within       []byte
}

func (s *Store) entriesPath(number int64) string {
	return filepath.Join(s.dir, fmt.Sprintf("entries-%010d", number))
}

// Damaged is the error for a file of entries that is not what a checkpoint says.
type Damaged struct{ path, state string }

func (d Damaged) Error() string { return d.path + " is " + d.state }

// Chunks reads and checks the entries of a checkpoint.
func (s *Store) Chunks(c *Checkpoint) ([]byte, error) {
	e := c.entries
	if e.file == 0 {
		return e.within, nil
	}
	path := s.entriesPath(e.file)
	chunks, err := readStart(path, e.length)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, Damaged{path, "missing"}
	case errors.Is(err, io.ErrUnexpectedEOF), err == nil && uint64(Checksum(0, chunks)) != e.checksum:
		return nil, Damaged{path, "damaged"}
	case err != nil:
		return nil, cannotRead(path, err)
	}
	return chunks, nil
}

func readStart(path string, length int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // It was only read.
	if info, err := file.Stat(); err != nil || length < 0 || info.Size() < length {
		return nil, cmp.Or(err, io.ErrUnexpectedEOF)
	}
	start := make([]byte, length)
	_, err = io.ReadFull(file, start)
	return start, err
}

// Draft is a checkpoint that is being written. A goroutine of its own writes the chunks, so that nobody waits for the disk.
type Draft struct {
	store *Store
	// Number is the one that the checkpoint will have.
	Number int64

	mutex          sync.Mutex
	arrived        sync.Cond
	waiting, spare [][]byte
	hasAll         bool

	// The rest belongs to the goroutine until it has sent its outcome.
	outcome chan error
	entries
	// start is where the draft's chunks begin in the file, which is nil until it is needed.
	start int64
	out   *os.File
	ahead Writeback
}

// Begin starts the next checkpoint, once the last has been committed. Unless it is whole, it adds to the
// entries of the one before the last, which this process must have written to a file.
func (s *Store) Begin(isWhole bool) *Draft {
	d := &Draft{store: s, Number: s.newest() + 1, outcome: make(chan error, 1)}
	if d.arrived.L = &d.mutex; !isWhole {
		d.entries = s.turns[d.Number%2]
		d.start = d.length
	}
	go func() { d.outcome <- d.writeAll() }()
	return d
}

// Add takes a chunk, and returns one that has been written, or nil. Any goroutine may call it.
func (d *Draft) Add(chunk []byte) (spare []byte) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.waiting = append(d.waiting, chunk)
	d.arrived.Signal()
	if last := len(d.spare) - 1; last >= 0 {
		spare, d.spare = d.spare[last], d.spare[:last]
	}
	return spare
}

// End follows the last chunk.
func (d *Draft) End() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.hasAll = true
	d.arrived.Signal()
}

// exchange gives back some chunks, and waits for more. It returns none after the last.
func (d *Draft) exchange(written [][]byte) (next [][]byte) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for d.spare = append(d.spare, written...); len(d.waiting) == 0 && !d.hasAll; {
		d.arrived.Wait()
	}
	if next, d.waiting = d.waiting, nil; next == nil {
		d.spare = nil
	}
	return next
}

func (d *Draft) writeAll() (err error) {
	for chunks := d.exchange(nil); chunks != nil; chunks = d.exchange(chunks) {
		for _, chunk := range chunks {
			if err == nil {
				err = d.write(chunk)
			}
		}
	}
	if d.out == nil {
		return err
	}
	if err = cmp.Or(err, d.out.Sync(), d.out.Close()); err == nil && d.file == d.Number {
		err = SyncFolder(d.store.dir)
	}
	return err
}

func (d *Draft) write(chunk []byte) (err error) {
	switch {
	case d.out != nil:
	case d.file != 0:
		d.out, err = os.OpenFile(d.store.entriesPath(d.file), os.O_WRONLY, 0)
	case len(d.within)+len(chunk) < LeastEntries:
		d.within = append(d.within, chunk...)
		return nil
	default:
		chunk, d.within, d.file = append(d.within, chunk...), nil, d.Number
		d.out, err = private.Create(d.store.entriesPath(d.file))
	}
	if err == nil {
		_, err = d.out.WriteAt(chunk, d.length)
		d.length, d.checksum = d.length+int64(len(chunk)), uint64(Checksum(uint32(d.checksum), chunk))
		d.ahead.Reached(d.out, d.length)
	}
	return err
}

// discard gives back the room that the chunks have taken. What stays of them only takes room.
func (d *Draft) discard() {
	if path := d.store.entriesPath(d.file); d.file == d.Number {
		_ = os.Remove(path)
	} else if d.out != nil {
		_ = os.Truncate(path, d.start)
	}
}
