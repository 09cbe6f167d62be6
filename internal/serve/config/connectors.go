package config

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

const defaultBrokers = "127.0.0.1:9092"

var brokerForm = regexp.MustCompile(`^([\w.-]+|\[[0-9a-fA-F:.]+\])(:\d{1,5})?$`)

// connector is an item of sources or sinks.
type connector struct {
	// class lacks its Java package.
	name, class string
	// brokers is empty if the properties have none.
	brokers string
}

func (r *reader) connector(n *yaml.Node, what string) connector {
	m := r.mapping(n, what)
	r.warnOfUnknown(m, []string{"name", "class", "properties"})
	return connector{
		name: r.text(m.get("name"), "name"), class: shortClass(r.text(m.get("class"), "class")),
		brokers: r.brokers(r.mapping(m.get("properties"), "properties").get("kafka_brokers")),
	}
}

func shortClass(class string) string { return class[strings.LastIndexByte(class, '.')+1:] }

// brokers takes a list, or one value with commas.
func (r *reader) brokers(n *yaml.Node) string {
	items := []*yaml.Node{n}
	if n != nil && n.Kind == yaml.SequenceNode {
		items = r.list(n, "kafka_brokers")
	}
	var brokers []string
	for _, item := range items {
		for _, broker := range strings.Fields(strings.ReplaceAll(r.text(item, "kafka_brokers"), ",", " ")) {
			broker = strings.TrimPrefix(broker, "PLAINTEXT://")
			if parts := brokerForm.FindStringSubmatch(broker); parts == nil {
				r.failf(item, "kafka_brokers must be HOST:PORT, or several with commas")
			} else if parts[2] == "" {
				broker += ":9092"
			}
			brokers = append(brokers, broker)
		}
	}
	return strings.Join(brokers, ",")
}

func (r *reader) sinks(c *Config, n *yaml.Node) {
	for _, item := range r.list(n, "sinks") {
		switch sink := r.connector(item, "a sink"); sink.class {
		case "KafkaSink":
			if sink.brokers == "" {
				sink.brokers = defaultBrokers
			}
			if !slices.Contains(c.Brokers, sink.brokers) {
				c.Brokers = append(c.Brokers, sink.brokers)
			}
		case "ConsoleSink":
			c.Console = true
		case "SyslogSink":
			c.Syslog = true
		default:
			r.failf(item, "the class of a sink must be KafkaSink, ConsoleSink or SyslogSink, and this one's is %q", sink.class)
		}
	}
}

// sources returns the brokers of each source by its name. Those of http are empty.
func (r *reader) sources(n *yaml.Node, sinkBrokers []string) map[string]string {
	sources := map[string]string{"http": ""}
	for _, item := range r.list(n, "sources") {
		switch source := r.connector(item, "a source"); {
		case source.class != "KafkaSource" && source.name == "http":
		case source.class != "KafkaSource":
			r.failf(item, "the class of a source must be KafkaSource, and this one's is %q; source: http needs no entry here", source.class)
		case source.brokers != "":
			sources[source.name] = source.brokers
		case len(sinkBrokers) > 0:
			sources[source.name] = sinkBrokers[0]
		default:
			r.warnf(item, "neither this source nor a sink has kafka_brokers, and ZooKeeper is not asked; using %s", defaultBrokers)
			sources[source.name] = defaultBrokers
		}
	}
	return sources
}
