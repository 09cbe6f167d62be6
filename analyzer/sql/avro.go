package sql

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
)

const (
	plainAvro     = "avro"
	confluentAvro = "avro-confluent"
	debeziumAvro  = "debezium-avro-confluent"
	userInfo      = "basic-auth.user-info"
)

var (
	avroOptions = slices.Concat(keys("schema"), formed(truthForm, "timestamp_mapping.legacy"))

	avroFormat = &tableFormat{lacks: lacksInJSON, complete: (*tableOptions).completeAvro, options: slices.Concat(
		avroOptions,
		formed(oneOf("null", "deflate", "snappy", "zstandard", "bzip2", "xz"), "codec"),
		refused("encoding", "leave it out, or use the format json", "binary"),
	)}

	// Of the client's own properties, those that registrySynonyms lacks only tune it.
	confluentFormat = &tableFormat{lacks: lacksInJSON, complete: (*tableOptions).completeConfluent, options: slices.Concat(
		avroOptions,
		keys(`url subject basic-auth.user-info bearer-auth.token ssl.truststore.location ssl.truststore.password ssl.keystore.location
			ssl.keystore.password ssl.key.password schema-registry.url schema-registry.subject schema-registry.schema properties.*`),
		formed(atLeast(0), "timeout.ms"),
		refused("basic-auth.credentials-source properties.basic.auth.credentials.source", "give USER:PASSWORD as its "+userInfo, "USER_INFO", "URL"),
		refused("bearer-auth.credentials-source properties.bearer.auth.credentials.source", "give a token as its bearer-auth.token", "STATIC_TOKEN"),
	)}

	// registrySynonyms has the other keys under which Flink takes a setting.
	registrySynonyms = [][2]string{
		{"url", "schema-registry.url"}, {"subject", "schema-registry.subject"}, {"schema", "schema-registry.schema"},
		{userInfo, "properties.basic.auth.user.info"}, {userInfo, "properties.schema.registry.basic.auth.user.info"},
		{"bearer-auth.token", "properties.bearer.auth.token"},
		{"ssl.truststore.location", "properties.schema.registry.ssl.truststore.location"},
		{"ssl.truststore.password", "properties.schema.registry.ssl.truststore.password"},
		{"ssl.keystore.location", "properties.schema.registry.ssl.keystore.location"},
		{"ssl.keystore.password", "properties.schema.registry.ssl.keystore.password"},
		{"ssl.key.password", "properties.schema.registry.ssl.key.password"},
	}

	userInURL      = regexp.MustCompile(`://([^/,]*)@`)
	userByVariable = regexp.MustCompile(`^([^:]*|\$\{env:[^}]+\}):\$\{env:[^}]+\}$`)
)

// completeAvro tells the format what is declared NOT NULL, at any depth, since the schema and so the bytes depend on it.
func (o *tableOptions) completeAvro(f *graph.Format, name *ast.String, _ string) {
	f.Settings["table"] = "true"
	images := []string{""}
	if f.Name == debeziumAvro {
		images = []string{"before.", "after."}
	}
	for _, c := range o.table.stored {
		own := c.Name
		if name == o.find(keyFormat) {
			own = strings.TrimPrefix(own, o.text(keyPrefix))
		}
		for _, image := range images {
			markNotNull(f, image+own, c.Type.NotNull, o.table.column(c.Name).Type)
		}
	}
}

// markNotNull names a part as the runtimes do. The key of a MAP has no schema of its own.
func markNotNull(f *graph.Format, path string, isNotNull bool, declared *ast.Type) {
	if isNotNull {
		f.Settings["not-null."+path] = "true"
	}
	if declared == nil {
		return
	}
	for i, part := range declared.Fields {
		switch isNotNull := part.NotNull || part.Type != nil && part.Type.NotNull; {
		case part.Name != nil:
			markNotNull(f, path+"."+part.Name.Text, isNotNull, part.Type)
		case i == len(declared.Fields)-1 && !strings.EqualFold(declared.Name.Text, "MULTISET"):
			markNotNull(f, path+"[]", isNotNull, part.Type)
		}
	}
}

func (o *tableOptions) completeConfluent(f *graph.Format, name *ast.String, prefix string) {
	o.completeAvro(f, name, prefix)
	if o.connectorName.Value == "filesystem" {
		o.binder.Errorf(name.Span, "the format %s is for messages, since a file has its schema in it", f.Name).Hintf("use avro")
	}
	given := map[string]*ast.String{}
	for _, pair := range registrySynonyms {
		delete(f.Settings, pair[1])
		if given[pair[0]] = cmp.Or(given[pair[0]], o.find(prefix+pair[0]), o.find(prefix+pair[1])); given[pair[0]] != nil {
			f.Settings[pair[0]] = given[pair[0]].Value
		}
	}
	if f.Settings["url"] == "" {
		o.binder.Errorf(name.Span, "the format %s needs the option '%surl'", f.Name, prefix).Hintf("add '%surl' = 'http://HOST:8081'", prefix)
	}
	if found := userInURL.FindStringSubmatch(f.Settings["url"]); found != nil {
		f.Settings["url"] = userInURL.ReplaceAllLiteralString(f.Settings["url"], "://")
		if given[userInfo] == nil {
			given[userInfo], f.Settings[userInfo] = given["url"], found[1]
		}
	}
	for _, pair := range registrySynonyms {
		if key := pair[0]; given[key] != nil && secretName.MatchString(key) && (key != userInfo || !userByVariable.MatchString(f.Settings[key])) {
			f.Settings[key] = o.secret(prefix+key, f.Settings[key], given[key])
		}
	}
}

// checkCodec refuses those that can only be read, or not even that.
func (o *tableOptions) checkCodec(f *graph.Format) {
	if _, prefix := o.format(); f.Name == plainAvro && isAmong(f.Settings["codec"], []string{"bzip2", "xz"}) {
		o.binder.Errorf(o.find(prefix+"codec").Span, "writing Avro with the codec %s is not supported", f.Settings["codec"]).Hintf("use zstandard")
	}
}
