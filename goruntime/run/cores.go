package run

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/engine"
	"github.com/cqlgen/cqlgen/goruntime/flags"
	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/internal/core"
)

const (
	// loadVariable names a file for the seconds of work that only one goroutine could do at a time.
	loadVariable = "CQLGEN_GO_LOAD"
	// grainVariable has tests cut files, rounds and results into pieces of about so many bytes.
	grainVariable = "CQLGEN_GO_GRAIN"
)

// cores is how a runner uses them.
type cores struct {
	parallelism int
	// grain is 0 and serial is nil, unless their variables are set.
	grain  int
	serial *format.Serial
}

// planCores leaves a rule of the server on one goroutine, since the other rules need cores too.
func (r *runner) planCores(program Program) {
	if r.parallelism = runtime.GOMAXPROCS(0); r.hosting != nil {
		r.parallelism = 1
	} else if r.given.Has(flags.Parallelism) {
		r.parallelism, _ = strconv.Atoi(r.given.Text(flags.Parallelism)) // The flag has been checked.
	}
	// Rehearsals restore at each parallelism in turn, twice.
	r.parallelism -= r.rehearsal.count / 2 % r.parallelism
	if r.grain, _ = strconv.Atoi(os.Getenv(grainVariable)); os.Getenv(loadVariable) != "" {
		r.serial = &format.Serial{}
	}
	// Decoding alone keeps a second core busy, and rows that the loop must encode would cross over twice.
	isInVain := !r.given.Has(flags.Parallelism) && r.parallelism <= 2 && slices.ContainsFunc(r.routes, func(to route) bool {
		return to.stream != nil && (!to.takesBytes() || to.stream.Table != nil)
	})
	r.program.UseCores(core.Cores{
		StaysWhole:  isInVain,
		Declare:     func(copied *core.Program) { program.Declare(engine.New(copied)) },
		Parallelism: r.parallelism, Varies: program.Varies, Saves: r.given.Has(flags.StateDir), Grain: r.grain, Serial: r.serial,
	})
}

// takesBytes reports whether a route leads to text, and need not see each row.
func (r route) takesBytes() bool {
	return r.endpoint == nil && r.root == "" && !r.isMessages && r.every <= 1 && !r.format.IsBinary
}

// shareEncoding lets copies of the program encode a stream's rows, if they can.
func (r route) shareEncoding(d *destination) {
	if r.takesBytes() {
		r.stream.Bytes = &d.Sink
		r.stream.NewEncoder = func() format.Encoder { return r.format.NewEncoder(r.stream.Shape, r.writeOptions()) }
	}
}

func (r *runner) writeLoad(began time.Time) {
	if r.serial == nil {
		return
	}
	loop, cutting := time.Since(began)-time.Duration(r.serial.Waited.Load()), time.Duration(r.serial.Cutting.Load())
	text := fmt.Appendf(nil, "%.4f s loop\n%.4f s cutting\n", loop.Seconds(), cutting.Seconds())
	if err := os.WriteFile(os.Getenv(loadVariable), text, 0o666); err != nil {
		r.warn(err.Error())
	}
}

// blockOfSplit keeps a block and its rows in the second-level cache. Lanes need room there for their state too.
var blockOfSplit = map[core.Split]int{core.ByBatch: 128 << 10, core.ByKey: 64 << 10}

// prepareAhead has a file's reader prepare each batch on the core that has decoded it.
func (c *cores) prepareAhead(in *core.Input, options *format.Options) {
	if most, isSplit := blockOfSplit[in.Part.Split]; isSplit {
		room := options.Room
		options.Room = func() int { return min(room(), most) }
	}
	if options.Serial = c.serial; c.grain > 0 {
		options.Room, options.BlockSize = nil, c.grain
	}
	if c.parallelism > 1 {
		options.Workers = min(c.parallelism, runtime.GOMAXPROCS(0))
		options.Prepare = func(decoded *format.Batch) { in.Prepare(in.Typed.Wrap(decoded)) }
	}
}
