package kafka

import (
	"cmp"
	"crypto/tls"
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

	"github.com/cqlgen/cqlgen/goruntime/internal/keystores"
)

// config is the properties of Java's client, in franz-go's terms.
type config struct {
	options []kgo.Opt
	// requestTimeout bounds start-up and commits.
	requestTimeout time.Duration
	// deliveryTimeout bounds an outage for an output, or for an input that is to end.
	deliveryTimeout time.Duration
	// transactionTimeout is 0 unless it is given.
	transactionTimeout time.Duration
	uncommitted        bool
	// These shape a fetch.
	rack                string
	fetchWait           time.Duration
	fetchMinBytes       int32
	partitionFetchBytes int
	requestSize         int
	// ignored names the properties that mean nothing here.
	ignored []string
}

// handledElsewhere matches the properties of security, and those that a run decides for itself.
var handledElsewhere = regexp.MustCompile(`^(security\.protocol|sasl\.(mechanisms?|jaas\.config|username|password)|` +
	`enable\.ssl\.certificate\.verification|ssl\.(ca|certificate|key)\.(location|pem)|` +
	`ssl\.((key|trust)store\..*|key\.password|enabled\.protocols|endpoint\.identification\.algorithm)|group\.id|` +
	`bootstrap\.servers|acks|enable\.(auto\.commit|idempotence)|transactional\.id|(key|value)\.(de)?serializer|config\.providers.*)$`)

// beyondGo matches the properties that ask for Java's classes, or for a safeguard that Go's client lacks.
var beyondGo = regexp.MustCompile(`\.class(es)?$|^security\.providers$|^ssl\.(provider|cipher\.suites|crl\.location)$`)

var codecs = map[string]kgo.CompressionCodec{
	"none": kgo.NoCompression(), "gzip": kgo.GzipCompression(), "snappy": kgo.SnappyCompression(),
	"lz4": kgo.Lz4Compression(), "zstd": kgo.ZstdCompression(),
}

func newConfig(properties map[string]string) (*config, error) {
	c := &config{
		requestTimeout: 30 * time.Second, deliveryTimeout: 2 * time.Minute,
		fetchWait: 200 * time.Millisecond, fetchMinBytes: 1, partitionFetchBytes: mostFetched, requestSize: 1 << 20,
	}
	if err := checkProviders(properties); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		if err := c.set(name, properties[name]); err != nil {
			return nil, err
		}
	}
	return c, c.secure(properties)
}

// checkProviders allows only Kafka's provider of environment variables, whose work is done anyway.
func checkProviders(properties map[string]string) error {
	allowed := map[string]string{
		"config.providers": "env", "config.providers.env.class": "org.apache.kafka.common.config.provider.EnvVarConfigProvider",
	}
	for name, text := range properties {
		if strings.HasPrefix(name, "config.providers") && text != allowed[name] {
			return errors.New("config.providers is not supported; write ${env:NAME} to take a value from the environment")
		}
	}
	return nil
}

func (c *config) add(option kgo.Opt) { c.options = append(c.options, option) }

func (c *config) set(name, text string) error {
	switch name {
	case "client.id":
		c.add(kgo.ClientID(text))
	case "client.rack":
		c.rack = text
	case "auto.offset.reset":
		if text != "earliest" && text != "latest" {
			return errors.New("auto.offset.reset must be earliest or latest")
		}
	case "partitioner.class":
		return errors.New("partitioner.class is not supported, since a run chooses the partitions itself")
	case "compression.type":
		codec, ok := codecs[text]
		if !ok {
			return errors.New("compression.type must be none, gzip, snappy, lz4 or zstd")
		}
		c.add(kgo.ProducerBatchCompression(codec))
	case "isolation.level":
		if c.uncommitted = text == "read_uncommitted"; !c.uncommitted && text != "read_committed" {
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
	case "transaction.timeout.ms":
		c.transactionTimeout = duration
	case "linger.ms":
		c.add(kgo.ProducerLinger(duration))
	case "fetch.max.wait.ms":
		c.fetchWait = max(duration, briefWait)
	case "fetch.min.bytes":
		c.fetchMinBytes = int32(n)
	case "max.partition.fetch.bytes":
		c.partitionFetchBytes = max(int(n), 1)
	case "max.request.size":
		c.requestSize = int(n)
	default:
		return c.setOther(name, text)
	}
	if err != nil {
		return fmt.Errorf("%s must be a whole number", name)
	}
	return nil
}

func (c *config) setOther(name, text string) error {
	switch {
	case handledElsewhere.MatchString(name):
	case beyondGo.MatchString(name) && text != "":
		return fmt.Errorf("the Go target cannot honour %s; remove it, or use --target=storm", name)
	default:
		c.ignored = append(c.ignored, name)
	}
	return nil
}

func (c *config) secure(properties map[string]string) error {
	protocol := strings.ToUpper(cmp.Or(properties["security.protocol"], "PLAINTEXT"))
	if !slices.Contains([]string{"PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"}, protocol) {
		return errors.New("security.protocol must be PLAINTEXT, SSL, SASL_PLAINTEXT or SASL_SSL")
	}
	if strings.HasSuffix(protocol, "SSL") {
		settings, err := keystores.NewTLS(properties)
		if err != nil {
			return err
		}
		if err := limitVersions(settings, properties["ssl.enabled.protocols"]); err != nil {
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

func limitVersions(settings *tls.Config, enabled string) error {
	older, newer := strings.Contains(enabled, "TLSv1.2"), strings.Contains(enabled, "TLSv1.3")
	switch {
	case enabled == "" || older && newer:
	case older:
		settings.MaxVersion = tls.VersionTLS12
	case newer:
		settings.MinVersion = tls.VersionTLS13
	default:
		return errors.New("ssl.enabled.protocols must have TLSv1.2 or TLSv1.3")
	}
	return nil
}

var jaasOption = regexp.MustCompile(`(\w+)\s*=\s*(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|([^\s;]+))`)

var jaasEscape = regexp.MustCompile(`\\.`)

func unescape(sequence string) string {
	return cmp.Or(map[string]string{`\t`: "\t", `\n`: "\n", `\r`: "\r", `\f`: "\f"}[sequence], sequence[1:])
}

func newSASL(properties map[string]string) (sasl.Mechanism, error) {
	login := map[string]string{"username": properties["sasl.username"], "password": properties["sasl.password"]}
	for _, option := range jaasOption.FindAllStringSubmatch(properties["sasl.jaas.config"], -1) {
		login[option[1]] = jaasEscape.ReplaceAllStringFunc(option[2]+option[3], unescape) + option[4]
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
