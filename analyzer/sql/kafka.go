package sql

import (
	"regexp"
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
)

const (
	clientPrefix = "properties."
	upsertKafka  = "upsert-kafka"
)

// topicOptions are those of both connectors.
var topicOptions = slices.Concat(
	keys("format value.format properties.bootstrap.servers properties.group.id properties.*"),
	formed(&form{"the name of a topic, or several with semicolons between", topicsForm.MatchString}, "topic"),
	keyOptions, topicReadingOptions, topicWritingOptions,
)

var kafka = topicConnector(false, slices.Concat(topicOptions, keys(keyFields)))

// upsertingKafka has a message for each change of a row, whose key is the PRIMARY KEY. One without a value deletes the row.
var upsertingKafka = topicConnector(true, slices.Concat(topicOptions, refused(keyFields, "leave it out, since the key is the PRIMARY KEY"), upsertWritingOptions))

func topicConnector(upserts bool, options []option) *connector {
	return &connector{
		options:      options,
		more:         (*tableOptions).messageOptions,
		metadata:     topicMetadata,
		formatPrefix: "value.",
		read:         (*tableOptions).readTopic,
		write:        (*tableOptions).writeTopic,
		upserts:      upserts,
	}
}

func (o *tableOptions) isUpsert() bool { return o.connectorName.Value == upsertKafka }

var (
	topicsForm  = regexp.MustCompile(`^(\s*([\w.-]|\$\{env:[^}]+\}){1,249}\s*(;|$))+$`)
	brokersForm = regexp.MustCompile(`^(,([^/@,]+:\d{1,5}|[^/@,]*\$\{env:[^}]+\}))+$`)
	// listenerName may stand before a broker, and means nothing to a client.
	listenerName = regexp.MustCompile(`\w+://|\s`)
)

// reachTopic gives an endpoint its URL and the properties of its client.
func (o *tableOptions) reachTopic(e *graph.Endpoint, topic string) {
	const servers = clientPrefix + "bootstrap.servers"
	brokers := listenerName.ReplaceAllString(o.required(servers, "HOST:PORT"), "")
	if brokers != "" && !brokersForm.MatchString(","+brokers) {
		o.binder.Errorf(o.find(servers).Span, "'%s' must be HOST:PORT, with commas between several", servers)
	}
	e.Where = "kafka://" + brokers + "/" + topic
	for _, given := range o.given {
		name, isClients := strings.CutPrefix(given.Key.Text, clientPrefix)
		if !isClients || given != property(o.given, given.Key.Text) || slices.Contains([]string{"bootstrap.servers", "group.id", "auto.offset.reset"}, name) {
			continue
		}
		if e.Properties == nil {
			e.Properties = map[string]string{}
		}
		e.Properties[name] = o.clientProperty(name, given.Value)
	}
}

var (
	loginOption = regexp.MustCompile(`([\w.]+)\s*=\s*(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|([^\s;]+))`)
	// shading is what Flink's jars put before the names of Kafka's classes.
	shading = "org.apache.flink.kafka.shaded."
)

func (o *tableOptions) clientProperty(name string, value *ast.String) string {
	if secretName.MatchString(name) {
		return o.secret(name, value.Value, value)
	}
	if name != "sasl.jaas.config" {
		return value.Value
	}
	return loginOption.ReplaceAllStringFunc(strings.ReplaceAll(value.Value, shading, ""), func(option string) string {
		parts := loginOption.FindStringSubmatch(option)
		if !secretName.MatchString(parts[1]) {
			return option
		}
		return parts[1] + `="` + o.secret(parts[1], parts[2]+parts[3]+parts[4], value) + `"`
	})
}
