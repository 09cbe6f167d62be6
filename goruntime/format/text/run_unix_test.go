//go:build unix

package text

import (
	"os"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

// TestRunsStayWithinTheirChunk puts texts, cut anywhere, right before and right after memory that cannot be read.
func TestRunsStayWithinTheirChunk(t *testing.T) {
	page := os.Getpagesize()
	memory, err := unix.Mmap(-1, 0, 3*page, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil || unix.Mprotect(memory[:page], unix.PROT_NONE) != nil || unix.Mprotect(memory[2*page:], unix.PROT_NONE) != nil {
		t.Fatal("cannot guard a page: ", err)
	}
	target := format.NewTarget(callSchema.Shape, format.Options{})
	for name, text := range ordinaryRuns {
		text += "\n" + text
		for size := 1; size <= len(text); size++ {
			for _, start := range []int{page, 2*page - size - padding} {
				memory[start+copy(memory[start:], text[:size])] = '\n'
				decode := newCSVDecoder(byPosition(target, ','), callSchema.RowSize, format.Options{}).decode
				if name == "json" {
					decode = newJSONDecoder(target, callSchema.RowSize, &seenFields{}, format.Options{}).decodeLines
				}
				b := &batch{Batch: callSchema.NewBatch()}
				if decode(b, chunk{text: format.View(memory[start : start+size])}); b.Len()+len(b.Malformed) == 0 {
					t.Fatalf("nothing came of %q", text[:size])
				}
			}
		}
	}
}
