// Package run is the main function of a generated program: its flags, inputs, outputs and summary.
package run

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/database"
	"github.com/cqlgen/cqlgen/goruntime/engine"
	"github.com/cqlgen/cqlgen/goruntime/flags"
	"github.com/cqlgen/cqlgen/goruntime/host"
	"github.com/cqlgen/cqlgen/goruntime/internal/core"
	"github.com/cqlgen/cqlgen/goruntime/internal/memory"
	"github.com/cqlgen/cqlgen/goruntime/plugin"
)

// Program is a compiled query.
type Program struct {
	// File is the name of the query's file.
	File string
	// Declare tells an engine about the program's streams and operators.
	Declare func(*engine.Engine)
	// Database is the default of --db, or empty.
	Database string
	// Unread names the streams that are declared like inputs, but that no query reads.
	Unread []string
	// Varies is set if the same events may give other rows, as when a query reads a clock or a database.
	Varies bool
	// OpenDatabase is nil unless the program has statements, so that no other links the drivers.
	OpenDatabase func(ctx context.Context, url string, warn func(string)) (*database.DB, error)
}

// The exit statuses.
const (
	exitSuccess = iota
	exitFailure
	exitUsage
	exitRejects
)

// Main runs a program as the command line says, and exits.
func Main(program Program) {
	memory.Guard("error: " + program.File + " has run out of memory; cqlgen check warns of state that can grow without limit\n")
	memory.Pace()
	signal.Ignore(syscall.SIGPIPE)
	interrupted, restore := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second interrupt ends the process at once.
	context.AfterFunc(interrupted, restore)
	if os.Getenv(host.Variable) != "" {
		os.Exit(executeHosted(interrupted, program, os.Args[1:], streams{os.Stdin, os.Stdout, os.Stderr}))
	}
	os.Exit(execute(interrupted, program, os.Args[1:], streams{os.Stdin, os.Stdout, os.Stderr}))
}

type streams struct {
	stdin, stdout *os.File
	stderr        io.Writer
}

// runner is one run. The goroutine that calls execute handles all events.
type runner struct {
	*process
	program *core.Program
	given   flags.Values
	// sources says where each input is read from.
	sources   []place
	encodings map[*core.Input]string
	// databases has the URL of each statement's.
	databases []string
	routes    []route
	varies    bool
	cores

	// reading is cancelled by an interrupt, and when the run ends.
	reading context.Context
	feeds   []*feed
	topics  []*topic
	live    bool
	// folders are the inputs that are folders or globs.
	folders []folder
	watched []*watchedFolder
	share   fileShare
	// protected are the files that no output may replace.
	protected []fs.FileInfo
	atEnd     closers

	destinations []*destination
	topicWriters []*topicWriter
	refused      refusals
	drafts       []*draft
	tables       []tableOutput
	wholeFiles   []*wholeFile
	rejects      *destination
	tally        rejectTally

	folderOutputs  []*folderOutput
	waitingOffsets map[*topic]waitingOffsets

	recovery    recovery
	checkpoints checkpointer
	// hosting is nil unless the run is a rule of cqlgen serve.
	hosting *hosting

	flushed, committed time.Time
}

func execute(interrupted context.Context, program Program, args []string, std streams) (status int) {
	p := newProcess(interrupted, std)
	defer p.atExit.close()
	for {
		r := &runner{process: p}
		if err := r.execute(program, args); !errors.Is(err, errRehearse) && !errors.Is(err, errRetreat) {
			return r.conclude(err)
		}
	}
}

func (r *runner) execute(program Program, args []string) error {
	r.program = &core.Program{
		File: program.File, Start: r.started, Context: r.working,
		OnReject: r.reject, OnNotice: r.notice, OnSlowWork: func() { r.keepUp(time.Now()) },
		OnWait: func(partition string, isSilent bool) { r.notice(waitingFor(partition, isSilent)) },
	}
	defer context.AfterFunc(r.interrupted, func() { r.program.Cursor.Halted.Store(true) })()
	defer r.atEnd.close()
	opening := r.interrupted
	if r.rehearsal.begun {
		opening = r.lasting // The runner before may have left it records from a pipe to save.
	}
	reading, stopReading := context.WithCancel(opening)
	defer stopReading()
	r.reading, r.varies = reading, program.Varies
	program.Declare(engine.New(r.program))

	if err := r.plan(args, program); err != nil {
		return err
	}
	if r.given.Has(flags.Help) {
		_, err := io.WriteString(r.stdout, usage(r.program))
		return err
	}
	r.planCores(program)
	if err := r.open(program); err != nil {
		return err
	}
	r.ignoreOrigins()
	defer context.AfterFunc(r.interrupted, stopReading)()
	return r.settleFolders(r.settleDrafts(r.run()))
}

func (r *runner) plan(args []string, program Program) (err error) {
	if r.given, err = flags.Parse(args); err != nil {
		return usageError{err}
	}
	if err := plugin.CheckLinked(r.given.Plugins()); err != nil {
		return usageError{err}
	}
	if r.given.Has(flags.Help) {
		return nil
	}
	if r.given.Millis(flags.CheckpointEvery) == 0 {
		return badValue(flags.CheckpointEvery, r.given.Text(flags.CheckpointEvery))
	}
	r.progress.enabled = r.progress.enabled && !r.given.Has(flags.Quiet)
	r.ignoreUnread(program.Unread)
	if err = planTimes(r.program, r.given); err != nil {
		return err
	}
	if err = r.planOutputs(); err != nil {
		return err
	}
	if err = r.planEmit(); err != nil {
		return err
	}
	if r.hosting != nil {
		r.hosting.adjustPlan()
	}
	if err = r.planInputs(); err != nil {
		return err
	}
	if err = r.planRecovery(); err != nil {
		return err
	}
	return r.planDatabases(program.Database)
}

func (r *runner) open(program Program) error {
	if err := r.load(); err != nil {
		return err
	}
	for i, in := range r.program.Inputs {
		if err := r.openInput(in, r.sources[i]); err != nil {
			return err
		}
	}
	if err := r.keepTables(); err != nil {
		return err
	}
	if err := r.restore(); err != nil {
		return err
	}
	if r.hosting != nil {
		return r.hosting.connectOutputs()
	}
	if err := r.checkGroups(); err != nil {
		return err
	}
	if err := r.checkInputs(); err != nil {
		return err
	}
	r.scheduleFiles()
	if err := r.checkGrowth(); err != nil {
		return err
	}
	if err := r.prepareStatements(program); err != nil {
		return err
	}
	if r.reading.Err() != nil {
		return errInterrupted
	}
	return r.openOutputs()
}

func (r *runner) protect(path string) {
	if info, err := os.Stat(path); err == nil {
		r.protected = append(r.protected, info)
	}
}

// failWith fails the run, unless err is nil.
func (r *runner) failWith(err error) {
	if err != nil {
		r.program.Fail(err)
	}
}

func (r *runner) conclude(err error) (status int) {
	switch {
	case errors.Is(err, errClosedPipe):
		return exitSuccess
	case err != nil:
		r.progress.print("error: " + err.Error() + "\n")
		if errors.As(err, &usageError{}) {
			return exitUsage
		}
		return exitFailure
	case r.tally.total > 0 && r.rejects == nil:
		return exitRejects
	}
	return exitSuccess
}

func (r *runner) notice(text string) {
	if r.given.Has(flags.RehearseRecovery) {
		if r.rehearsal.noticed[text] {
			return
		}
		r.rehearsal.noticed[text] = true
	}
	r.progress.print("notice: " + text + "\n")
}

// warn may be called by any goroutine.
func (r *runner) warn(text string) { r.progress.print("warning: " + text + "\n") }

func (r *runner) reject(reject core.Reject) {
	if r.tally.add(reject); r.live && (r.rejects == nil || !r.given.Has(flags.Quiet)) || r.hosting != nil {
		r.rejectLog.add(reject, time.Now())
	}
	if r.rejects != nil {
		r.rejects.addReject(reject)
	}
}
