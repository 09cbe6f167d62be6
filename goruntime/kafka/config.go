package kafka

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"
)

// config is the properties of Java's client, in franz-go's terms.
type config struct {
	options []kgo.Opt
	// requestTimeout bounds start-up and commits.
	requestTimeout time.Duration
	// deliveryTimeout bounds an outage for an output, or for an input that is to end.
	deliveryTimeout time.Duration
	uncommitted     bool
	// ignored names the properties that mean nothing here.
	ignored []string
}

// handledElsewhere matches the properties of security, and those that a run decides for itself.
var handledElsewhere = regexp.MustCompile(`^(security\.protocol|sasl\.(mechanisms?|jaas\.config|username|password)|` +
	`ssl\.((key|trust)store\..*|key\.password|ca\.location|endpoint\.identification\.algorithm)|group\.id|auto\.offset\.reset|` +
	`bootstrap\.servers|acks|enable\.(auto\.commit|idempotence)|transactional\.id|(key|value)\.(de)?serializer|config\.providers.*)$`)

var codecs = map[string]kgo.CompressionCodec{
	"none": kgo.NoCompression(), "gzip": kgo.GzipCompression(), "snappy": kgo.SnappyCompression(),
	"lz4": kgo.Lz4Compression(), "zstd": kgo.ZstdCompression(),
}

func newConfig(properties map[string]string) (*config, error) {
	c := &config{requestTimeout: 30 * time.Second, deliveryTimeout: 2 * time.Minute}
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		if err := c.set(name, properties[name]); err != nil {
			return nil, err
		}
	}
	return c, c.secure(properties)
}

func (c *config) add(option kgo.Opt) { c.options = append(c.options, option) }

func (c *config) set(name, text string) error {
	switch name {
	case "client.id":
		c.add(kgo.ClientID(text))
	case "client.rack":
		c.add(kgo.Rack(text))
	case "compression.type":
		codec, ok := codecs[text]
		if !ok {
			return errors.New("compression.type must be none, gzip, snappy, lz4 or zstd")
		}
		c.add(kgo.ProducerBatchCompression(codec))
	case "isolation.level":
		if c.uncommitted = text == "read_uncommitted"; c.uncommitted {
			c.add(kgo.FetchIsolationLevel(kgo.ReadUncommitted()))
		} else if text != "read_committed" {
			return errors.New("isolation.level must be read_committed or read_uncommitted")
		}
	default:
		return c.setNumber(name, text)
	}
	return nil
}

func (c *config) setNumber(name, text string) error {
	n, err := strconv.ParseUint(text, 10, 31)
	duration := time.Duration(n) * time.Millisecond
	switch name {
	case "default.api.timeout.ms":
		c.requestTimeout = duration
	case "delivery.timeout.ms":
		c.deliveryTimeout = duration
	case "linger.ms":
		c.add(kgo.ProducerLinger(duration))
	case "fetch.max.wait.ms":
		c.add(kgo.FetchMaxWait(duration))
	case "fetch.min.bytes":
		c.add(kgo.FetchMinBytes(int32(n)))
	case "max.partition.fetch.bytes":
		c.add(kgo.FetchMaxPartitionBytes(int32(n)))
	case "max.request.size":
		c.add(kgo.ProducerBatchMaxBytes(int32(n)))
	default:
		if !handledElsewhere.MatchString(name) {
			c.ignored = append(c.ignored, name)
		}
		return nil
	}
	if err != nil {
		return fmt.Errorf("%s must be a whole number", name)
	}
	return nil
}

func (c *config) secure(properties map[string]string) error {
	protocol := strings.ToUpper(cmp.Or(properties["security.protocol"], "PLAINTEXT"))
	if !slices.Contains([]string{"PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"}, protocol) {
		return errors.New("security.protocol must be PLAINTEXT, SSL, SASL_PLAINTEXT or SASL_SSL")
	}
	if strings.HasSuffix(protocol, "SSL") {
		settings, err := newTLS(properties)
		if err != nil {
			return err
		}
		c.add(kgo.DialTLSConfig(settings))
	}
	if strings.HasPrefix(protocol, "SASL") {
		mechanism, err := newSASL(properties)
		if err != nil {
			return err
		}
		c.add(kgo.SASL(mechanism))
	}
	return nil
}

var jaasOption = regexp.MustCompile(`(\w+)\s*=\s*(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|([^\s;]+))`)

func newSASL(properties map[string]string) (sasl.Mechanism, error) {
	login := map[string]string{"username": properties["sasl.username"], "password": properties["sasl.password"]}
	for _, option := range jaasOption.FindAllStringSubmatch(properties["sasl.jaas.config"], -1) {
		login[option[1]] = unescape(option[2]+option[3]) + option[4]
	}
	user, password := login["username"], login["password"]
	var mechanism sasl.Mechanism
	hashed := scram.Auth{User: user, Pass: password, IsToken: login["tokenauth"] == "true"}
	switch cmp.Or(properties["sasl.mechanism"], properties["sasl.mechanisms"]) {
	case "PLAIN":
		mechanism = plain.Auth{User: user, Pass: password}.AsMechanism()
	case "SCRAM-SHA-256":
		mechanism = hashed.AsSha256Mechanism()
	case "SCRAM-SHA-512":
		mechanism = hashed.AsSha512Mechanism()
	default:
		return nil, errors.New("sasl.mechanism must be PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512")
	}
	if user == "" || password == "" {
		return nil, errors.New("SASL needs a username and a password, in sasl.jaas.config or in sasl.username and sasl.password")
	}
	return mechanism, nil
}

func (t *topic) warnOfIgnored() {
	if len(t.config.ignored) > 0 {
		t.warn("the Go target ignores these Kafka properties: " + strings.Join(t.config.ignored, ", "))
	}
}
