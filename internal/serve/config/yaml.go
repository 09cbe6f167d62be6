package config

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// reader walks the tree of a file by hand, since the order of keys matters and they may be repeated.
// It keeps the first error, and reads a node that is wrong or nil as an empty one.
type reader struct {
	file string
	warn func(string)
	err  error
}

// entry is a key of a mapping. Its value is nil for null.
type entry struct{ key, value *yaml.Node }

type mapping []entry

func (r *reader) failf(at *yaml.Node, format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%s:%d: %s", r.file, at.Line, fmt.Sprintf(format, args...))
	}
}

func (r *reader) warnf(at *yaml.Node, format string, args ...any) {
	if r.err == nil {
		r.warn(fmt.Sprintf("%s:%d: %s", r.file, at.Line, fmt.Sprintf(format, args...)))
	}
}

func (r *reader) document(text []byte) *yaml.Node {
	var document yaml.Node
	if err := yaml.Unmarshal(text, &document); err != nil {
		r.err = fmt.Errorf("%s is not valid YAML: %s", r.file, strings.TrimPrefix(err.Error(), "yaml: "))
		return nil
	}
	if len(document.Content) == 0 || resolve(document.Content[0]) == nil {
		r.err = fmt.Errorf("%s is empty; it needs at least streams", r.file)
		return nil
	}
	return document.Content[0]
}

func resolve(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	if n.ShortTag() == "!!null" {
		return nil
	}
	return n
}

func (r *reader) is(n *yaml.Node, kind yaml.Kind, what, form string) bool {
	if n != nil && n.Kind != kind {
		r.failf(n, "%s must be %s", what, form)
	}
	return n != nil && n.Kind == kind
}

func (r *reader) text(n *yaml.Node, what string) string {
	if !r.is(n, yaml.ScalarNode, what, "a single value") {
		return ""
	}
	return n.Value
}

func (r *reader) list(n *yaml.Node, what string) (items []*yaml.Node) {
	if r.is(n, yaml.SequenceNode, what, "a list") {
		for _, item := range n.Content {
			if item = resolve(item); item != nil {
				items = append(items, item)
			}
		}
	}
	return items
}

// mapping gives a repeated key its first place and its last value, as redBorder's reader does.
func (r *reader) mapping(n *yaml.Node, what string) mapping {
	return r.merge(nil, n, what, map[*yaml.Node]bool{})
}

// merge adds the keys that m lacks. Each mapping is merged once, so aliases can make no loop.
func (r *reader) merge(m mapping, n *yaml.Node, what string, merged map[*yaml.Node]bool) mapping {
	if !r.is(n, yaml.MappingNode, what, "a mapping of the form key: value") || merged[n] {
		return m
	}
	merged[n] = true
	own := len(m)
	var bases []*yaml.Node
	for pair := range slices.Chunk(n.Content, 2) {
		key, value := pair[0], resolve(pair[1])
		switch at := m.index(r.text(key, "a key of "+what)); {
		case key.ShortTag() == "!!merge" && value != nil && value.Kind == yaml.SequenceNode:
			bases = append(bases, r.list(value, what)...)
		case key.ShortTag() == "!!merge":
			bases = append(bases, value)
		case at < 0:
			m = append(m, entry{key, value})
		case at >= own:
			m[at].value = value
		}
	}
	for _, base := range bases {
		m = r.merge(m, base, what, merged)
	}
	return m
}

func (m mapping) index(key string) int {
	return slices.IndexFunc(m, func(e entry) bool { return e.key.Value == key })
}

func (m mapping) get(key string) *yaml.Node {
	if at := m.index(key); at >= 0 {
		return m[at].value
	}
	return nil
}
