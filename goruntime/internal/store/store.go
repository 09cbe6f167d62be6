// Package store keeps the checkpoints of a state folder. It agrees with the Java runtime on their names,
// their first line and the lock, so that each back end can tell what the other has left.
package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/private"
)

const (
	lockName   = "lock"
	sideSuffix = ".tmp"
)

var checkpointName = regexp.MustCompile(`^checkpoint-(\d{10})(\.tmp)?$`)

var entriesName = regexp.MustCompile(`^entries-(\d{10})$`)

var snapshotName = regexp.MustCompile(`^table-[0-9a-f]{16}(\.part)?$`)

func isOurs(name string) bool {
	return snapshotName.MatchString(name) || name == lockName || checkpointName.MatchString(name) || entriesName.MatchString(name)
}

// Store is a state folder that this process holds. One goroutine uses it at a time.
type Store struct {
	dir  string
	lock *os.File
	// numbers are those of the folder's checkpoints, oldest first. sound is the newest that is known
	// not to be damaged, or 0.
	numbers []int64
	sound   int64
	// files are the numbers of the files of entries, and soundFiles those that the sound checkpoint needs.
	files, soundFiles []int64
	// turns has the entries of the last checkpoints that it has committed, of an even number and of an odd one.
	turns [2]entries
}

// Open creates the folder if need be, and locks it until Close or the end of the process.
func Open(dir string) (*Store, error) {
	s := &Store{dir: dir}
	err := makeFolder(dir)
	if err == nil {
		s.lock, err = os.OpenFile(filepath.Join(dir, lockName), os.O_RDWR|os.O_CREATE, private.FileMode)
	}
	if err != nil {
		return nil, s.cannotWrite(err)
	}
	if err = awaitLock(s.lock); err == nil {
		err = s.list()
	}
	if err == nil {
		private.RestrictFolder(dir, isOurs)
		return s, nil
	}
	if s.Close(); errors.Is(err, ErrLocked) {
		return nil, fmt.Errorf("the state folder %s is in use by another run", dir)
	}
	return nil, s.cannotWrite(err)
}

// ErrLocked says that another process has a lock.
var ErrLocked = errors.New("the file is locked")

// LockPatience lets a program be started again at once after a kill, which takes a moment to free its lock.
const LockPatience = time.Second

func awaitLock(file *os.File) error {
	err := lockFrom(file, 0)
	for deadline := time.Now().Add(LockPatience); errors.Is(err, ErrLocked) && time.Now().Before(deadline); err = lockFrom(file, 0) {
		time.Sleep(LockPatience / 50)
	}
	return err
}

func makeFolder(dir string) error {
	if info, err := os.Stat(dir); err == nil && info.IsDir() {
		return nil
	}
	if err := private.MakeFolder(dir); err != nil {
		return err
	}
	return SyncFolder(filepath.Dir(filepath.Clean(dir)))
}

// list finds the checkpoints, and removes what a crash left half written.
func (s *Store) list() error {
	listed, err := os.ReadDir(s.dir)
	for _, entry := range listed {
		if match := entriesName.FindStringSubmatch(entry.Name()); match != nil {
			s.files = append(s.files, numberOf(match[1]))
		}
		switch match := checkpointName.FindStringSubmatch(entry.Name()); {
		case match == nil:
		case match[2] == sideSuffix:
			_ = os.Remove(filepath.Join(s.dir, entry.Name())) // If it stays, it only takes room.
		default:
			s.numbers = append(s.numbers, numberOf(match[1]))
		}
	}
	if err == nil {
		s.files = removeUnless(s.files, s.entriesPath, func(file int64) bool { return file <= s.newest() })
	}
	return err
}

func numberOf(digits string) int64 {
	number, _ := strconv.ParseInt(digits, 10, 64) // Ten digits fit.
	return number
}

func (s *Store) newest() int64 {
	if len(s.numbers) == 0 {
		return 0
	}
	return s.numbers[len(s.numbers)-1]
}

// removeUnless returns the numbers of the files that are left. If one stays, the next commit tries again.
func removeUnless(numbers []int64, path func(int64) string, isNeeded func(int64) bool) []int64 {
	return slices.DeleteFunc(numbers, func(number int64) bool {
		if isNeeded(number) {
			return false
		}
		err := os.Remove(path(number))
		return err == nil || errors.Is(err, fs.ErrNotExist)
	})
}

// Close lets go of the folder.
func (s *Store) Close() { _ = s.lock.Close() } // Nothing was written to it.

func (s *Store) path(number int64) string {
	return filepath.Join(s.dir, fmt.Sprintf("checkpoint-%010d", number))
}

// LockBeyondEnd keeps out other runs of either target, but no reader: it locks bytes that no file has.
func LockBeyondEnd(file *os.File) error { return lockFrom(file, 1<<62) }

// Owns reports whether a path names the lock or a file of a checkpoint, present or to come.
func (s *Store) Owns(path string) bool {
	if !isOurs(filepath.Base(path)) {
		return false
	}
	parent, err := os.Stat(filepath.Dir(path))
	dir, dirErr := os.Stat(s.dir)
	return err == nil && dirErr == nil && os.SameFile(parent, dir)
}

// AllDamaged is the error for a folder that has checkpoints, but no sound one.
type AllDamaged struct{ dir string }

func (e AllDamaged) Error() string {
	return "every checkpoint in " + e.dir + " is damaged; restore the folder from a copy, or remove it to start from the beginning"
}

// Load returns the newest checkpoint that is not damaged, and its chunks. Its path is empty if the folder has none.
func (s *Store) Load(notice func(string)) (c Checkpoint, chunks []byte, err error) {
	const passedOver = "is passed over for the checkpoint before it"
	var notices []string
	for _, number := range slices.Backward(s.numbers) {
		path := s.path(number)
		content, err := os.ReadFile(path)
		if err != nil {
			return Checkpoint{}, nil, cannotRead(path, err)
		}
		if c, err = unseal(path, content); err == nil {
			chunks, err = s.Chunks(&c)
		}
		switch {
		case errors.Is(err, errDamaged):
			notices = append(notices, path+" is damaged, and "+passedOver)
		case errors.As(err, &Damaged{}):
			notices = append(notices, fmt.Sprintf("%v, so %s %s", err, path, passedOver))
		case err != nil:
			return Checkpoint{}, nil, err
		default:
			for _, text := range notices {
				notice(text)
			}
			s.sound, s.soundFiles = number, c.files()
			return c, chunks, nil
		}
	}
	if len(notices) > 0 {
		err = AllDamaged{s.dir}
	}
	return Checkpoint{}, nil, err
}

// Commit waits for the draft's end, and adds a checkpoint with its chunks, which it notes in c. Besides that it keeps
// only the last sound one. It returns how many bytes were written. If it fails, the earlier ones are as they were.
func (d *Draft) Commit(c *Checkpoint) (bytes int64, err error) {
	s, path := d.store, d.store.path(d.Number)
	var content []byte
	if err = <-d.outcome; err == nil {
		c.Format, c.entries = formatVersion, d.entries
		content = seal(c)
		err = writeSynced(path+sideSuffix, content)
	}
	if err == nil {
		err = os.Rename(path+sideSuffix, path)
	}
	if err != nil {
		_ = os.Remove(path + sideSuffix) // The first error is the one to report.
		d.discard()
		return 0, s.cannotWrite(err)
	}
	if err := SyncFolder(s.dir); err != nil {
		return 0, s.cannotWrite(err)
	}
	needed := slices.Concat(s.soundFiles, c.files())
	s.numbers = append(removeUnless(s.numbers, s.path, func(old int64) bool { return old == s.sound }), d.Number)
	if s.files = removeUnless(s.files, s.entriesPath, func(file int64) bool { return slices.Contains(needed, file) }); d.file == d.Number {
		s.files = append(s.files, d.file)
	}
	s.sound, s.soundFiles, s.turns[d.Number%2] = d.Number, c.files(), d.entries
	return int64(len(content)) + d.length - d.start, nil
}

// Abandon waits for the draft's end, and leaves the folder as it was.
func (d *Draft) Abandon() {
	<-d.outcome
	d.discard()
}

func writeSynced(path string, content []byte) error {
	file, err := private.Create(path)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return cmp.Or(err, file.Sync(), file.Close())
}

func cannotRead(path string, cause error) error {
	return fmt.Errorf("cannot read %s: %w", path, withoutPath(cause))
}

func (s *Store) cannotWrite(cause error) error {
	return fmt.Errorf("cannot write a checkpoint in %s: %w", s.dir, withoutPath(cause))
}

func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		return linkError.Err
	}
	return err
}
