// Package rule reads the rule objects of the server, and compiles them.
package rule

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"
)

// maxName bounds an id or a topic, in bytes.
const maxName = 1024

// Rule is what a client posts. Its slices and maps are never nil.
type Rule struct {
	ID      string   `json:"id"`
	Version int32    `json:"version"`
	Input   []string `json:"input"`
	// Output has the topic of each stream that is written.
	Output map[string]string `json:"output"`
	// Filters has the value that an attribute must have.
	Filters       map[string]string `json:"filters"`
	ExecutionPlan string            `json:"executionPlan"`
}

// Invalid is an error for which the client is to blame.
type Invalid struct{ error }

// Invalidf words such an error.
func Invalidf(format string, args ...any) error { return Invalid{fmt.Errorf(format, args...)} }

// Parse reads one JSON object. Unknown fields are dropped, and null counts as absent. With an error it
// still gives the id, if there is one.
func Parse(text []byte) (Rule, error) {
	r := Rule{Input: []string{}, Output: map[string]string{}, Filters: map[string]string{}}
	// A struct would take its fields in any letter case.
	var fields map[string]json.RawMessage
	if err := Decode(text, &fields, "a rule must be a JSON object"); err != nil {
		return r, err
	}
	for _, f := range []struct {
		name, form string
		required   bool
		decode     func([]byte) bool
	}{
		{"id", "a string", true, into(&r.ID)},
		{"version", "a 32-bit integer", false, into(&r.Version)},
		{"input", "an array of strings", true, intoList(&r.Input)},
		{"output", "an object of strings", true, intoMap(&r.Output)},
		{"filters", "an object of strings", false, intoMap(&r.Filters)},
		{"executionPlan", "a string", true, into(&r.ExecutionPlan)},
	} {
		switch value := fields[f.name]; {
		case value != nil && string(value) != "null":
			if !f.decode(value) {
				return r, Invalidf("the field %s must be %s", f.name, f.form)
			}
		case f.required:
			return r, Invalidf("the field %s is missing; it is %s", f.name, f.form)
		}
	}
	if r.ID == "" || len(r.ID) > maxName {
		return r, Invalidf("the field id must have from 1 to %d bytes", maxName)
	}
	return r, nil
}

// ParseList reads a JSON array of rules, whose ids must differ.
func ParseList(text []byte) ([]Rule, error) {
	var items []json.RawMessage
	if err := Decode(text, &items, "the rules must be a JSON array"); err != nil {
		return nil, err
	}
	rules, seen := make([]Rule, len(items)), map[string]bool{}
	for i, item := range items {
		r, err := Parse(item)
		if err != nil {
			return nil, Invalidf("rule %d of the array: %w", i+1, err)
		}
		if seen[r.ID] {
			return nil, Invalidf("the id %q is repeated", r.ID)
		}
		rules[i], seen[r.ID] = r, true
	}
	return rules, nil
}

// Decode reads one JSON value other than null. The error is wrongType if the target cannot hold it.
func Decode[T any](text []byte, target *T, wrongType string) error {
	if !utf8.Valid(text) {
		return Invalidf("the JSON is not valid: it must be in UTF-8")
	}
	err := json.Unmarshal(text, target)
	if syntax, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		line := 1 + bytes.Count(text[:max(syntax.Offset-1, 0)], []byte("\n"))
		return Invalidf("the JSON is not valid: %w, on line %d (byte %d)", err, line, syntax.Offset)
	}
	if err != nil || string(bytes.TrimSpace(text)) == "null" {
		return Invalidf("%s", wrongType)
	}
	return nil
}

func into[T any](target *T) func([]byte) bool {
	return func(text []byte) bool { return json.Unmarshal(text, target) == nil }
}

// present is a string that refuses null, which would otherwise be read as "".
type present string

func (p *present) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return errors.New("null is no string")
	}
	return json.Unmarshal(text, (*string)(p))
}

func intoList(target *[]string) func([]byte) bool {
	return func(text []byte) bool { return into(new([]present))(text) && into(target)(text) }
}

func intoMap(target *map[string]string) func([]byte) bool {
	return func(text []byte) bool { return into(new(map[string]present))(text) && into(target)(text) }
}
