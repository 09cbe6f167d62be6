package format

import (
	"encoding/base64"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/plugin"
	"github.com/cqlgen/cqlgen/goruntime/value"
)

// Format is a way to spell rows as bytes. A package below this one describes it, and format/all registers it.
type Format struct {
	// Name is what --format and a URL's format parameter call it.
	Name string
	// Extensions are those of the files that are taken to have it, and at least one if it writes.
	// A run gives the first to the files that it names.
	Extensions []string
	// TableName and Settings are what [OfTable] was given, if that made it.
	TableName string
	Settings  Settings
	// IsBinary is set unless records are text in UTF-8.
	IsBinary bool
	// NeedsFile is set if a row makes no message, and a reader must be given a [File].
	NeedsFile bool
	// ShowRecord, unless it is nil, turns a binary record into text that a person can read.
	ShowRecord func(record string) string

	// NewReader starts to read a file or a pipe, and waits for none of it. It is nil, as is NewDecoder, for a
	// format that [ByContent] reads.
	NewReader func(in io.Reader, shape *Shape, options Options) Reader
	// NewDecoder is for messages if the dialect is nil, and otherwise for records that were read in that dialect,
	// maybe for another shape. It returns nil if that does not fit.
	NewDecoder func(shape *Shape, options Options, dialect *Dialect) Decoder
	NewEncoder func(shape *Shape, options WriteOptions) Encoder
	// Finish is nil unless a file is made whole at its end. What encoders write for a file then waits in a draft, so
	// each row must stand alone, and Finish makes the file of those rows. Their header is written nowhere: it only
	// tells one spelling of rows from another.
	Finish func(file io.Writer, rows io.Reader, shape *Shape, options WriteOptions) error
}

// File is what a run gives a reader in place of a plain io.Reader, unless its input is a pipe or is being unzipped.
type File interface {
	// Whole is for reading in any order, instead of from the start. For checkpoints the run first sums up all of it.
	Whole() (*io.SectionReader, error)
}

// Reader decodes a file or a pipe.
type Reader interface {
	// Next waits for the next batch, which may have no rows. It returns io.EOF at the end of the input.
	// Any other error names the input and is worded for the user.
	Next() (*Batch, error)
	// Unseen returns the attributes that records might have had, though none has.
	Unseen() []string
	// Close may be called by any goroutine. It does not close the input.
	Close()
}

// Decoder decodes records that come one by one, for one goroutine.
type Decoder interface {
	// Add does not keep the record. The line is what rejects call it.
	Add(record []byte, line int64)
	// Take returns the records that were added since it was last called.
	Take() *Batch
	// Unseen is that of a [Reader]. Any goroutine may call it.
	Unseen() []string
}

// Encoder writes rows, for one goroutine.
type Encoder interface {
	// AppendHeader appends what comes before the first row of a file.
	AppendHeader(dst []byte) []byte
	AppendRow(dst []byte, row unsafe.Pointer) []byte
}

// Fallible is a [Decoder] or an [Encoder] that can fail, since it needs a registry or has a schema of the user's.
type Fallible interface {
	// Err of a decoder ends the run, and the batch that was taken last does not count. That of an encoder ends the run
	// if it comes before any row, and otherwise says why the last row does not fit.
	Err() error
}

// ErrOf returns nil for what is not [Fallible].
func ErrOf(coder any) error {
	if f, isFallible := coder.(Fallible); isFallible {
		return f.Err()
	}
	return nil
}

// The bounds on a record.
const (
	MostRecordBytes = 1 << 20
	// KeptOfLongRecord is how many bytes of a longer one its reject shows, and TooLong is its cause.
	KeptOfLongRecord = 1024
	TooLong          = "the record is longer than the limit of 1 MiB"
)

// Options say how to read an input.
type Options struct {
	// Name stands for the input in messages.
	Name string
	// Live marks a pipe, whose first records must not wait for a header that may never come.
	Live bool
	// TimeField names the field for Batch.Times, if any. It need not be an attribute. A CSV file must
	// have it, unless it is "_time".
	TimeField string
	// Unused marks the attributes that are checked, but left zero in the rows. It may be nil.
	Unused []bool
	// Unchecked names the attributes and parts that no query uses, even if the run shows them. A table's format
	// rejects no record for their sake.
	Unchecked []string
	// UnusedFields names parts of other attributes, which are left NULL. It counts only beside Unused.
	UnusedFields []string
	// Skims is for finding out whether the one field that is used rises. Records between others may then be left
	// out if it does, a malformed one may make a row, and lines and texts mean nothing.
	Skims bool
	// Paths is nil, or has for each attribute where a record holds it, or "" if under its own name. See [WholeRecord].
	Paths []string
	// Spellings has those that are declared, by the attribute's name.
	Spellings map[string]value.Spelling
	// Serde is nil if the content of a text tells its format.
	Serde *Serde
	// Metadata, unless it is nil, tells what the place knows of its file. The text is as [Field.Set] takes it.
	Metadata func(key string) (text string, isKnown bool)
	// Encoding is one of [Encodings] or [Format1Encoding], or empty for UTF-8. A byte-order mark overrides it.
	Encoding string
	// From is where to go on in a file that starts with the bytes from which that position came. With
	// only a line, it numbers the input's first.
	From Position
	// Room, unless it is nil, says before each batch how many bytes to read for it. Any goroutine may call it.
	Room func() int
	// Warn, unless it is nil, tells the user of a long wait. Any goroutine may call it.
	Warn func(text string)
	// OnDemand has a reader work only within Next, and so hold neither a goroutine nor a batch between two calls.
	OnDemand bool
	// Workers is 0, or how many goroutines should decode. Prepare, unless it is nil, may be called by the one that
	// has decoded a batch, before its lines are numbered.
	Workers int
	Prepare func(*Batch)
	Serial  *Serial

	// Tests vary these, neither of which may change what is read.
	BlockSize  int
	NoFastPath bool
}

// WriteOptions say how to write a stream.
type WriteOptions struct {
	// Messages is set if each row goes by itself, and so needs no line ending or other frame.
	Messages bool
	// Label is empty, or the name that rows of [SelfDescribing] carry.
	Label string
	// Changes is set if the first column has each row's kind of change.
	Changes bool
	// Subject is what a schema registry calls these messages unless it is told otherwise. Warn is that of [Options].
	Subject string
	Warn    func(text string)
	// Serde, unless it is nil, takes the place of a format of text.
	Serde *Serde
}

// Serde is StreamCQL's form of a record: values between separators, with no header and no quoting.
type Serde struct {
	// Separator is not empty.
	Separator string
	// Pairs makes each value name=value. They may then be read in any order.
	Pairs bool
	// Zone is that of a TIMESTAMP that is written, or read without an offset. See [value.Zone].
	Zone string
}

// The names of the formats that a run takes unless it is told otherwise.
const (
	// ByContent reads text, and tells its format from what it holds.
	ByContent = ""
	// ForFiles writes files and standard output.
	ForFiles = "csv"
	// SelfDescribing writes messages, and streams that share a place.
	SelfDescribing = "jsonl"
)

// ForSpreadsheets is the other format that every program has.
const ForSpreadsheets = "excel"

var registered []*Format

// Register adds formats, before any run has begun. Of those that share an extension, the first is the usual one.
func Register(formats ...*Format) { registered = append(registered, formats...) }

// Named returns a format, or nil.
func Named(name string) *Format { return find(func(f *Format) bool { return f.Name == name }) }

// OfFile returns the format that a file's name stands for, or nil. It prefers one, unless that is nil.
func OfFile(path string, preferred *Format) *Format {
	extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(path), zipExtension))
	fits := func(f *Format) bool { return f != nil && slices.Contains(f.Extensions, extension) }
	if fits(preferred) {
		return preferred
	}
	return find(fits)
}

func find(fits func(*Format) bool) *Format {
	if i := slices.IndexFunc(registered, fits); i >= 0 {
		return registered[i]
	}
	return nil
}

// Names lists the formats that can be asked for, linked or not. The command links none.
func Names() []string {
	names := []string{ForFiles, SelfDescribing, ForSpreadsheets}
	for _, f := range registered {
		if f.Name != ByContent && !slices.Contains(names, f.Name) && len(plugin.OfFormat(f.Name)) == 0 {
			names = append(names, f.Name)
		}
	}
	for _, p := range plugin.All {
		names = append(names, p.Formats...)
	}
	return names
}

// Open starts to read a file or a pipe. Text shows by its first bytes that it is zipped, and anything else by its name.
func (f *Format) Open(in io.Reader, shape *Shape, options Options) Reader {
	if f.IsBinary && IsZipped(options.Name) {
		in = &gunzipper{in: buffer(in)}
	}
	return f.NewReader(in, shape, options)
}

// Record is one as [Batch.Text] gives it, and its line.
type Record struct {
	Text string
	Line int64
}

// ErrMisfit says that records which were read before do not each make a row now.
var ErrMisfit = errors.New("its records do not read the same a second time")

// Decode decodes records that were read before. It fails with [ErrMisfit], or as a [Fallible] does.
func (f *Format) Decode(shape *Shape, options Options, dialect *Dialect, records []Record) (*Batch, error) {
	decoder := f.NewDecoder(shape, options, dialect)
	if decoder == nil {
		return nil, ErrMisfit
	}
	for _, r := range records {
		decoder.Add(unsafe.Slice(unsafe.StringData(r.Text), len(r.Text)), r.Line)
	}
	b := decoder.Take()
	if err := ErrOf(decoder); err != nil || b.Len() == len(records) {
		return b, err
	}
	return b, ErrMisfit
}

// Show returns a record as a reject has it, which is in base64 if it is binary and its format knows no better.
func (f *Format) Show(record string) string {
	if f.ShowRecord != nil {
		return f.ShowRecord(record)
	}
	if f.IsBinary {
		return base64.StdEncoding.EncodeToString([]byte(record))
	}
	return record
}
