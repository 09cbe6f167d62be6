package run

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/internal/core"
	"github.com/cqlgen/cqlgen/goruntime/internal/fileset"
	"github.com/cqlgen/cqlgen/goruntime/internal/timesort"
	"github.com/cqlgen/cqlgen/goruntime/internal/watch"
	"github.com/cqlgen/cqlgen/goruntime/operator"
	"github.com/cqlgen/cqlgen/goruntime/state"
)

// watchedFolder is an input that takes in new files, one look at a time. Its feeds are its gate and then its pieces.
type watchedFolder struct {
	*watch.Watcher
	folder
	in   *core.Input
	gate *feed
	// pieces are those of the last look, and any earlier ones whose events still wait.
	pieces []*piece
	// isLooking is set between two waves, and hasHadFiles from the first on.
	isLooking, hasHadFiles bool
	// space serves the sorts of a wave, and is nil until one needs it.
	space   *timesort.Space
	sweptAt time.Time
}

// sweepEvery is how often a quiet folder lets go of pieces.
const sweepEvery = time.Second

// savedWatch is what a checkpoint has of a watched folder, beside its feeds.
type savedWatch struct {
	leader string
	files  []*watch.File
	pieces []pieceState
}

func (s *savedWatch) transfer(c state.Codec) {
	c.Text(&s.leader)
	transferList(c, &s.files, func(f **watch.File, c state.Codec) {
		if c.Restores() {
			*f = &watch.File{}
		}
		(*f).Transfer(c)
	})
	transferList(c, &s.pieces, (*pieceState).transfer)
}

func (r *runner) openWatched(in *core.Input, f folder, listing []fileset.File) error {
	w := &watchedFolder{folder: f, in: in, Watcher: &watch.Watcher{Every: f.watchEvery, List: f.files}}
	w.Ledger = watch.Ledger{
		Files: map[string]*watch.File{}, Prefix: fileset.Prefix(f.where),
		Notice: func(text string) { r.progress.print("notice: " + text + "\n") }, Warn: r.warn,
	}
	r.watched = append(r.watched, w)
	r.atEnd.add(w.closeSpace)
	err := r.resumeInput(in, watchedSource, func(s *savedInput) error {
		if s != nil && s.encoding != r.encodings[in] {
			return misfit{otherEncoding(in.Name, s.encoding)}
		}
		w.gate = &feed{reading: r.reading, unseen: func() []string { return nil }}
		r.addFeed(w.gate, core.Partition{Input: in, Name: f.where, Live: true, IsGate: true, CaughtUp: func() bool { return w.isLooking && w.IsQuiet() }})
		if s != nil {
			r.resumeWatched(w, &s.watch, listing)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, p := range w.pieces {
		if p.isOver {
			p.feed.partition.EndRestored()
		} else if p.start(p.feed.partition.Place); p.file.info == nil {
			p.lose()
		}
	}
	return w.prepare(slices.DeleteFunc(slices.Clone(w.pieces), func(p *piece) bool { return p.isOver }))
}

func (r *runner) resumeWatched(w *watchedFolder, s *savedWatch, listing []fileset.File) {
	for _, f := range s.files {
		w.Files[f.Name] = f
	}
	w.gate.partition.Leader, w.hasHadFiles = s.leader, len(s.files) > 0
	byName := map[string]fileset.File{}
	for _, listed := range listing {
		byName[listed.Name] = listed
	}
	for _, saved := range s.pieces {
		var listed fileset.File
		if !saved.isOver {
			listed, _ = saved.known.Locate(byName)
		}
		r.addPiece(w, saved, listed)
	}
}

// lose ends a piece whose file has gone since the checkpoint. The ledger tells the user.
func (p *piece) lose() { p.isOver, p.known.Rest, p.known.Next = true, watch.Unread, p.reached }

func (r *runner) addPiece(w *watchedFolder, s pieceState, listed fileset.File) *piece {
	in, size := w.in, s.known.Size()
	content := io.NewSectionReader(reopenedFile{listed.Path, listed.Info}, 0, size)
	entry := fileEntry{name: w.Prefix + s.known.Name, folder: w.where, member: s.known.Name, content: content, format: formatOfMember(in, s.known.Name)}
	if listed.Info != nil {
		entry.info = sizedInfo{listed.Info, size}
	}
	f := &inputFile{
		fileEntry: entry, input: in, from: startOfFile, share: &r.share, cores: &r.cores, reading: r.reading, options: r.formatOptions(in, entry.name, false),
		checked: &checkedFile{content: content, size: size, done: new(atomic.Int64), read: extent{length: size}},
	}
	f.options.Metadata = f.metadata
	p := &piece{pieceState: s, file: f, path: listed.Path, holds: in.NeedsTime || !w.hasHadFiles, lookAgain: func() { time.AfterFunc(watch.SecondLook, r.nudge) }}
	p.feed = r.startFeed(r.reading, core.Partition{Input: in, Name: f.name, Folder: w.where, Format: f.format, IsFile: true}, p.next, f.unseen)
	w.gate.partition.AddBehind(&p.feed.partition)
	w.pieces = append(w.pieces, p)
	return p
}

// turnWatched ends each wave that has been read, and begins the next once a look has found one.
func (r *runner) turnWatched() {
	for _, w := range r.watched {
		if w.isLooking {
			if look := w.Take(); look != nil {
				r.failWith(r.beginWave(w, look))
			}
		}
		if !w.isLooking && !w.gate.partition.HasOpenFiles() && r.program.Err == nil {
			r.endWave(w)
		}
		if w.isLooking && len(w.pieces) > 0 && time.Since(w.sweptAt) >= sweepEvery {
			r.dropDrained(w)
		}
	}
}

func (r *runner) beginWave(w *watchedFolder, look *watch.Look) error {
	w.isLooking = false
	if w.Apply(look); len(look.Found) == 0 {
		return nil
	}
	w.in.Arrival = time.UnixMilli(max(time.Now().UnixMilli(), w.in.Part.Clock.Now()))
	var wave []*piece
	for _, found := range look.Found {
		p := r.addPiece(w, pieceState{known: *found.File, from: found.Next}, found.Listed)
		p.start(p.from)
		p.feed.partition.Place, wave = p.from, append(wave, p)
	}
	w.hasHadFiles = true
	if err := w.prepare(wave); r.reading.Err() == nil {
		return err
	}
	return nil
}

// prepare sorts the pieces that need it, and lets each wait for its time.
func (w *watchedFolder) prepare(wave []*piece) error {
	_ = inParallel(wave, (*piece).survey) // Neither this nor checkOrder fails.
	for _, p := range wave {
		w.in.Decide(p.file.opening.Time)
	}
	_ = inParallel(wave, (*piece).checkOrder)
	for _, p := range wave {
		if !p.isSorted {
			continue
		}
		w.space = cmp.Or(w.space, timesort.NewSpace(timesort.DefaultMemory))
		p.sorted = p.file.newSorted(w.space)
		if err := p.sort(); err != nil {
			return err
		}
	}
	postpone(wave)
	return nil
}

// postpone goes no further than a second file and the wall clock bear out, since a first time may be wrong.
func postpone(wave []*piece) {
	var firstTimes []int64
	for _, p := range wave {
		firstTimes = append(firstTimes, p.firstTime())
	}
	if len(wave) < 2 {
		return
	}
	most := min(slices.Sorted(slices.Values(firstTimes))[len(wave)-2], time.Now().UnixMilli())
	for i, p := range wave {
		if first := min(firstTimes[i], most); first > operator.MinTime {
			p.feed.partition.Postpone(first)
		}
	}
}

func (p *piece) firstTime() int64 {
	switch {
	case p.feed.partition.Place != core.Place{} || p.isSorted && (!p.isRead || p.sorted.firstTime == operator.Never):
		return operator.MinTime
	case p.isSorted:
		return p.sorted.firstTime
	}
	return p.file.firstTime()
}

// endWave gives the ledger its files back.
func (r *runner) endWave(w *watchedFolder) {
	for _, p := range w.pieces {
		if !p.isFiled {
			p.isFiled, w.Files[p.known.Name] = true, new(p.known)
		}
	}
	r.dropDrained(w)
	w.closeSpace()
	w.isLooking = true
	w.Await(r.reading, r.nudge)
}

// dropDrained lets go of the pieces that have no events left.
func (r *runner) dropDrained(w *watchedFolder) {
	gate, isDrained := w.gate, map[*feed]bool{}
	for _, p := range w.pieces {
		if isDrained[p.feed] = p.feed.partition.IsDrained(); !isDrained[p.feed] || !p.feed.everHadRows() {
			continue
		}
		if unseen := p.feed.neverSeen(); gate.hadRowsBefore {
			gate.unseenBefore = inBoth(gate.unseenBefore, unseen)
		} else {
			gate.hadRowsBefore, gate.unseenBefore = true, unseen
		}
	}
	w.pieces = slices.DeleteFunc(w.pieces, func(p *piece) bool { return isDrained[p.feed] })
	r.feeds = slices.DeleteFunc(r.feeds, func(f *feed) bool { return isDrained[f] })
	gate.partition.DropDrained()
	w.sweptAt = time.Now()
}

func (w *watchedFolder) closeSpace() {
	if w.space != nil {
		w.space.Close()
		w.space = nil
	}
}

func (r *runner) captureWatched(in *core.Input) (s savedWatch) {
	for _, w := range r.watched {
		if w.in != in {
			continue
		}
		s = savedWatch{leader: w.gate.partition.Leader, files: slices.Collect(maps.Values(w.Files))}
		for _, p := range w.pieces {
			s.pieces = append(s.pieces, p.pieceState)
		}
	}
	return s
}
