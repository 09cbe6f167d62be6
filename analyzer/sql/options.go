package sql

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cqlgen/cqlgen/analyzer/internal/bind"
	"github.com/cqlgen/cqlgen/diag"
	"github.com/cqlgen/cqlgen/grammar/ast"
)

// option is a key of WITH, of an OPTIONS hint or of SET. It is honoured if the code beside its table reads
// it. The others only tune Flink, unless they are refused.
type option struct {
	// key may end in *, which stands for any text.
	key string
	// form is nil if any text will do.
	form *form
	// instead is empty unless the option is refused, and is then the hint. The harmless values are let through.
	instead  string
	harmless []string
}

// form is what an option's values look like.
type form struct {
	// wanted follows "must be".
	wanted string
	fits   func(string) bool
}

// keys returns the options of a list that take any text.
func keys(list string) (options []option) {
	for key := range strings.FieldsSeq(list) {
		options = append(options, option{key: key})
	}
	return options
}

// formed returns the options of a list that take one form.
func formed(f *form, list string) []option {
	options := keys(list)
	for i := range options {
		options[i].form = f
	}
	return options
}

// refused returns the options of a list that are errors, unless they have one of the harmless values.
func refused(list, instead string, harmless ...string) []option {
	options := keys(list)
	for i := range options {
		options[i].instead, options[i].harmless = instead, harmless
	}
	return options
}

func isAmong(word string, words []string) bool {
	return slices.ContainsFunc(words, func(known string) bool { return strings.EqualFold(known, word) })
}

func oneOf(words ...string) *form {
	return &form{"one of " + strings.Join(words, ", "), func(text string) bool { return isAmong(text, words) }}
}

func atLeast(least int64) *form {
	return &form{fmt.Sprint("a whole number of at least ", least), func(text string) bool {
		n, err := strconv.ParseInt(text, 10, 64)
		return err == nil && n >= least
	}}
}

var (
	truthForm    = oneOf("true", "false")
	durationForm = &form{bind.DurationForm.Wanted, bind.DurationForm.Fits}
	optionMillis = bind.OptionMillis
)

// findOption returns nil for a key that is unknown. So is one that only a * matches, if it looks like a slip.
func findOption(known []option, key string) *option {
	if i := slices.IndexFunc(known, func(o option) bool { return o.key == key }); i >= 0 {
		return &known[i]
	}
	i := slices.IndexFunc(known, func(o option) bool {
		prefix, isOpen := strings.CutSuffix(o.key, "*")
		return isOpen && strings.HasPrefix(key, prefix)
	})
	if i < 0 || diag.Nearest(key, wholeKeys(known)) != nil {
		return nil
	}
	return &known[i]
}

func wholeKeys(known []option) (keys []string) {
	for _, o := range known {
		if !strings.HasSuffix(o.key, "*") {
			keys = append(keys, o.key)
		}
	}
	return keys
}

// checkOption reports whether an option can stand. Its messages show a value only where that is no secret.
func (b *binder) checkOption(given *ast.Property, known []option, owner string) bool {
	key, value := given.Key.Text, given.Value.Value
	switch o := findOption(known, key); {
	case o == nil:
		b.Errorf(given.Key.Span, "unknown option '%s' of %s", key, owner).Suggest(key, "the options are", func() []string { return wholeKeys(known) })
	case o.form != nil && !o.form.fits(value):
		b.Errorf(given.Value.Span, "'%s' must be %s", key, o.form.wanted)
	case o.instead != "" && o.harmless == nil:
		b.Errorf(given.Key.Span, "the option '%s' is not supported", key).Hintf("%s", o.instead)
	case o.instead != "" && !isAmong(value, o.harmless):
		b.Errorf(given.Value.Span, "'%s' = '%s' is not supported", key, value).Hintf("%s", o.instead)
	default:
		return true
	}
	return false
}

// tableOptions are those of one use of a table: its WITH, and then its OPTIONS hints. They have been checked.
type tableOptions struct {
	binder *binder
	table  *table
	given  []*ast.Property
	// connectorName is where the script names the connector.
	connectorName *ast.String
	connector     *connector
}

// find returns an option's value, or nil if it is not given.
func (o *tableOptions) find(key string) *ast.String {
	if given := property(o.given, key); given != nil {
		return given.Value
	}
	return nil
}

// text returns an option's value, or "".
func (o *tableOptions) text(key string) string { return cmp.Or(o.find(key), &ast.String{}).Value }

// number returns the value of an option whose form is a whole number, or else the default.
func (o *tableOptions) number(key string, usual int64) int64 {
	if n, err := strconv.ParseInt(o.text(key), 10, 64); err == nil {
		return n
	}
	return usual
}

// required returns an option's value, or reports that it has none and returns "".
func (o *tableOptions) required(key, example string) string {
	value := strings.TrimSpace(o.text(key))
	if value == "" {
		o.binder.Errorf(o.connectorName.Span, "the connector %s needs the option '%s'", o.connectorName.Value, key).Hintf("add '%s' = '%s'", key, example)
	}
	return value
}
