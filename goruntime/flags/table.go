package flags

import "github.com/cqlgen/cqlgen/goruntime/format"

const (
	duration     = `0|\d+(\.\d+)?(ms|s|m|h)`
	wantDuration = "a number and ms, s, m or h, such as 90s"
	count        = `0*[1-9]\d{0,8}`
	wantCount    = "a whole number from 1"
	wantWhere    = "NAME=WHERE, where WHERE is a file, {places}"
)

// The run flags, in the order of their help. After a change, UPDATE_GOLDEN=1 go test ./goruntime/flags
// writes them out for Java.
var (
	Input = add(Flag{
		Name: "input", Value: "NAME=WHERE", Want: wantWhere,
		Help: "read a stream from a file, a folder, a glob in quotes, {places}; a lone input defaults to a piped standard input",
	})
	Encoding = add(Flag{
		Name: "encoding", Value: "[INPUT=]NAME", Want: "NAME or INPUT=NAME, where NAME is {encodings}", Choices: format.Encodings,
		Help: "the encoding of text that has no byte-order mark, such as windows-1252, for all inputs or one", Default: format.UTF8,
	})
	Output = add(Flag{
		Name: "output", Value: "NAME=WHERE", Want: wantWhere,
		Help: "write any named stream there, or into folder://PATH?partitioned-by=COLUMNS; outputs default to standard output",
	})
	OutputDir = add(Flag{Name: "output-dir", Value: "DIR", Help: "write each other output to DIR/NAME.csv"})
	Format    = add(Flag{
		Name: "format", Value: "FORMAT", Want: "{formats}", Choices: format.Names,
		Help: "the format of outputs whose name does not say: {formats}",
	})
	Emit = add(Flag{
		Name: "emit", Value: "[NAME=]final|changes", Pattern: `(?s)(.+=)?(final|changes)`, Want: "final or changes, after NAME= if it is for one stream",
		Choices: func() []string { return []string{"final", "changes"} },
		Help:    "what a file or standard output gets of a result that updates: its table at the end, or each change, as by default if an input is live",
	})
	DB = add(Flag{Name: "db", Value: "URL", Help: "the database, sqlite:PATH or postgres://...; also from CQLGEN_DB"})
	// DBScript is how cqlgen test fills the database of a case, since the command has no driver.
	DBScript = add(Flag{Name: "db-script", Value: "FILE", Needs: DB})
	Rejects  = add(Flag{Name: "rejects", Value: "WHERE", Help: "write malformed, late and overflowing records there, as JSON lines"})
	Time     = add(Flag{
		Name: "time", Value: "NAME=FIELD[:UNIT]", Want: "NAME=FIELD, NAME=arrival, or NAME=FIELD:UNIT with seconds, millis, micros or nanos",
		Help: "the field that holds an input's time, or arrival; a number counts seconds, or millis, micros or nanos",
	})
	Lateness = add(Flag{
		Name: "lateness", Value: "DURATION", Pattern: duration, Want: wantDuration,
		Help: "how far events may be out of order, such as 90s; without it a file is sorted",
	})
	Idle = add(Flag{
		Name: "idle", Value: "DURATION|off", Pattern: "off|" + duration, Want: "off, or " + wantDuration,
		Help: "go on without a live input that is silent this long, though its events may then be late",
	})
	MaxAhead = add(Flag{
		Name: "max-ahead", Value: "DURATION", Pattern: duration, Want: wantDuration,
		Help: "how far a live event may be ahead of the wall clock", Default: "1h",
	})
	KafkaConfig = add(Flag{Name: "kafka-config", Value: "FILE", Help: "Kafka client properties"})
	Group       = add(Flag{Name: "group", Value: "NAME", Help: "the Kafka group whose offsets are kept"})
	Start       = add(Flag{
		Name: "start", Value: "earliest|latest|TIME", Choices: func() []string { return []string{"earliest", "latest"} },
		Help: "where a topic begins if the group has no offsets",
	})
	Parallelism = add(Flag{
		Name: "parallelism", Value: "N", Pattern: count, Want: wantCount,
		Help: "the cores that Go uses, which is all unless given, or Storm's tasks for each operator that can be split", Default: "1",
	})
	Workers = add(Flag{Name: "workers", Value: "N", Pattern: count, Want: wantCount, Help: "Storm's workers", Default: "1"})
	Conf    = add(Flag{
		Name: "conf", Short: "c", Value: "KEY=VALUE", Pattern: `(?s)[^=\s]+=.*`, Want: "KEY=VALUE, such as -c topology.worker.childopts=-Xmx2g",
		Help: "a setting of Storm's, whose value is JSON or a text; also -c",
	})
	StateDir        = add(Flag{Name: "state-dir", Value: "DIR", Help: "keep checkpoints there, and go on from the last one"})
	CheckpointEvery = add(Flag{
		Name: "checkpoint-every", Value: "DURATION", Pattern: duration, Want: wantDuration + ", and more than 0", Needs: StateDir,
		Help: "how often to take a checkpoint", Default: "10s",
	})
	ResetState = add(Flag{
		Name: "reset-state", Value: "STREAM", Needs: StateDir,
		Help: "start a stream's saved state empty, or read an input from its start",
	})
	RehearseRecovery = add(Flag{Name: "rehearse-recovery", Needs: StateDir})
	Name             = add(Flag{
		Name: "name", Value: "NAME", IsForCluster: true,
		Help: "the topology's name on a cluster, if not that of SUBMIT APPLICATION or of the file",
	})
	Replace = add(Flag{Name: "replace", IsForCluster: true, Help: "on a cluster, first remove a topology of that name"})
	Quiet   = add(Flag{Name: "quiet", Help: "print no summary"})
	Help    = add(Flag{Name: "help", Short: "h", Help: "print this"})
)
