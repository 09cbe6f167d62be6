package launch

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	defaultCacheLimit = 1 << 30
	// leaseFile is in every folder of the cache. Its users hold a shared lock on it, and its time of
	// change is that of the last use.
	leaseFile     = ".lease"
	scratchPrefix = "scratch-"
	lockRetry     = 50 * time.Millisecond
)

// cache keeps folders named by the key of their content. A folder gets its name only once it is
// complete, and never changes afterwards, so neither a crash nor another process can spoil it.
type cache struct {
	root string
	// limit is the size in bytes past which the least recently used folders go.
	limit int64
}

// lease keeps a folder of the cache from being removed.
type lease struct {
	dir  string
	lock *flock.Flock
}

func openCache() (*cache, error) {
	root := os.Getenv("CQLGEN_CACHE")
	if root == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("there is no cache folder to build in (%w); set CQLGEN_CACHE to one", err)
		}
		root = filepath.Join(base, "cqlgen")
	}
	root, err := filepath.Abs(root)
	if err == nil {
		err = os.MkdirAll(filepath.Join(root, "locks"), 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the cache folder (%w); set CQLGEN_CACHE to another", err)
	}
	return &cache{root: root, limit: defaultCacheLimit}, nil
}

// get leases the folder for a key, and first has fill make it if there is none.
func (c *cache) get(ctx context.Context, kind, key string, fill func(dir string) error) (*lease, error) {
	dir := filepath.Join(c.root, kind+"-"+key)
	if found := takeLease(dir); found != nil {
		return found, nil
	}
	// Keys share locks, so that the lock files are few and never need removing.
	building := flock.New(filepath.Join(c.root, "locks", kind+"-"+digest(key)[:2]))
	if _, err := building.TryLockContext(ctx, lockRetry); err != nil {
		return nil, err
	}
	defer unlock(building)
	if found := takeLease(dir); found != nil {
		return found, nil
	}
	if err := c.create(dir, fill); err != nil {
		return nil, err
	}
	made := takeLease(dir)
	if made == nil {
		return nil, fmt.Errorf("%s was removed as soon as it was built", dir)
	}
	c.prune()
	return made, nil
}

func (c *cache) create(dir string, fill func(dir string) error) error {
	work, err := c.scratch()
	if err != nil {
		return err
	}
	defer work.discard()
	content := work.path("content")
	if err := os.Mkdir(content, 0o755); err != nil {
		return err
	}
	if err := fill(content); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(content, leaseFile), nil, 0o600); err != nil {
		return err
	}
	// A folder without a lease file is what a cleaner of old files leaves.
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return os.Rename(content, dir)
}

// scratch leases a new empty folder. If this process dies before discarding it, a later prune does.
func (c *cache) scratch() (*lease, error) {
	dir, err := os.MkdirTemp(c.root, scratchPrefix)
	if err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, leaseFile))
	if err := lock.RLock(); err != nil {
		return nil, err
	}
	return &lease{dir: dir, lock: lock}, nil
}

// takeLease returns nil if dir is not a complete folder.
func takeLease(dir string) *lease {
	path := filepath.Join(dir, leaseFile)
	lock := flock.New(path, flock.SetFlag(os.O_RDWR))
	if lock.RLock() != nil {
		return nil
	}
	// This fails if the folder was pruned while the lock was awaited.
	if now := time.Now(); os.Chtimes(path, now, now) != nil {
		unlock(lock)
		return nil
	}
	return &lease{dir: dir, lock: lock}
}

func (l *lease) path(name ...string) string {
	return filepath.Join(append([]string{l.dir}, name...)...)
}

func (l *lease) release() { unlock(l.lock) }

// discard removes a scratch folder. Whatever resists is left to a later prune.
func (l *lease) discard() {
	l.release()
	_ = os.RemoveAll(l.dir)
}

// unlock has no failure to report: the lock ends with the process at the latest.
func unlock(lock *flock.Flock) { _ = lock.Unlock() }

type cachedFolder struct {
	dir     string
	size    int64
	lastUse time.Time
}

// prune removes abandoned scratch folders, and the least recently used others that are over the
// limit. It spares whatever is leased or has just been made. Failing only leaves the cache larger.
func (c *cache) prune() {
	var total int64
	for _, folder := range c.foldersNewestFirst() {
		isScratch := strings.HasPrefix(filepath.Base(folder.dir), scratchPrefix)
		if !isScratch {
			total += folder.size
		}
		if (isScratch || total > c.limit) && time.Since(folder.lastUse) > 10*time.Second {
			removeUnlessLeased(folder.dir)
		}
	}
}

func (c *cache) foldersNewestFirst() []cachedFolder {
	var folders []cachedFolder
	entries, _ := os.ReadDir(c.root)
	for _, entry := range entries {
		dir := filepath.Join(c.root, entry.Name())
		// Only folders with a lease file are ours, whatever else CQLGEN_CACHE holds.
		if info, err := os.Stat(filepath.Join(dir, leaseFile)); err == nil {
			folders = append(folders, cachedFolder{dir: dir, size: sizeOf(dir), lastUse: info.ModTime()})
		}
	}
	slices.SortFunc(folders, func(a, b cachedFolder) int { return b.lastUse.Compare(a.lastUse) })
	return folders
}

func sizeOf(dir string) (size int64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
			size += info.Size()
		}
		return nil
	})
	return size
}

func removeUnlessLeased(dir string) {
	lock := flock.New(filepath.Join(dir, leaseFile), flock.SetFlag(os.O_RDWR))
	if locked, _ := lock.TryLock(); !locked {
		return
	}
	// Renaming first means that nobody can lease a half-removed folder.
	doomed := filepath.Join(filepath.Dir(dir), scratchPrefix+digest(dir, time.Now().String()))
	if !renamesOpenFolders {
		unlock(lock)
	}
	err := os.Rename(dir, doomed)
	unlock(lock)
	if err == nil {
		_ = os.RemoveAll(doomed)
	}
}
