package run

import (
	"context"
	"io"
	"io/fs"
	"math"
	"math/bits"
	"sync/atomic"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/internal/core"
)

const (
	largestBlock  = 256 << 10
	smallestBlock = 4 << 10
	// So many files that are read side by side get the largest blocks. More share the same memory.
	mostAtFullSize = 8
	// mostReadAhead bounds the files that have goroutines. One of up to smallFile bytes does not repay them.
	mostReadAhead = 32
	smallFile     = 32 << 10
)

// fileShare counts the files that have been begun and have not ended, and those of them that are read ahead.
type fileShare struct {
	begun     atomic.Int64
	readAhead int
}

// block has few sizes, so that the memory of one can be used for the next.
func (s *fileShare) block() int {
	return max(largestBlock>>bits.Len64(uint64(max(s.begun.Load()-1, 0)/mostAtFullSize)), smallestBlock)
}

// fileEntry is a regular file that an input has.
type fileEntry struct {
	// name is what messages call it. The other two are empty, or the folder as it was given and its name there.
	name, folder, member string
	info                 fs.FileInfo
	content              io.ReaderAt
	format               *format.Format
}

// inputFile gives the batches of a file. It holds next to nothing before the first, and after the last.
type inputFile struct {
	fileEntry
	input   *core.Input
	reading context.Context
	share   *fileShare
	cores   *cores
	checked *checkedFile
	options format.Options

	// place and from are where earlier runs had got to. isNew is set if their folder lacked the file.
	place core.Place
	from  sortPlace
	isNew bool

	opening    core.Opening
	hasNotices bool
	// sorted is nil unless the file is out of order.
	sorted *sortedFile

	isBegun, hadRecords bool
	// reader is nil unless the file is being read as it comes. unseenAtEnd is what it said last.
	reader      *fileReader
	unseenAtEnd []string
}

type fileReader struct {
	core.Reader
	isAhead bool
	// unwatch lets go of the reader, which an interrupt would otherwise close.
	unwatch func() bool
}

func (f *inputFile) wasBegun() bool { return f.place != core.Place{} }

// fromStart is for a look that counts towards nothing.
func (f *inputFile) fromStart() io.Reader {
	return unchecked{io.NewSectionReader(f.content, 0, math.MaxInt64), f.info.Size()}
}

type unchecked struct {
	*io.SectionReader
	size int64
}

// Whole is that of a [format.File].
func (f unchecked) Whole() (*io.SectionReader, error) { return io.NewSectionReader(f, 0, f.size), nil }

// blockAlone is no larger than the file needs.
func (f *inputFile) blockAlone() int {
	return max(1<<bits.Len64(uint64(min(f.info.Size(), largestBlock-1))), smallestBlock)
}

func (f *inputFile) block() int { return min(f.share.block(), f.blockAlone()) }

// openAlone is for a pass that ends before the merge begins.
func (f *inputFile) openAlone(bytes io.Reader, options format.Options) core.Reader {
	options.Room, options.OnDemand = f.blockAlone, f.info.Size() <= smallFile
	return f.input.Open(f.format, bytes, options)
}

func (f *inputFile) next() (b *core.Batch, err error) {
	if !f.isBegun {
		if err := f.begin(); err != nil {
			return nil, err
		}
	}
	switch {
	case f.reader != nil:
		b, err = f.reader.Next()
	case f.sorted != nil && f.sorted.sorter != nil:
		b, err = f.sorted.next(f.block())
	default:
		return nil, io.EOF
	}
	if err == io.EOF {
		f.end()
	}
	f.hadRecords = f.hadRecords || err == nil && b.Rows.Len()+len(b.Malformed) > 0
	return b, err
}

func (f *inputFile) begin() error {
	f.share.begun.Add(1)
	if f.isBegun = true; f.sorted != nil {
		return f.sorted.explain(f.sorted.sorter.Start(f.block()))
	}
	options, isAhead := f.options, f.info.Size() > smallFile && f.share.readAhead < mostReadAhead
	if options.Room, options.OnDemand = f.block, !isAhead; isAhead {
		f.share.readAhead++
	}
	f.cores.prepareAhead(f.input, &options)
	reader := f.input.Open(f.format, f.checked, options)
	f.reader = &fileReader{reader, isAhead, context.AfterFunc(f.reading, reader.Close)}
	return nil
}

func (f *inputFile) end() {
	if f.share.begun.Add(-1); f.sorted != nil {
		f.sorted.sorter = nil
		return
	}
	if f.reader.isAhead {
		f.share.readAhead--
	}
	f.reader.unwatch()
	f.reader.Close()
	f.unseenAtEnd, f.reader = f.reader.Unseen(), nil
}

func (f *inputFile) unseen() []string {
	if f.reader != nil {
		return f.reader.Unseen()
	}
	return f.unseenAtEnd
}

func (f *inputFile) capture(s *savedFeed) {
	if s.member, s.file, s.lacksRecords = f.member, f.checked.extent(), !f.hadRecords; f.sorted != nil {
		s.knownLines = f.sorted.knownLines(s.live)
	}
}
