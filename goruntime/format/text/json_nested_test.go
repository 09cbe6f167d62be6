package text

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/value"
)

type parcel struct{ Sender, Notes value.Null[string] }

var parcelSchema = format.NewSchema(func(e *parcel) []format.Column {
	text := func(name string) format.Column { return format.Attribute(name, new(value.Null[string])) }
	return []format.Column{
		format.Row("sender", &e.Sender, text("name"), format.Attribute("zip", new(value.Null[int32])),
			format.Array("sizes", new(value.Null[string]), format.Attribute("", new(value.Null[float64])))),
		format.Map("notes", &e.Notes, text(""), text("")),
	}
})

// readParcel returns the row as JSON, or why there is none.
func readParcel(record string, options format.Options) string {
	decoder := newJSONDecoder(format.NewTarget(parcelSchema.Shape, options), 0, &seenFields{}, options)
	var row parcel
	if problem := decoder.fill(padded(record), unsafe.Pointer(&row), nil); problem != "" {
		return problem
	}
	return string(jsonObjects.newEncoder(parcelSchema.Shape, format.WriteOptions{Messages: true}).AppendRow(nil, unsafe.Pointer(&row)))
}

func TestUnusedFieldsAreCheckedAndLeftNull(t *testing.T) {
	options := format.Options{Unused: []bool{false, true}, UnusedFields: []string{"sender.name", "sender.zip"}}
	for record, want := range map[string]string{
		`{"sender":{"name":"Ines","zip":7,"sizes":[1]},"notes":{"a":"b"}}`: `{"sender":{"name":null,"zip":null,"sizes":[1]},"notes":null}`,
		`{"sender":{"zip":[]}}`: "sender.zip: a JSON object or array is not a single value",
	} {
		if got := readParcel(record, options); got != want {
			t.Errorf("%s: got %s, want %s", record, got, want)
		}
	}
}

func TestBothPathsReadNestedValuesAlike(t *testing.T) {
	const sound = `{"sender":{"sizes":[1,-2.5e1,null],"zip":70,"x":[{}],"name":"I\"n\u00e9s"},"notes":{"a":{"b":[1]},"c":"d","a":2}}`
	pieces := strings.Fields(`{ } [ ] , : " \ 0 - . e null NaN "zip": "name": "sender": \ud800 3000000000 \u0000`)
	random, rows := rand.New(rand.NewPCG(1, 2)), 0
	for range 4000 {
		record := sound
		for range random.IntN(3) {
			at := random.IntN(len(record))
			record = record[:at] + pieces[random.IntN(len(pieces))] + record[min(len(record), at+random.IntN(3)):]
		}
		fast, general := readParcel(record, format.Options{}), readParcel(record, format.Options{NoFastPath: true})
		if fast != general {
			t.Fatalf("%s: the fast path gives %s, and the general one %s", record, fast, general)
		}
		if strings.HasPrefix(fast, "{") && record != sound {
			rows++
		}
	}
	if rows < 100 {
		t.Errorf("only %d changed records are sound", rows)
	}
}
