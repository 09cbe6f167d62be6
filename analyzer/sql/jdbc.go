package sql

import (
	"cmp"
	"maps"
	"math"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/analyzer/internal/bind"
	"github.com/cqlgen/cqlgen/graph"
)

const (
	jdbcName    = "jdbc"
	boundColumn = "scan.partition.column"
)

func init() {
	options := slices.Concat(
		keys(`url table-name username password driver compatible-mode connection.max-retry-timeout scan.fetch-size scan.auto-commit
			scan.partition.column scan.partition.num filter.handling.policy lookup.async`),
		formed(between(math.MinInt64, math.MaxInt64), "scan.partition.lower-bound scan.partition.upper-bound"),
		formed(atLeast(0), "sink.buffer-flush.max-rows sink.max-retries"),
		formed(durationForm, "sink.buffer-flush.interval"),
		formed(oneOf("exactly-once", "at-least-once", "none"), "sink.delivery-guarantee"),
	)
	for _, key := range slices.Sorted(maps.Keys(bind.LookupOptions)) {
		options = append(options, option{key: key, form: &form{bind.LookupOptions[key].Wanted, bind.LookupOptions[key].Fits}})
	}
	connectors[jdbcName] = &connector{options: options, read: (*tableOptions).readRemote, write: (*tableOptions).writeRemote, upserts: true}
}

func (o *tableOptions) readRemote(e *graph.Endpoint) {
	o.placeRemote(e)
	if column := o.text(boundColumn); column != "" {
		e.Properties[boundColumn] = column
		for _, key := range []string{"scan.partition.lower-bound", "scan.partition.upper-bound"} {
			e.Properties[key] = o.required(key, "NUMBER")
		}
	}
	o.readMetadata(&graph.Format{Settings: map[string]string{}})
	o.checkNoIntervals()
}

func (o *tableOptions) writeRemote(e *graph.Endpoint) {
	o.placeRemote(e)
	for _, key := range strings.Fields("sink.buffer-flush.max-rows sink.buffer-flush.interval sink.max-retries sink.delivery-guarantee") {
		if text := o.text(key); text != "" {
			e.Properties[key] = strings.TrimPrefix(strings.ToLower(text), "+")
		}
	}
	o.checkNoMetadataWritten()
}

// placeRemote gives a table whose url is of no use an SQLite database without a path, so that a run needs --db.
func (o *tableOptions) placeRemote(e *graph.Endpoint) {
	e.Where, e.Properties = cmp.Or(o.database(), "sqlite:"), map[string]string{"table-name": o.remoteTable()}
}

const namePattern = `([\pL_][\pL\d_$]*|"[^"\x00]+")`

var (
	plainName     = regexp.MustCompile(`^[A-Za-z_][A-Za-z\d_]*$`)
	qualifiedName = regexp.MustCompile(`^` + namePattern + `(\.` + namePattern + `){0,2}$`)
)

// remoteTable returns the name of a table as its database takes it, or reports that it is none and returns "".
func (o *tableOptions) remoteTable() string {
	name := o.required("table-name", o.table.Name.Text)
	if name != "" && !qualifiedName.MatchString(name) {
		o.binder.Errorf(o.find("table-name").Span, "'table-name' must name a table or a view").
			Hintf(`write it as the database does, such as sales.customers or "Key Accounts"`)
		return ""
	}
	return name
}

// remoteColumn quotes a name. A plain one is in lower case, as PostgreSQL takes it from Flink, which does not quote.
func remoteColumn(name string) string {
	if plainName.MatchString(name) {
		name = strings.ToLower(name)
	}
	// SQLite would take an unknown name for a text, if it stood alone.
	return `t."` + strings.ReplaceAll(name, `"`, `""`) + `"`
}

// database returns that of a table as --db takes it, or "" if it has none of those.
func (o *tableOptions) database() string {
	given := o.required("url", "jdbc:postgresql://localhost:5432/shop")
	if given == "" {
		return ""
	}
	address := bind.DatabaseURL(given, "")
	if address == "" {
		o.binder.Warnf(o.find("url").Span, "%s has no JDBC url of SQLite or PostgreSQL", o.table.Name.Text).
			Hintf("write jdbc:sqlite:PATH or jdbc:postgresql://HOST:PORT/DATABASE, or run with --db")
	}
	if !strings.HasPrefix(address, "postgres:") {
		return address
	}
	_, query, _ := strings.Cut(given, "?")
	parameters, _ := url.ParseQuery(query) // It keeps the parameters that are valid.
	address = withParameter(address, "search_path", parameters.Get("currentSchema"))
	if !parameters.Has("user") {
		address = withParameter(address, "user", o.text("username"))
	}
	password := cmp.Or(o.text("password"), parameters.Get("password"))
	return withParameter(address, "password", o.secret("password", password, cmp.Or(o.find("password"), o.find("url"))))
}

// withParameter adds one that has a value to a URL. A run fills in a reference to the environment.
func withParameter(address, name, value string) string {
	if value == "" {
		return address
	}
	if !variableReference.MatchString(value) {
		value = strings.ReplaceAll(url.QueryEscape(value), "+", "%20")
	}
	if strings.Contains(address, "?") {
		return address + "&" + name + "=" + value
	}
	return address + "?" + name + "=" + value
}
