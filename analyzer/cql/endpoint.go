package cql

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/types"
)

// declareOutside checks what a declaration says about the stream's records and their place.
func (a *analyzer) declareOutside(s *stream) {
	schema := s.schema
	s.Source.Paths, s.Source.Spellings = a.paths(s), a.spellings(s)
	connector, role := schema.Source, sourceRole
	if schema.Role == ast.OutputStream {
		connector, role = schema.Sink, sinkRole
	}
	if connector == nil && schema.Serde == nil {
		return
	}
	// Properties may hold secrets, so comments in generated code end before them.
	head := schema.Span
	for _, c := range []*ast.Connector{connector, schema.Serde} {
		if c != nil {
			head.End = min(head.End, c.Class.End)
		}
	}
	s.Place = a.Locate(schema, s.Name, head)

	e := &graph.Endpoint{}
	if connector != nil {
		if p := a.properties(connector, role); p != nil {
			p.connect(e, connector)
		}
	}
	if p := a.serdeProperties(schema.Serde, e.Connector); p != nil && e.Random == nil {
		e.Serde = p.serde(s.Columns)
	}
	if role == sinkRole {
		s.Sink.Declared = e
	} else {
		s.Source.Declared = e
	}
}

func (p *properties) connect(e *graph.Endpoint, connector *ast.Connector) {
	switch e.Connector = p.class.name; e.Connector {
	case randomGen:
		e.Random = p.pace()
	case kafkaInput:
		e.Group, e.Latest = p.text("groupId"), !p.isTrue("fromBeginning")
		p.topic(e, connector, "--input")
	case kafkaOutput:
		p.topic(e, connector, "--output")
	case consoleOutput:
		e.Where, e.Every = "-", p.number("printFrequence", 1)
	case fileInput, fileOutput:
		if e.Where = p.text("path"); e.Where == "" {
			p.analyzer.Errorf(connector.Class.Span, "%s needs a path", e.Connector).Hintf("add PROPERTIES (path = 'FILE')")
		}
	default:
		panic("analyzer: unknown connector " + e.Connector)
	}
}

var periodUnits = map[string]time.Duration{
	"NANOSECONDS": time.Nanosecond, "MICROSECONDS": time.Microsecond, "MILLISECONDS": time.Millisecond,
	"SECONDS": time.Second, "MINUTES": time.Minute, "HOURS": time.Hour, "DAYS": 24 * time.Hour,
}

func (p *properties) pace() *graph.Pace {
	unit := p.choice("timeUnit", "SECONDS", "NANOSECONDS", "MICROSECONDS", "MILLISECONDS", "MINUTES", "HOURS", "DAYS")
	// What does not fit is as good as for ever.
	times := func(n int64, unit time.Duration) time.Duration {
		return time.Duration(min(n, math.MaxInt64/int64(unit))) * unit
	}
	s := &graph.Pace{
		Period: times(p.number("period", 1), periodUnits[unit]), Count: p.number("eventNumPerPeriod", 1),
		Delay: times(p.number("delayTime", 0), time.Millisecond), Total: p.number("totalNumber", 0),
	}
	if !p.isTrue("isSchedule") {
		s.Period = 0
	}
	return s
}

var kafkaForms = []struct {
	property, example string
	form              *regexp.Regexp
}{
	{"brokers", "HOST:PORT", regexp.MustCompile(`^[^/@,\s]+:\d{1,5}(\s*,\s*[^/@,\s]+:\d{1,5})*$`)},
	{"topic", "NAME", regexp.MustCompile(`^[\w.-]{1,249}$`)},
}

// topic only warns of what is missing, since a flag can still give the stream its place.
func (p *properties) topic(e *graph.Endpoint, connector *ast.Connector, flag string) {
	for _, part := range kafkaForms {
		if part.form.MatchString(p.text(part.property)) {
			continue
		}
		at, problem := connector.Class.Span, "has no "+part.property
		if value := p.find(part.property); value != nil {
			at, problem = value.Span, "has no valid "+part.property
		} else if part.property == "brokers" && p.find("zookeepers") != nil {
			problem = "names zookeepers but no brokers, and Kafka's clients no longer use ZooKeeper"
		}
		e.Lacks = p.class.longName(part.property)
		p.analyzer.Warnf(at, "%s %s", e.Connector, problem).Hintf("add '%s' = '%s' to its PROPERTIES, or run with %s", e.Lacks, part.example, flag)
		return
	}
	e.Where = "kafka://" + strings.Join(strings.Fields(p.text("brokers")), "") + "/" + p.text("topic")
}

// serdeProperties applies the default of SimpleSerDe. It returns nil for the run's usual formats,
// which the console and a file that is read keep unless the script asks for something else.
func (a *analyzer) serdeProperties(serde *ast.Connector, connector string) *properties {
	if serde != nil {
		return a.properties(serde, serdeRole)
	}
	p := &properties{analyzer: a, class: simpleSerde}
	if (connector == consoleOutput || connector == fileInput) && p.find("separator") == nil {
		return nil
	}
	return p
}

func (p *properties) serde(columns []graph.Column) graph.Serde {
	s := graph.Serde{Kind: graph.SerdeKind(p.class.name)}
	zone := p.find(zoneProperty)
	if !slices.ContainsFunc(columns, func(c graph.Column) bool { return c.Type.Kind == types.Timestamp }) {
		zone = nil
	}
	if s.Kind == graph.CSVSerde || s.Kind == graph.JSONSerde {
		if zone != nil {
			p.analyzer.Warnf(zone.Span, "%s ignores the time zone: a TIMESTAMP without an offset is in UTC", s.Kind).
				Hintf("give each value its offset, or use SimpleSerDe")
		}
		return s
	}
	s.Separator = ","
	if separator := p.find("separator"); separator != nil {
		s.Separator = separator.Value
		if strings.ContainsAny(s.Separator, "\r\n") || s.Kind == graph.KeyValueSerde && strings.Contains(s.Separator, "=") {
			p.analyzer.Errorf(separator.Span, "%s cannot separate the values of %s", p.analyzer.Quote(separator), s.Kind).
				Hintf("a line break ends a record, and in KeyValueSerDe = follows a name")
		}
	}
	if zone != nil {
		name, offset := p.analyzer.dayZone(&ast.Window{Zone: zone})
		s.Zone = cmp.Or(name, spellOffset(offset))
	}
	return s
}
