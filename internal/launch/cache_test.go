package launch

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func newTestCache(t *testing.T) *cache {
	t.Setenv("CQLGEN_CACHE", t.TempDir())
	c, err := openCache()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func fillKilobyte(dir string) error {
	return os.WriteFile(filepath.Join(dir, "data"), make([]byte, 1000), 0o600)
}

func mustGet(t *testing.T, c *cache, key string) *lease {
	t.Helper()
	l, err := c.get(t.Context(), "test", key, fillKilobyte)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func age(t *testing.T, l *lease, by time.Duration) {
	t.Helper()
	then := time.Now().Add(-by)
	if err := os.Chtimes(l.path(leaseFile), then, then); err != nil {
		t.Fatal(err)
	}
}

func isThere(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestConcurrentUsersBuildOnce(t *testing.T) {
	c := newTestCache(t)
	var builds atomic.Int32
	var users sync.WaitGroup
	for range 8 {
		users.Go(func() {
			l, err := c.get(t.Context(), "test", "key", func(dir string) error {
				builds.Add(1)
				return fillKilobyte(dir)
			})
			if err != nil || !isThere(l.path("data")) {
				t.Errorf("got no complete folder: %v", err)
				return
			}
			l.release()
		})
	}
	users.Wait()
	if builds.Load() != 1 {
		t.Errorf("built %d times", builds.Load())
	}
}

func TestAFailedBuildLeavesNothing(t *testing.T) {
	c := newTestCache(t)
	failure := errors.New("interrupted")
	_, err := c.get(t.Context(), "test", "key", func(dir string) error { return errors.Join(fillKilobyte(dir), failure) })
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	if left, _ := filepath.Glob(filepath.Join(c.root, "*-*")); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestPruningTakesTheOldestThatIsNotInUse(t *testing.T) {
	c := newTestCache(t)
	inUse, oldest, recent := mustGet(t, c, "a"), mustGet(t, c, "b"), mustGet(t, c, "c")
	defer inUse.release()
	abandoned, err := c.scratch()
	if err != nil {
		t.Fatal(err)
	}
	for i, l := range []*lease{abandoned, recent, oldest, inUse} {
		age(t, l, time.Duration(i+1)*time.Hour)
		if l != inUse {
			l.release()
		}
	}
	foreign := filepath.Join(c.root, "scratch-of-someone-else")
	if err := os.Mkdir(foreign, 0o700); err != nil {
		t.Fatal(err)
	}
	c.limit = 2500
	mustGet(t, c, "d").release()
	for dir, want := range map[string]bool{inUse.dir: true, recent.dir: true, foreign: true, oldest.dir: false, abandoned.dir: false} {
		if isThere(dir) != want {
			t.Errorf("%s is there: %t", dir, !want)
		}
	}
}
