package text

import (
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/value"
)

// sale has a column for each kernel, and some that have none.
type sale struct {
	Till          value.Null[int32]
	Serial        int64
	Clerk, Code   value.Null[string]
	Weight        value.Null[float64]
	Price         value.Null[value.Decimal]
	Paid          value.Null[bool]
	Shelf         value.Null[int8]
	At, Fine, Day value.Null[int64]
	Item          value.Null[string]
}

const longKey = "a_name_that_is_longer_than_one_vector"

var saleSchema = format.NewSchema(func(e *sale) []format.Column {
	return []format.Column{
		format.Attribute("till", &e.Till), format.Attribute(longKey, &e.Serial), format.Attribute("clerk", &e.Clerk),
		format.Attribute("code", &e.Code).Length(12), format.Attribute("weight", &e.Weight), format.Attribute("price", &e.Price).Digits(9, 2),
		format.Attribute("paid", &e.Paid), format.Attribute("shelf", &e.Shelf), format.Timestamp("at", &e.At).Styled(format.Local, 3),
		format.Timestamp("fine", &e.Fine).Styled(format.Instant, 6), format.Date("day", &e.Day),
		format.Row("item", &e.Item,
			format.Attribute("count", new(value.Null[int32])), format.Attribute("note", new(value.Null[string])),
			format.Attribute("label", new(value.Null[string])).Length(12), format.Timestamp("made", new(value.Null[int64])).Styled(format.Local, 3),
			format.Row("box", new(value.Null[string]), format.Attribute("size", new(value.Null[float64])))),
	}
})

// trial is a way to read sales.
type trial struct {
	format  *format.Format
	options format.Options
	// separator is empty for JSON.
	separator            string
	hasHeader, isMessage bool
}

func newTrial(random *rand.Rand, isJSON bool) trial {
	t := trial{format: Formats[0], isMessage: random.IntN(4) == 0, options: format.Options{Name: "in", OnDemand: true, BlockSize: 64 << random.IntN(9)}}
	t.options.TimeField = pick(random, "", "", "_time", "at", "till")
	if random.IntN(2) == 0 {
		t.options.UnusedFields, t.options.Unchecked = []string{"item.note", "item.count"}, []string{"item.count", "shelf"}
		for range saleSchema.Fields {
			t.options.Unused = append(t.options.Unused, random.IntN(3) == 0)
		}
	}
	switch isTable := random.IntN(2) == 0; {
	case isJSON && isTable:
		t.format = newTableJSON(pick(random, nil, nil, format.Settings{"ignore-parse-errors": "true"}, format.Settings{"fail-on-missing-field": "true"},
			format.Settings{"timestamp-format.standard": "iso-8601", "ignore-parse-errors": "true"}))
	case isTable:
		t.separator = pick(random, ",", ",", "\t", "|")
		settings := pick(random, format.Settings{}, format.Settings{"null-literal": ""}, format.Settings{"null-literal": "NA", "ignore-parse-errors": "true"},
			format.Settings{"empty-string-as-null": "true", "escape-character": `\`}, format.Settings{"disable-quote-character": "true"},
			format.Settings{"quote-character": "'", "null-literal": "7"})
		settings["field-delimiter"] = t.separator
		t.format = newTableCSV(settings)
	case isJSON:
		t.options.Paths = make([]string, len(saleSchema.Fields))
		t.options.Paths[2] = pick(random, "", "", "extra.name", "extra.tags[0]", "item.label", format.WholeRecord)
	default:
		t.separator, t.hasHeader = pick(random, ",", ",", ";", "\t", " | "), !t.isMessage
	}
	if t.format == Formats[0] && random.IntN(4) == 0 {
		t.options.Spellings = map[string]value.Spelling{"fine": {Zone: "Europe/Paris"}, "at": {Unit: value.Milliseconds}}
	}
	return t
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// outcome is all that a run can see of an input.
type outcome struct {
	Rows      []sale
	Times     []format.Time
	Records   []record
	Malformed []format.Malformed
	Unseen    []string
	Err       string
}

func (o *outcome) add(b *format.Batch) {
	for _, m := range b.Malformed {
		m.Before += len(o.Rows)
		o.Malformed = append(o.Malformed, m)
	}
	o.Rows, o.Times = append(o.Rows, format.Rows[sale](b)...), append(o.Times, b.Times...)
	for i := range b.Len() {
		o.Records = append(o.Records, record{b.Line(i), b.Text(i)})
	}
}

// read takes the input's lines for messages, if it is to have those.
func (t trial) read(input string) (o outcome) {
	if t.isMessage {
		decoder := t.format.NewDecoder(saleSchema.Shape, t.options, nil)
		for i, message := range strings.Split(input, "\n") {
			if decoder.Add([]byte(strings.ReplaceAll(message, "\v", "\n")), int64(3*i+1)); i%50 == 49 {
				o.add(decoder.Take())
			}
		}
		o.add(decoder.Take())
		o.Unseen = decoder.Unseen()
		return o
	}
	reader := t.format.Open(strings.NewReader(input), saleSchema.Shape, t.options)
	b, err := reader.Next()
	for ; err == nil; b, err = reader.Next() {
		o.add(b)
	}
	if o.Unseen = reader.Unseen(); err != io.EOF {
		o.Err = err.Error()
	}
	return o
}

// compare holds the fast path, with vectors and without, to the general one, and returns the outcome of that.
func (t trial) compare(tb testing.TB, input string) outcome {
	general := t
	general.options.NoFastPath = true
	want := general.read(input)
	defer avoidsVectors.Store(false)
	for _, isPortable := range []bool{false, true} {
		avoidsVectors.Store(isPortable)
		if got := t.read(input); !reflect.DeepEqual(want, got) {
			tb.Fatalf("%q, %+v, portable: %v (-general +fast):\n%s", t.format.Name, t, isPortable, cmp.Diff(want, got, cmp.Exporter(func(reflect.Type) bool { return true })))
		}
	}
	return want
}

var oddValues = strings.Split(`| |NA|null|-5|+5|-|-0|007|1.5|-0.0|1,5|1;5|1.|.5|1e3|1E+3|1e|1e999|1e-999|1.2.3|1.-2|-.5|0.0|1234567.|.1234567|1.234567|é|a	b|"7"| "7" |"-7"|"a,b"|""|"|7"|"a""b"|'a'|\|"a\nb"|"\u00e9"|"\ud800"|`+
	`127|128|-128|2147483647|2147483648|-2147483648|9999999999999999|12345678901234567|123456789012345678901234567890123|1234567:9|1234.56789012|0.12345678901234567|`+
	`9999999.995|true|TRUE|false|falsy|NaN|{}|[]|{"a":[1,{"b":2}]}|["x"]|{"count":1,"count":2}|2025-01-01|"2028-02-29 10:00:00"|2025-01-31T23:59:60Z|"2025-01-31 23:59:59."|`+
	`"2025-01-31T23:59:59.1234567+05:30"|"2025-01-31 23:59:59-24:00"|"2000-01-01T00:00:00+01:00"|"a long text, which goes on for more than a block of sixty-four bytes"`+
	"|\n|\r|\v|\xff|\x00|\"a\nb\"", "|")

// writer makes records that are mostly ordinary.
type writer struct {
	*rand.Rand
	trial
	rarity, quoting int
	space           string
}

func (w writer) isOdd() bool { return w.IntN(w.rarity) == 0 }

func (w writer) value(key string) string {
	number, at := w.Int64N(1<<w.IntN(31))*pick[int64](w.Rand, 1, 1, 1, -1), time.UnixMicro(1e15+w.Int64N(2e15)).UTC()
	text, isBare := fmt.Sprint(number), true
	switch key {
	case "clerk", "note", "name":
		text, isBare = strings.Repeat("Zoë ", w.IntN(4)*w.IntN(8))+"x", false
	case "code", "label":
		isBare = false
	case longKey, "_time":
		text = fmt.Sprint(number << w.IntN(25))
	case "weight", "size", "price":
		text = fmt.Sprintf("%.*f", w.IntN(5), float64(number)/1000)
	case "paid":
		text = fmt.Sprint(number%2 == 0)
	case "till":
		text = fmt.Sprint(max(number, -number))
	case "shelf":
		text = fmt.Sprint(number % 128)
	case "at", "made", "fine", "day":
		layout := map[string]string{"fine": "2006-01-02 15:04:05.999999Z", "day": time.DateOnly}[key]
		if text, isBare = at.Format(layout), false; key == "at" && w.options.Spellings != nil {
			text, isBare = fmt.Sprint(at.UnixMilli()), true
		} else if layout == "" {
			text = at.Format("2006-01-02 15:04:05.999")
		}
	case "item", "box", "extra":
		if text = ""; w.separator == "" {
			return w.object(map[string][]string{"item": {"count", "note", "label", "made", "box"}, "box": {"size"}, "extra": {"name", "other"}}[key])
		}
	}
	switch {
	case w.isOdd():
		return pick(w.Rand, oddValues...)
	case w.separator == "" && !isBare || w.IntN(10) < w.quoting:
		return `"` + text + `"`
	}
	return text
}

func (w writer) object(keys []string) string {
	var members []string
	for _, key := range keys {
		value := w.value(key)
		if w.isOdd() {
			key = pick(w.Rand, "Till", "_TIME", "a_t", "extra.name", `t\u0069ll`, "clerk", longKey+longKey, fmt.Sprint(w.IntN(200)), `"`)
		}
		if !w.isOdd() {
			members = append(members, `"`+key+`":`+w.space+value)
		}
	}
	if w.isOdd() {
		w.Shuffle(len(members), reflect.Swapper(members))
		return "{ " + strings.Join(members, pick(w.Rand, " , ", ",\n", " ")) + pick(w.Rand, " }", "} ", "}}", ",}", "},", "")
	}
	return "{" + strings.Join(members, ","+w.space) + "}"
}

func (t trial) write(random *rand.Rand, records int) string {
	w := writer{random, t, 20 << random.IntN(7), pick(random, 0, 0, 3, 10), pick(random, "", " ")}
	keys, ending := saleSchema.Names(), pick(random, "\n", "\n", "\r\n", "\r")
	if t.hasHeader || t.separator == "" {
		keys = append(keys, "_time", "extra")[:len(keys)+random.IntN(3)]
		random.Shuffle(len(keys), reflect.Swapper(keys))
	}
	var lines []string
	if t.hasHeader {
		lines = append(lines, strings.Join(keys, t.separator))
	}
	for range records {
		if t.separator == "" {
			lines = append(lines, w.object(keys))
			continue
		}
		cells := slices.Clone(keys)
		for i, key := range keys {
			cells[i] = w.value(key)
		}
		lines = append(lines, pick(random, append(slices.Repeat([]string{strings.Join(cells, t.separator)}, 50), strings.Repeat(t.separator, len(keys)-1))...))
	}
	return strings.Join(lines, ending) + pick(random, ending, "")
}

func TestRunsReadAsTheGeneralPathDoes(t *testing.T) {
	rows, rejects := 0, 0
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		trial := newTrial(random, seed%2 == 0)
		got := trial.compare(t, trial.write(random, 60))
		rows, rejects = rows+len(got.Rows), rejects+len(got.Malformed)
	}
	if rows < 5000 || rejects < 500 {
		t.Errorf("only %d records made rows, and %d did not", rows, rejects)
	}
}

// fuzzRuns puts the fuzzer's text among records that have been made for a trial, and so after what those have taught.
func fuzzRuns(f *testing.F, isJSON bool) {
	for seed := range uint64(16) {
		random := rand.New(rand.NewPCG(seed, 1))
		f.Add(seed, newTrial(random, isJSON).write(random, 2), uint16(seed*97))
	}
	f.Fuzz(func(t *testing.T, seed uint64, text string, at uint16) {
		random := rand.New(rand.NewPCG(seed, 1))
		trial := newTrial(random, isJSON)
		input := trial.write(random, 8)
		trial.compare(t, input+"\n"+text)
		cut := int(at) % len(input)
		trial.compare(t, input[:cut]+text[:min(len(text), int(at)%4)]+input[min(cut+int(at)%3, len(input)):])
	})
}

func FuzzRunsOfCSV(f *testing.F)  { fuzzRuns(f, false) }
func FuzzRunsOfJSON(f *testing.F) { fuzzRuns(f, true) }

// ordinaryRuns have what real files have, and nothing that a run may leave to the general path.
var ordinaryRuns = map[string]string{
	"csv": "1,2,3,4\n\"a,b\",\"\",\"-3\",4\r\n,,,5\n" + strings.Repeat("long ", 30) + `,"` + strings.Repeat("a,", 70) + `",3,"4"`,
	"json": `{"idcaller":"a","duration":1}` + "\n" + `{"duration": null, "idcaller": "a\n\u00e9", "x": {"y": [1.5e3], "z": {}}}` + "\r\n" +
		` {"timestamp":-4,"` + longKey + `":true,"` + longKey + longKey + `":0.25} ` + "\n{}",
}

// takeAll fails unless a run takes all the lines of a chunk's text.
func takeAll(t *testing.T, name, text string) {
	target := format.NewTarget(callSchema.Shape, format.Options{})
	r := byPosition(target, ',').newRun(callSchema.RowSize, format.Options{})
	if name == "json" {
		r = newJSONDecoder(target, callSchema.RowSize, &seenFields{}, format.Options{}).fast
	}
	b := &batch{Batch: callSchema.NewBatch()}
	r.decode(b, text, func(_ *batch, text string, start int) int {
		t.Errorf("the general path got %s", text[start:lineEnd(text, start)])
		return lineEnd(text, start)
	})
	if want := int(countLines(text)) + 1; b.Len() != want {
		t.Errorf("%s: got %d rows, want %d", name, b.Len(), want)
	}
}

func TestRunsTakeOrdinaryRecords(t *testing.T) {
	defer avoidsVectors.Store(false)
	for name, text := range ordinaryRuns {
		for _, isPortable := range []bool{false, true} {
			avoidsVectors.Store(isPortable)
			takeAll(t, name, padded(strings.Repeat(text+"\n", 3)+text))
		}
	}
}

func TestKeysThatNeverRepeatClaimLittle(t *testing.T) {
	var input strings.Builder
	for i := range 2 * maxPlaces {
		fmt.Fprintf(&input, `{"%s":%d,"extra":{"inner%d":1},"outer%d":1}`+"\n", longKey, i, i, i)
	}
	s := newShapes(func(string) member { return ignoredMember }, 2)
	for line := range strings.Lines(input.String()) {
		s.find(padded(line), 0, make([]int32, 3), 1)
	}
	if s.places != maxPlaces {
		t.Errorf("%d places were learnt", s.places)
	}
	if got := (trial{format: newTableJSON(nil)}).compare(t, input.String()); len(got.Rows) != 2*maxPlaces {
		t.Errorf("got %d rows", len(got.Rows))
	}
}
