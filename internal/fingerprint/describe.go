package fingerprint

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/types"
)

// spellings names the values of enumerations, so that their numbers may change. The value that is
// spelled as nothing is left out, like any zero.
var spellings = map[any]string{
	expr.And: "", expr.Or: "or",
	graph.EachEntry: "", graph.LastOfGroup: "last of group", graph.EachGroup: "each group",
	graph.AtEntry: "", graph.AfterDelivery: "after delivery", graph.BeforeDelivery: "before delivery", graph.BeforeEntering: "before entering",
	graph.NoSequence: "", graph.SequenceOnce: "once", graph.SequenceWhenVacant: "when vacant", graph.SequenceAlways: "always",
	graph.Present: "", graph.Fails: "fails", graph.Withdraws: "withdraws", graph.Restarts: "restarts", graph.Spoils: "spoils",
}

// describer spells operators as text. A zero value is spelled as nothing.
type describer struct {
	// known has the digests of expressions, which may share their parts.
	known map[expr.Expr]string
}

func (d describer) operator(op graph.Operator) string {
	text := op.Name() + d.value(reflect.ValueOf(op))
	if read, ok := op.(*graph.ReadSQL); ok && !read.ByPosition {
		text += describeSchema(read.Reply, true)
	}
	return text
}

func (d describer) value(v reflect.Value) string {
	if kind := v.Kind(); (kind == reflect.Pointer || kind == reflect.Interface) && v.IsNil() {
		return ""
	}
	switch x := v.Interface().(type) {
	case expr.Typed:
		return x.T.String()
	case expr.Expr:
		if d.known[x] == "" {
			node := reflect.ValueOf(x).Elem()
			d.known[x] = digest(node.Type().Name(), d.fields(node))
		}
		return d.known[x]
	case *graph.Schema:
		return describeSchema(x, false)
	case bool, int, int64, uint64, float64, expr.Side, types.Unit:
		return number(v)
	}
	switch v.Kind() {
	case reflect.Pointer:
		return "&" + d.value(v.Elem())
	case reflect.Struct:
		return d.fields(v)
	case reflect.Slice, reflect.Array:
		return d.list(v)
	case reflect.String:
		return quote(v.String())
	}
	spelling, known := spellings[v.Interface()]
	if !known {
		panic(fmt.Sprintf("fingerprint: no spelling for %v of %s", v, v.Type()))
	}
	return spelling
}

// fields goes by name and not by place. In graph and expr, a field called Name is for people.
func (d describer) fields(v reflect.Value) string {
	var parts []string
	for i := range v.NumField() {
		if name := v.Type().Field(i).Name; name != "Name" {
			if text := d.value(v.Field(i)); text != "" {
				parts = append(parts, name+"="+text)
			}
		}
	}
	if len(parts) == 0 {
		return ""
	}
	slices.Sort(parts)
	return "{" + strings.Join(parts, ",") + "}"
}

func (d describer) list(v reflect.Value) string {
	parts := make([]string, v.Len())
	for i := range parts {
		parts[i] = d.value(v.Index(i)) + ";"
	}
	text := strings.Join(parts, "")
	if len(parts) == 0 || v.Kind() == reflect.Array && len(text) == len(parts) {
		return ""
	}
	return "[" + text + "]"
}

func number(v reflect.Value) string {
	switch {
	case v.CanFloat() && math.Float64bits(v.Float()) != 0:
		return strconv.FormatUint(math.Float64bits(v.Float()), 16)
	case v.IsZero():
		return ""
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	default:
		return "true"
	}
}

// quote does not escape, since what strconv.Quote escapes follows Unicode's releases.
func quote(text string) string {
	if text == "" {
		return ""
	}
	return strconv.Itoa(len(text)) + ":" + text
}
