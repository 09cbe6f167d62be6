package run

import (
	"cmp"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/cqlgen/cqlgen/goruntime/internal/core"
	"github.com/cqlgen/cqlgen/goruntime/internal/timesort"
	"github.com/cqlgen/cqlgen/goruntime/operator"
)

// openFileInput makes a partition of each file of an input, be that one or those of a folder.
func (r *runner) openFileInput(in *core.Input, source string, entries []fileEntry) error {
	for _, entry := range entries {
		r.protected = append(r.protected, entry.info)
		r.progress.size += entry.info.Size()
	}
	return r.resumeInput(in, source, func(s *savedInput) error {
		var files []*inputFile
		for _, entry := range entries {
			checked := &checkedFile{content: entry.content, size: entry.info.Size(), done: &r.progress.done, sums: r.store != nil}
			files = append(files, &inputFile{fileEntry: entry, input: in, checked: checked, from: startOfFile, share: &r.share, cores: &r.cores, reading: r.reading})
		}
		if s != nil {
			if err := r.resumeFiles(in, files, s); err != nil {
				return err
			}
		}
		return r.addFiles(in, files)
	})
}

// resumeFiles gives each file its saved place, and leaves the input with a saved feed for each.
func (r *runner) resumeFiles(in *core.Input, files []*inputFile, s *savedInput) error {
	byName := map[string]*inputFile{}
	for _, f := range files {
		byName[f.member], f.isNew = f, true
	}
	if err := inParallel(s.feeds, func(saved savedFeed) error { return r.verifyFile(in, byName[saved.member], saved, files[0]) }); err != nil {
		return err
	}
	if err := r.resumeEncoding(in, files[0], s); err != nil {
		return err
	}
	hadEnded, kept := true, map[string]savedFeed{}
	for _, saved := range s.feeds {
		f := byName[saved.member]
		if hadEnded = hadEnded && saved.partition.IsSpent; f == nil {
			continue
		}
		if f.isNew = false; saved.partition.IsSpent && f.checked.hasMoreThan(saved.file) {
			saved.partition.IsSpent = false
			r.recovery.noteOutgrown(f)
		}
		if !saved.lacksRecords {
			kept[f.member], f.from, f.place, f.hadRecords = saved, saved.sortPlace(), saved.partition.Place, true
		}
	}
	s.feeds = nil
	for _, f := range files {
		if s.feeds = append(s.feeds, kept[f.member]); f.isNew && hadEnded {
			r.recovery.noteOutgrown(f)
		}
	}
	return nil
}

// verifyFile takes nil for a file that is gone, and then needs another of its folder to name it.
func (r *runner) verifyFile(in *core.Input, f *inputFile, saved savedFeed, sibling *inputFile) error {
	if saved.lacksRecords {
		return nil
	}
	if f == nil {
		return misfit{inputReplaced(sibling.name[:len(sibling.name)-len(sibling.member)]+saved.member, in.Name)}
	}
	switch err := f.checked.verify(r.reading, saved.file); {
	case errors.Is(err, errReplaced):
		return misfit{inputReplaced(f.name, in.Name)}
	case err == nil, errors.Is(err, errInterrupted):
		return err
	default:
		return cannotRead(in.Name, f.name, err)
	}
}

func (r *runner) addFiles(in *core.Input, files []*inputFile) error {
	for _, f := range files {
		f.options = r.formatOptions(in, f.name, false)
		f.options.From = f.place.From
		if f.name != standardInput {
			f.options.Metadata = f.metadata
		}
	}
	if err := inParallel(files, (*inputFile).lookAtStart); err != nil {
		return err
	}
	// The first record of all decides, which an earlier run may have read.
	if slices.ContainsFunc(files, (*inputFile).wasBegun) {
		in.Decide(core.TimeSource(r.recovery.from.input(in.Name).decided))
	}
	for _, f := range files {
		in.Decide(f.opening.Time)
	}
	space := timesort.NewSpace(timesort.DefaultMemory)
	r.atEnd.add(space.Close)
	if err := inParallel(files, func(f *inputFile) error { return f.sortIfNeeded(space) }); err != nil {
		return err
	}
	for _, f := range files {
		if f.sorted != nil && f.sorted.hasStragglers {
			r.recovery.noteOutgrown(f)
		}
		partition := core.Partition{Input: in, Name: f.name, Folder: f.folder, Format: f.format, IsFile: true, IsSorted: f.sorted != nil}
		r.startFeed(r.reading, partition, f.next, f.unseen).file = f
	}
	return nil
}

// scheduleFiles lets each file wait for its time. Among few, one that has notices gives them at the start.
func (r *runner) scheduleFiles() {
	for _, feed := range r.feeds {
		if f := feed.file; f != nil && (!f.hasNotices || len(r.feeds) > mostReadAhead) && f.firstTime() > operator.MinTime {
			feed.partition.Postpone(f.firstTime())
		}
	}
}

// mostInParallel bounds the files that are looked through at once, each of which may fill the memory of a sort.
const mostInParallel = 4

// inParallel returns the error that doing the work item by item would.
func inParallel[T any](items []T, work func(T) error) error {
	failures := make([]error, len(items))
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(len(items), runtime.GOMAXPROCS(0), mostInParallel) {
		workers.Go(func() {
			for i := taken.Add(1) - 1; i < int64(len(items)); i = taken.Add(1) - 1 {
				if failures[i] = work(items[i]); failures[i] != nil {
					taken.Store(int64(len(items)))
				}
			}
		})
	}
	workers.Wait()
	return cmp.Or(failures...)
}
