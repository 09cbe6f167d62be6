package cql

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cqlgen/cqlgen/grammar/ast"
)

// properties are those of one use of a class. SET gives the defaults.
type properties struct {
	analyzer *analyzer
	class    *connectorClass
	given    map[string]*ast.String
}

// properties checks a connector's class and keys. It returns nil if the class has an error.
func (a *analyzer) properties(connector *ast.Connector, role classRole) *properties {
	c := a.class(connector.Class, role)
	if c == nil {
		return nil
	}
	p := &properties{analyzer: a, class: c, given: map[string]*ast.String{}}
	for _, property := range connector.Properties {
		key := property.Key
		name := c.property(key.Text)
		if name == "" {
			a.Warnf(key.Span, "unknown property %s of %s is ignored", key.Text, c.name).
				Suggest(key.Text, "the properties are", func() []string { return c.properties })
			continue
		}
		if p.given[name] != nil {
			a.Warnf(key.Span, "the property %s is given twice, and the last one counts", name).Hintf("remove one of the two")
		}
		p.given[name] = a.expand(property.Value)
	}
	return p
}

// find returns a property's value, or nil if it has none or an empty one.
func (p *properties) find(name string) *ast.String {
	value := p.given[name]
	if setting := p.analyzer.settings[p.class.longName(name)]; value == nil && setting != nil {
		value = setting.Value
	}
	if value == nil || value.Value == "" {
		return nil
	}
	return value
}

func (p *properties) text(name string) string {
	if value := p.find(name); value != nil {
		return strings.TrimSpace(value.Value)
	}
	return ""
}

// number returns a whole number, whose default is also the least that it may be.
func (p *properties) number(name string, least int64) int64 {
	value := p.find(name)
	if value == nil {
		return least
	}
	n, err := strconv.ParseInt(p.text(name), 10, 64)
	if err != nil || n < least {
		p.analyzer.Errorf(value.Span, "%s must be a whole number of at least %d, not %s", name, least, p.analyzer.Quote(value))
		return least
	}
	return n
}

// choice returns one of the options, whose first is the default.
func (p *properties) choice(name string, options ...string) string {
	i := slices.IndexFunc(options, func(option string) bool { return strings.EqualFold(option, p.text(name)) })
	if value := p.find(name); value != nil && i < 0 {
		p.analyzer.Errorf(value.Span, "%s cannot be %s", name, p.analyzer.Quote(value)).Hintf("write one of %s", strings.Join(options, ", "))
	}
	return options[max(i, 0)]
}

func (p *properties) isTrue(name string) bool { return p.choice(name, "false", "true") == "true" }

// set records a SET, whose value sees the ones above it.
func (a *analyzer) set(property ast.Property) {
	key := strings.TrimPrefix(strings.ToLower(property.Key.Text), "conf:")
	a.settings[key] = &ast.Property{Key: property.Key, Value: a.expand(property.Value)}

	// Any other key may be a variable of the script's own.
	var related []string
	for _, c := range classes {
		if c.prefix != "" && strings.HasPrefix(key, c.prefix) {
			for _, name := range c.properties {
				related = append(related, c.longName(name))
			}
		}
	}
	if related != nil && !a.dialect.meansSQL && !slices.Contains(related, key) {
		slices.Sort(related)
		a.Warnf(property.Key.Span, "unknown property %s is ignored", property.Key.Text).
			Suggest(key, "the properties are", func() []string { return slices.Compact(related) })
	}
}

const zoneSetting = "streaming.operator.timezone"

// settingKeys returns those that something reads, in order.
func settingKeys() []string {
	keys := []string{zoneSetting}
	for _, c := range classes {
		for _, name := range c.properties {
			keys = append(keys, c.longName(name))
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

var variable = regexp.MustCompile(`\$\{(?i:conf|system):[^${}\s]+\}`)

// systemDefaults are those of Java's system properties that can mean the same on every machine.
var systemDefaults = map[string]string{"system:user.dir": ".", "system:file.separator": "/", "system:line.separator": "\n"}

// maxExpansion bounds what variables add to a value, since each SET can double it.
const maxExpansion = 4096

// expand replaces the variables in a value with what SET gave them.
func (a *analyzer) expand(value *ast.String) *ast.String {
	added := 0
	text := variable.ReplaceAllStringFunc(value.Value, func(use string) string {
		key := strings.TrimPrefix(strings.ToLower(use[2:len(use)-1]), "conf:")
		a.variables[key] = true
		replacement, known := systemDefaults[key]
		if setting := a.settings[key]; setting != nil {
			replacement = setting.Value.Value
		} else if !known {
			a.Warnf(value.Span, "%s has no value, so it stays as it is", use).Hintf("add SET '%s' = '...' above", key)
			return use
		}
		if added += len(replacement); added > maxExpansion {
			return ""
		}
		return replacement
	})
	if added > maxExpansion {
		a.Errorf(value.Span, "the variables of this value are too long: the limit is %d bytes", maxExpansion)
		text = ""
	}
	return &ast.String{Span: value.Span, Value: text}
}
