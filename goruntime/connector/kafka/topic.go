// Package kafka reads and writes the messages of Kafka topics. It agrees with the Java package
// cqlgen.runtime.connector.kafka.
package kafka

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/cqlgen/cqlgen/goruntime/connector"
	"github.com/cqlgen/cqlgen/goruntime/flags"
	"github.com/cqlgen/cqlgen/goruntime/internal/keystores"
)

// Connector serves the URLs of topics.
var Connector = connector.Connector{Form: "kafka://HOST:PORT/TOPIC", Parse: parse}

// topic is a URL and its flags, checked.
type topic struct {
	selection
	brokers    string
	start, end limit
	live       bool
	// groupName keeps the offsets. endGroup has those at which the input ends, if it ends at a group's.
	groupName, endGroup string
	sink                sink
	config              *config
	warn                func(message string)
}

var (
	urlForm    = regexp.MustCompile(`^kafka://([^/@,\s]+:\d{1,5}(?:,[^/@,\s]+:\d{1,5})*)(?:/(.*))?$`)
	errURLForm = errors.New("a Kafka URL must be kafka://HOST:PORT/TOPIC, with ?end to stop at the topic's present end; credentials go in --kafka-config")
)

func parse(url string, settings connector.Settings) (connector.Endpoint, error) {
	base, given, err := connector.Parameters(url)
	parts, left := urlForm.FindStringSubmatch(base), parameters(given)
	if err != nil || parts == nil {
		return nil, cmp.Or(err, errURLForm)
	}
	t := &topic{brokers: parts[1], warn: settings.Warn}
	if t.selection, err = parseSelection(parts[2], left.take(topicPattern)); err != nil {
		return nil, err
	}
	configFile := settings.Flag(flags.KafkaConfig.Name)
	properties, err := readProperties(configFile)
	origin := "--kafka-config " + configFile
	if err == nil && len(settings.Properties) > 0 {
		origin, err = "the properties of topic "+t.name, addProperties(properties, settings.Properties)
	}
	if err == nil {
		t.config, err = newConfig(properties)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", origin, err)
	}
	if err := t.setLimits(left, settings.Flag(flags.Start.Name), settings.Flag(flags.Group.Name), properties); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(left)) {
		if !strings.HasPrefix(name, "sink.") {
			return nil, fmt.Errorf("the parameter %s is unknown; %w", name, errURLForm)
		}
	}
	if t.sink, err = parseSink(left); err != nil {
		return nil, err
	}
	return t, nil
}

func (t *topic) Name() string { return t.name }

func (t *topic) Origin() string {
	if t.isSeveral() {
		return connector.SeveralTopics
	}
	return "topic " + t.name
}

func (t *topic) newClient(options ...kgo.Opt) (*kgo.Client, error) {
	defaults := []kgo.Opt{
		kgo.SeedBrokers(strings.Split(t.brokers, ",")...),
		kgo.ClientID("cqlgen"),
		kgo.DisableClientMetrics(),
		// No row waits for others. Those that come while the broker is busy make batches anyway.
		kgo.ProducerLinger(0),
		// These two find a broker that has restarted within a second.
		kgo.MetadataMinAge(time.Second),
		kgo.RetryBackoffFn(func(tries int) time.Duration { return min(time.Duration(tries)*100*time.Millisecond, time.Second) }),
	}
	client, err := kgo.NewClient(append(append(defaults, t.config.options...), options...)...)
	if err != nil {
		return nil, fmt.Errorf("cannot use Kafka at %s: %w", t.brokers, err)
	}
	return client, nil
}

// errNoTopic is what Kafka answers for a topic that does not exist.
var errNoTopic = kerr.UnknownTopicOrPartition

// await repeats a start-up request until it succeeds, is refused or runs out of time.
func (t *topic) await(ctx context.Context, request func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, t.config.requestTimeout)
	defer cancel()
	// The caller's deadline may be the earlier.
	deadline, _ := ctx.Deadline()
	allowed := time.Until(deadline)
	for {
		err := request(ctx)
		if err == nil {
			return nil
		}
		if refusal := t.refusal(err); refusal != nil {
			return refusal
		}
		select {
		case <-time.After(250 * time.Millisecond):
		case <-ctx.Done():
			if errors.Is(ctx.Err(), context.Canceled) {
				return ctx.Err()
			}
			return fmt.Errorf("cannot reach Kafka at %s within %.0f s; check the address, and security.protocol in --kafka-config",
				t.brokers, allowed.Seconds())
		}
	}
}

// refusal words an error that trying again will not mend, and returns nil for any other.
func (t *topic) refusal(err error) error {
	_, isKafkas := errors.AsType[*kerr.Error](err)
	switch {
	case errors.Is(err, errNoTopic):
		missing, _ := errors.AsType[missingTopic](err)
		return fmt.Errorf("there is no topic %s in Kafka at %s", cmp.Or(string(missing), t.name), t.brokers)
	case errors.Is(err, kerr.SaslAuthenticationFailed) || errors.Is(err, kerr.UnsupportedSaslMechanism):
		return fmt.Errorf("authentication failed with Kafka at %s: %w", t.brokers, err)
	case keystores.IsHandshakeError(err):
		return fmt.Errorf("the TLS handshake failed with Kafka at %s: %w", t.brokers, err)
	case isKafkas && !kerr.IsRetriable(err):
		return fmt.Errorf("cannot use topic %s of Kafka at %s: %w", t.name, t.brokers, err)
	}
	return nil
}
