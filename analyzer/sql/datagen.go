package sql

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/types"
)

const (
	rowsPerSecond = "rows-per-second"
	numberOfRows  = "number-of-rows"
	// mostMadeUp bounds the length of a text or a collection that is made up.
	mostMadeUp = 100_000
)

var datagen = &connector{
	options: slices.Concat(formed(atLeast(1), rowsPerSecond), formed(atLeast(0), numberOfRows)),
	more:    (*tableOptions).fieldOptions,
	read:    (*tableOptions).readMadeUp,
	instead: "it only makes rows up; write to 'print' or 'blackhole'",
}

func (o *tableOptions) fieldOptions() []option {
	known := []option{}
	for _, c := range o.table.stored {
		prefix := "fields." + c.Name + "."
		known = append(known, option{key: prefix + "kind", form: oneOf("random", "sequence")})
		if o.isSequence(prefix) {
			bounds := wholeForm(c.Type)
			known = append(known, option{key: prefix + "start", form: bounds}, option{key: prefix + "end", form: bounds})
		} else {
			known = append(known, randomOptions(prefix, c.Type)...)
		}
	}
	return known
}

func (o *tableOptions) isSequence(prefix string) bool {
	return strings.EqualFold(o.text(prefix+"kind"), "sequence")
}

func between(least, most int64) *form {
	return &form{fmt.Sprintf("a whole number from %d to %d", least, most), func(text string) bool {
		n, err := strconv.ParseInt(text, 10, 64)
		return err == nil && least <= n && n <= most
	}}
}

func wholeForm(t types.Type) *form {
	most := map[types.Kind]int64{types.Byte: math.MaxInt8, types.SmallInt: math.MaxInt16, types.Integer: math.MaxInt32}[t.Kind]
	if most == 0 {
		most = math.MaxInt64
	}
	return between(-most-1, most)
}

func numberForm(wanted string, least, most float64) *form {
	return &form{wanted, func(text string) bool {
		n, err := strconv.ParseFloat(text, 64)
		return err == nil && least <= n && n <= most
	}}
}

func randomOptions(prefix string, t types.Type) []option {
	known := []option{{key: prefix + "null-rate", form: numberForm("a number from 0 to 1", 0, 1)}}
	add := func(f *form, names ...string) {
		for _, name := range names {
			known = append(known, option{key: prefix + name, form: f})
		}
	}
	switch {
	case t.Kind.IsInteger():
		add(wholeForm(t), "min", "max")
	case t.Kind == types.Real:
		add(numberForm("a FLOAT", -math.MaxFloat32, math.MaxFloat32), "min", "max")
	case t.Kind.IsNumber():
		add(numberForm("a number", -math.MaxFloat64, math.MaxFloat64), "min", "max")
	case t.Kind == types.Text || t.Kind == types.Bytes:
		add(between(0, int64(min(cmp.Or(t.Width, mostMadeUp), mostMadeUp))), "length")
		add(truthForm, "var-len")
	case isTimestamp(t):
		add(durationForm, "max-past")
	case t.Fields() != nil && t.Kind != types.Row:
		add(between(0, mostMadeUp), "length")
	}
	for i, f := range t.Fields() {
		known = append(known, randomOptions(prefix+partName(t, i)+".", f.Type)...)
	}
	return known
}

// partName is what options call a part of a nested type.
func partName(t types.Type, index int) string {
	switch t.Kind {
	case types.Row:
		return t.Fields()[index].Name
	case types.Map:
		return []string{"key", "value"}[index]
	default:
		return []string{"element", "count"}[index]
	}
}

// readMadeUp hands the options on with durations in milliseconds, and the end of the shortest sequence as the number of rows.
func (o *tableOptions) readMadeUp(e *graph.Endpoint) {
	e.Where, e.Properties = "datagen://"+url.PathEscape(o.table.Name.Text), map[string]string{}
	for _, given := range o.given {
		switch key, value := given.Key.Text, o.text(given.Key.Text); {
		case strings.HasSuffix(key, ".max-past"):
			e.Properties[key] = fmt.Sprint(optionMillis(value))
		case strings.HasSuffix(key, ".min") || strings.HasSuffix(key, ".max"):
			e.Properties[key] = o.bound(key)
		case strings.HasPrefix(key, "fields.") || key == rowsPerSecond || key == numberOfRows:
			e.Properties[key] = strings.ToLower(value)
		}
	}
	rows := uint64(o.number(numberOfRows, math.MaxInt64))
	for _, c := range o.table.stored {
		if prefix := "fields." + c.Name + "."; !o.isSequence(prefix) {
			addLengths(e.Properties, prefix, c.Type)
		} else if c.Type.Kind != types.Boolean {
			rows = min(rows, o.sequenceLength(prefix, c))
			e.Properties[numberOfRows] = fmt.Sprint(rows)
		}
	}
	o.readMetadata(&graph.Format{Settings: map[string]string{}})
	o.checkNoIntervals()
}

// addLengths gives each text the length of its type, unless an option gives it another.
func addLengths(properties map[string]string, prefix string, t types.Type) {
	if t.Width > 0 && t.Width <= mostMadeUp {
		properties[prefix+"length"] = cmp.Or(properties[prefix+"length"], fmt.Sprint(t.Width))
	}
	for i, f := range t.Fields() {
		addLengths(properties, prefix+partName(t, i)+".", f.Type)
	}
}

// bound respells a least or greatest value as both runtimes read it.
func (o *tableOptions) bound(key string) string {
	own, _ := strconv.ParseFloat(o.text(key), 64) // Its form has been checked.
	if prefix, isLeast := strings.CutSuffix(key, "min"); isLeast {
		if most, err := strconv.ParseFloat(o.text(prefix+"max"), 64); err == nil && most < own {
			o.binder.Errorf(o.find(key).Span, "'%s' is above '%smax'", key, prefix)
		}
	}
	if whole, err := strconv.ParseInt(o.text(key), 10, 64); err == nil {
		return fmt.Sprint(whole)
	}
	return fmt.Sprint(own)
}

func (o *tableOptions) sequenceLength(prefix string, c graph.Column) uint64 {
	if !c.Type.Kind.IsNumber() && c.Type.Kind != types.Text && c.Type.Kind != types.Bytes {
		o.binder.Errorf(o.find(prefix+"kind").Span, "a sequence of %s is not supported", c.Type).Hintf("compute the column from a sequence of numbers")
	}
	isWhole := o.required(prefix+"start", "1") != "" && o.required(prefix+"end", "1000") != ""
	start, end := o.number(prefix+"start", 0), o.number(prefix+"end", 0)
	if isWhole && end < start {
		o.binder.Errorf(o.find(prefix+"end").Span, "'%send' is below '%[1]sstart'", prefix)
	}
	return min(uint64(end-start), math.MaxInt64) + 1
}
