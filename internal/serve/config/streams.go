package config

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/cqlgen/cqlgen/types"
)

var topicForm = regexp.MustCompile(`^[\w.-]{1,249}$`)

// TopicRule says what IsTopic takes.
const TopicRule = "Kafka takes up to 249 ASCII letters, digits, dots, hyphens and underscores"

// IsTopic reports whether Kafka allows a name.
func IsTopic(name string) bool { return topicForm.MatchString(name) && name != "." && name != ".." }

var kinds = map[string]types.Kind{
	"string": types.Text, "str": types.Text, "int": types.Integer, "integer": types.Integer, "long": types.BigInt,
	"float": types.Real, "double": types.Double, "bool": types.Boolean, "boolean": types.Boolean, "object": types.Object,
}

func (r *reader) streams(n *yaml.Node, sources map[string]string, parsers mapping) map[string]*Stream {
	streams := map[string]*Stream{}
	for _, e := range r.mapping(n, "streams") {
		name, m := e.key.Value, r.mapping(e.value, "a stream")
		r.warnOfUnknown(m, []string{"source", "parser", "attributes"})
		source := r.text(m.get("source"), "source")
		brokers, known := sources[source]
		if !known {
			r.failf(e.key, "the source of the stream %q must be http or a name under sources, and is %q", name, source)
		}
		if brokers != "" && !IsTopic(name) {
			r.failf(e.key, "%q cannot be a topic: %s", name, TopicRule)
		}
		if class := parsers.get(r.text(m.get("parser"), "parser")); class != nil && shortClass(r.text(class, "a parser")) != "JsonParser" {
			r.warnf(e.key, "no Java class is loaded, so the messages of %q are read as JSON, and not by %q", name, class.Value)
		}
		streams[name] = &Stream{Name: name, Brokers: brokers, Attributes: r.attributes(m.get("attributes"))}
		if len(streams[name].Attributes) == 0 {
			r.warnf(e.key, "the stream %q has no attributes, so no rule can read it", name)
		}
	}
	return streams
}

func (r *reader) attributes(n *yaml.Node) (attributes []Attribute) {
	for _, e := range r.mapping(n, "attributes") {
		name, spelling := e.key.Value, r.text(e.value, "the type of an attribute")
		if kind, known := kinds[strings.ToLower(spelling)]; known {
			attributes = append(attributes, Attribute{name, kind})
		} else {
			r.warnf(e.key, "the attribute %q is left out, since its type %q is none of string, int, long, float, double, bool and object", name, spelling)
		}
	}
	return attributes
}
