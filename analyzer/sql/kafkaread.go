package sql

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/value"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/types"
)

const (
	topicPattern = "topic-pattern"
	groupOption  = clientPrefix + "group.id"

	// Each of these two comes before each of the three.
	startup, bounded                = "scan.startup.", "scan.bounded."
	scanMode, scanTime, scanOffsets = "mode", "timestamp-millis", "specific-offsets"
)

var (
	offsetsForm = &form{
		"like 'partition:0,offset:42;partition:1,offset:300'", regexp.MustCompile(`^(\s*partition:\d{1,9}\s*,\s*offset:\d{1,18}\s*(;|$))+$`).MatchString,
	}
	patternForm = &form{"a regular expression", func(text string) bool {
		_, _, isUsable := value.CheckRegexp(text)
		return isUsable && text != ""
	}}
)

var topicReadingOptions = slices.Concat(
	formed(patternForm, topicPattern),
	formed(oneOf("earliest-offset", "latest-offset", "group-offsets", "timestamp", scanOffsets), startup+scanMode),
	formed(oneOf("unbounded", "latest-offset", "group-offsets", "timestamp", scanOffsets), bounded+scanMode),
	formed(atLeast(0), startup+scanTime+" "+bounded+scanTime),
	formed(offsetsForm, startup+scanOffsets+" "+bounded+scanOffsets),
	keys("scan.topic-partition-discovery.interval"),
	watermarkOptions,
)

var topicMetadata = map[string]types.Type{
	"topic": {Kind: types.Text}, "partition": {Kind: types.Integer}, "offset": {Kind: types.BigInt}, "leader-epoch": {Kind: types.Integer},
	"timestamp": {Kind: types.Timestamp}, "timestamp-type": {Kind: types.Text},
	"headers": types.MapOf(types.Type{Kind: types.Text}, types.Type{Kind: types.Bytes}),
}

func (o *tableOptions) readTopic(e *graph.Endpoint) {
	if pattern := o.find(topicPattern); pattern == nil {
		o.reachTopic(e, strings.Join(splitList(o.required("topic", "NAME")), ";"))
	} else if o.reachTopic(e, ""); o.find("topic") == nil {
		e.AddParameter(topicPattern, pattern.Value)
	} else {
		o.binder.Errorf(pattern.Span, "'topic' and '%s' cannot both be given", topicPattern).Hintf("keep one")
	}
	o.readEnd(e)
	o.readStart(e)
	e.Format = o.formatToRead()
	if o.isUpsert() {
		o.readUpserts(e.Format)
	} else if isDebezium(e.Format.Name) {
		o.leaveKeyUnread(e.Format)
	}
	o.checkColumns(e.Format, o.table.stored)
	// A file that takes the topic's place has no keys, and in this format no room for them.
	for _, c := range o.table.stored {
		if e.Format.Name == "raw" && isInKeyAlone(e.Format, c.Name) {
			e.Format.Settings[graph.MetadataSetting+c.Name] = "key"
		}
	}
}

func (o *tableOptions) readStart(e *graph.Endpoint) {
	// Only in its default mode does Flink start from a group's offsets. Upserts have no meaning without those before them,
	// so for them the default is the earliest offset.
	switch mode := strings.ToLower(o.text(startup + scanMode)); {
	case mode == "latest-offset":
		e.Latest = true
	case mode == "timestamp":
		o.required(startup+scanTime, "MILLISECONDS")
		e.Since = time.UnixMilli(o.number(startup+scanTime, 0)).UTC().Format(time.RFC3339Nano)
	case mode == scanOffsets:
		o.addOffsets(e, startup)
	case mode == "group-offsets" || mode == "" && !o.isUpsert():
		e.Group, e.Latest = o.text(groupOption), strings.EqualFold(o.text(clientPrefix+"auto.offset.reset"), "latest")
		return
	}
	// The group at whose offsets it ends is not to keep them.
	if strings.Contains(e.Where, groupOption) && !strings.Contains(e.Where, startup) {
		e.AddParameter(startup+scanMode, "earliest-offset")
	}
}

func (o *tableOptions) readEnd(e *graph.Endpoint) {
	switch mode := strings.ToLower(o.text(bounded + scanMode)); mode {
	case "latest-offset":
		e.AddParameter("end", "")
	case "timestamp":
		e.AddParameter(bounded+scanMode, mode)
		e.AddParameter(bounded+scanTime, o.required(bounded+scanTime, "MILLISECONDS"))
	case scanOffsets:
		o.addOffsets(e, bounded)
	case "group-offsets":
		e.AddParameter(bounded+scanMode, mode)
		e.AddParameter(groupOption, o.required(groupOption, "NAME"))
	}
}

func (o *tableOptions) addOffsets(e *graph.Endpoint, prefix string) {
	if len(splitList(o.text("topic"))) != 1 {
		o.binder.Errorf(o.find(prefix+scanMode).Span, "'%s' are for one topic, and not for several", scanOffsets).Hintf("use 'timestamp', or declare a table for each topic")
	}
	e.AddParameter(prefix+scanMode, scanOffsets)
	e.AddParameter(prefix+scanOffsets, o.required(prefix+scanOffsets, "partition:0,offset:42"))
}

// leaveKeyUnread is for a change feed, whose values have all that its keys have.
func (o *tableOptions) leaveKeyUnread(f *graph.Format) {
	if f.Settings[fieldsInValue] == exceptKey {
		o.binder.Errorf(o.find(fieldsInValue).Span, "reading the format %s without the key's columns is not supported", f.Name).Hintf("leave '%s' out", fieldsInValue)
	}
	for setting := range f.Settings {
		if strings.HasPrefix(setting, "key.") {
			delete(f.Settings, setting)
		}
	}
}
