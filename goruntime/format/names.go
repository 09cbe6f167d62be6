package format

import (
	"strings"
	"unicode"
)

// replayField is the time field that an input may lack, and whose name matches only itself.
const replayField = "_time"

// rank says how closely a column's name matches a field's. The closest one wins.
type rank uint8

const (
	noMatch rank = iota
	looseMatch
	caselessMatch
	exactMatch
)

// match is the field that a name stands for.
type match struct {
	field int
	rank  rank
}

// target is what a reader fills: the attributes, then the time field if one is wanted.
type target struct {
	fields     []field
	attributes int
	// byName finds attributes by their name as spelled for each rank. It holds -1 for a spelling
	// that several share.
	byName [exactMatch + 1]map[string]int
	// branches has the loose spelling of each object and array that a path leads through.
	branches map[string]bool
}

func newTarget(attributes []field, options Options) *target {
	t := &target{fields: append([]field(nil), attributes...), attributes: len(attributes), branches: map[string]bool{}}
	for i, unused := range options.Unused {
		t.fields[i].unused = unused
	}
	keys, timeKey := make([]string, len(attributes)), options.TimeField
	for i, f := range attributes {
		if keys[i] = f.name; options.Paths != nil && options.Paths[i] != "" {
			keys[i], t.fields[i].name = options.Paths[i], f.name+" at "+options.Paths[i]
			t.addPath(keys[i])
		}
		if strings.EqualFold(f.name, options.TimeField) && keys[i] != f.name {
			timeKey = keys[i]
		}
	}
	t.addPath(timeKey)
	for r := looseMatch; r <= exactMatch; r++ {
		t.byName[r] = make(map[string]int)
		for i, key := range keys {
			name := spell(key, r)
			if _, shared := t.byName[r][name]; shared {
				i = -1
			}
			t.byName[r][name] = i
		}
	}
	if options.TimeField != "" {
		t.fields = append(t.fields, field{name: timeKey, kind: kindTime, nullable: true})
	}
	return t
}

func (t *target) wantsTime() bool { return len(t.fields) > t.attributes }

// required returns the fields that a header must name.
func (t *target) required() []field {
	if t.wantsTime() && t.fields[t.attributes].name == replayField {
		return t.fields[:t.attributes]
	}
	return t.fields
}

// matches returns the attribute that a column or key stands for, and the time field if it is that.
func (t *target) matches(name string) []match {
	var found []match
	for r := exactMatch; r > noMatch; r-- {
		if i, ok := t.byName[r][spell(name, r)]; ok && i >= 0 {
			found = append(found, match{i, r})
			break
		}
	}
	for r := exactMatch; r > noMatch && t.wantsTime(); r-- {
		if spell(name, r) == spell(t.fields[t.attributes].name, r) {
			return append(found, match{t.attributes, r})
		}
	}
	return found
}

// spell drops from a name what a rank ignores.
func spell(name string, r rank) string {
	if r == exactMatch {
		return name
	}
	if name == replayField {
		return "\xff" + name // No other name is spelled with this byte.
	}
	return strings.Map(func(c rune) rune {
		if r == looseMatch && strings.ContainsRune("_ \t\r\n\u00a0", c) {
			return -1
		}
		return unicode.ToLower(c)
	}, name)
}

func namesOf(fields []field) string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.name
	}
	return strings.Join(names, ", ")
}
