package format

import (
	"bufio"
	"compress/flate"
	"compress/gzip"
	"errors"
	"io"
)

var (
	errGzipTruncated = errors.New("the gzip data is truncated; copy or download the file again")
	errGzipDamaged   = errors.New("the gzip data is damaged; copy or download the file again")
)

// openText returns an input's text as valid UTF-8. Like all the readers below it, it waits for no
// more bytes than it needs to tell what it has.
func openText(in io.Reader, notice func(string)) (*transcoder, error) {
	buffered := bufio.NewReader(&stickyReader{in: in})
	zipped := startsWith(buffered, "\x1f\x8b")
	if zipped {
		buffered = bufio.NewReader(&stickyReader{in: &gunzipper{in: buffered}})
	}
	t := &transcoder{in: buffered, notice: notice, zipped: zipped}
	for _, mark := range byteOrderMarks {
		if startsWith(buffered, mark.bytes) {
			t.encoding, t.mark = mark.encoding, int64(len(mark.bytes))
			t.offset = t.mark
			_, err := buffered.Discard(len(mark.bytes))
			return t, err
		}
	}
	return t, nil
}

func startsWith(in *bufio.Reader, prefix string) bool {
	for i := range len(prefix) {
		if head, err := in.Peek(i + 1); err != nil || head[i] != prefix[i] {
			return false
		}
	}
	return true
}

// stickyReader repeats its first error, which Peek would otherwise use up.
type stickyReader struct {
	in  io.Reader
	err error
}

func (r *stickyReader) Read(p []byte) (n int, err error) {
	if r.err == nil {
		n, r.err = r.in.Read(p)
	}
	return n, r.err
}

// gunzipper reads gzip members one after another. Left to itself, gzip.Reader would hold back the
// end of one member until the next arrives.
type gunzipper struct {
	in       *bufio.Reader
	member   gzip.Reader
	inMember bool
}

func (g *gunzipper) Read(p []byte) (int, error) {
	for {
		if !g.inMember {
			if err := g.startMember(); err != nil {
				return 0, err
			}
		}
		n, err := g.member.Read(p)
		if err == io.EOF {
			g.inMember, err = false, nil
		}
		if n > 0 || err != nil {
			return n, explainGzip(err)
		}
	}
}

func (g *gunzipper) startMember() error {
	// Archivers pad files with zeros.
	for startsWith(g.in, "\x00") {
		if _, err := g.in.Discard(1); err != nil {
			return err
		}
	}
	if err := g.member.Reset(g.in); err != nil {
		return explainGzip(err)
	}
	g.member.Multistream(false)
	g.inMember = true
	return nil
}

func explainGzip(err error) error {
	var corrupt flate.CorruptInputError
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errGzipTruncated
	case errors.Is(err, gzip.ErrChecksum), errors.Is(err, gzip.ErrHeader), errors.As(err, &corrupt):
		return errGzipDamaged
	}
	return err
}
