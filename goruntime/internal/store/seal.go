package store

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"regexp"
	"strconv"

	"github.com/cqlgen/cqlgen/goruntime/state"
)

// A checkpoint's file is a line that names the runtime and the format, the content, and the CRC-32C of
// both, with its high byte first. Before format 3, the content is just the body.
const (
	runtimeName   = "go"
	formatVersion = 3
)

var (
	firstLine  = regexp.MustCompile(`^cqlgen checkpoint (go|storm) ([1-9]\d{0,8})\n`)
	errDamaged = errors.New("the checkpoint is damaged")
)

// Checksum adds bytes to a CRC-32C, which starts at 0.
func Checksum(sum uint32, data []byte) uint32 {
	return crc32.Update(sum, crc32.MakeTable(crc32.Castagnoli), data)
}

// Checkpoint is what its file holds.
type Checkpoint struct {
	// Path is empty unless it has been loaded.
	Path   string
	Format int
	Body   []byte
	// Earlier is nil, or another that it carries along. That one carries none.
	Earlier *Checkpoint
	entries entries
}

func (c *Checkpoint) transfer(to state.Codec) {
	to.Bytes(&c.Body)
	to.Int(&c.entries.file)
	to.Int(&c.entries.length)
	to.Uint(&c.entries.checksum)
	if to.Bytes(&c.entries.within); !to.Bool(new(c.Earlier != nil)) {
		return
	}
	if to.Restores() {
		c.Earlier = new(Checkpoint)
	}
	state.Number(to, &c.Earlier.Format)
	c.Earlier.transfer(to)
}

// files returns the numbers of the files of entries that it needs, among which 0 stands for none.
func (c *Checkpoint) files() []int64 {
	if c.Earlier == nil {
		return []int64{c.entries.file}
	}
	return append(c.Earlier.files(), c.entries.file)
}

func seal(c *Checkpoint) []byte {
	w := state.Writer{Buffer: fmt.Appendf(nil, "cqlgen checkpoint %s %d\n", runtimeName, formatVersion)}
	c.transfer(state.Codec{W: &w})
	return binary.BigEndian.AppendUint32(w.Buffer, Checksum(0, w.Buffer))
}

// unseal trusts the first line before the checksum, which another format may keep in another way.
func unseal(path string, content []byte) (c Checkpoint, err error) {
	line := firstLine.FindSubmatch(content)
	if line == nil {
		return c, errDamaged
	}
	if writer := string(line[1]); writer != runtimeName {
		return c, fmt.Errorf("%s was written by the %s back end; run it with --target=%[2]s, or use another --state-dir", path, writer)
	}
	format, _ := strconv.Atoi(string(line[2])) // Nine digits fit.
	if format > formatVersion {
		return c, fmt.Errorf("%s has format %s, which needs a newer cqlgen", path, line[2])
	}
	end := len(content) - crc32.Size
	if end < len(line[0]) || Checksum(0, content[:end]) != binary.BigEndian.Uint32(content[end:]) {
		return c, errDamaged
	}
	if c = (Checkpoint{Path: path, Format: format, Body: content[len(line[0]):end]}); format < 3 {
		return c, nil
	}
	r := state.NewReader(c.Body)
	if c.transfer(state.Codec{R: r}); r.End() != nil {
		return c, errDamaged
	}
	return c, nil
}
