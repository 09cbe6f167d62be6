package sql

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/cqlgen/cqlgen/goruntime/value"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/types"
)

const nullFolder = "__DEFAULT_PARTITION__"

// The runtimes take these two as properties.
const (
	monitorInterval = "source.monitor-interval"
	pathPattern     = "source.path.regex-pattern"
)

var (
	intervalForm    = &form{"a duration of at least 1 ms, such as '30 s'", func(text string) bool { return optionMillis(text) > 0 }}
	pathPatternForm = &form{"a regular expression that is supported, such as '.*\\.csv'", func(text string) bool {
		_, _, ok := value.CheckRegexp(text)
		return ok
	}}
)

// whyEndless says why an input with an endpoint never ends, or is empty if it is read once.
func whyEndless(e *graph.Endpoint) string {
	if e.Connector != "filesystem" && e.Connector != jdbcName {
		return "the connector " + e.Connector + " has no end"
	}
	if e.Properties[monitorInterval] != "" {
		return "a folder with '" + monitorInterval + "' has no end"
	}
	return ""
}

var filesystem = &connector{
	options: slices.Concat(
		keys("path format source.report-statistics"),
		formed(intervalForm, monitorInterval),
		formed(pathPatternForm, pathPattern),
		fileWritingOptions,
		watermarkOptions,
	),
	more: (*tableOptions).formatOptions,
	metadata: map[string]types.Type{
		"file.path": {Kind: types.Text}, "file.name": {Kind: types.Text}, "file.size": {Kind: types.BigInt},
		"file.modification-time": {Kind: types.Timestamp},
	},
	read:  (*tableOptions).readFiles,
	write: (*tableOptions).writeFiles,
}

func (o *tableOptions) readFiles(e *graph.Endpoint) {
	e.Where, e.Format = o.path(), o.formatToRead()
	o.checkPartitions(e.Format)
	for _, key := range o.table.PartitionedBy {
		e.Format.Settings[graph.MetadataSetting+key.Text] = "folder." + key.Text
	}
	if name := o.find("partition.default-name"); name != nil && name.Value != nullFolder {
		o.binder.Errorf(name.Span, "reading a table with a 'partition.default-name' of its own is not supported").Hintf("leave it out, and use NULLIF")
	}
	o.checkColumns(e.Format, o.table.stored)
	e.Properties = map[string]string{}
	if every := o.find(monitorInterval); every != nil {
		e.Properties[monitorInterval] = fmt.Sprint(optionMillis(every.Value), "ms")
	}
	if pattern := o.find(pathPattern); pattern != nil {
		e.Properties[pathPattern] = pattern.Value
	}
}

func (o *tableOptions) checkPartitions(f *graph.Format) {
	if keys := o.table.PartitionedBy; keys != nil && f.Name == debezium {
		o.binder.Errorf(keys[0].Span, "a table of the format %s that is PARTITIONED BY a column is not supported", f.Name).
			Hintf("leave that out, and the column is in each change")
	}
}

var (
	localScheme = regexp.MustCompile(`^file:(//)?`)
	otherScheme = regexp.MustCompile(`^(\w[\w+.-]+)://`)
)

func (o *tableOptions) path() string {
	where := localScheme.ReplaceAllString(o.required("path", "FILE"), "")
	if scheme := otherScheme.FindStringSubmatch(where); scheme != nil {
		o.binder.Errorf(o.find("path").Span, "the file system %s is not supported", scheme[1]).Hintf("mount it or copy the files, and give their local path")
	}
	return where
}
