package text

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"testing"
	"time"
	"unsafe"

	"github.com/cqlgen/cqlgen/goruntime/format"
	"github.com/cqlgen/cqlgen/goruntime/value"
)

type call struct {
	Caller, Receiver value.Null[string]
	Duration         value.Null[int32]
	Timestamp        value.Null[int64]
}

var callSchema = format.NewSchema(func(row *call) []format.Column {
	return []format.Column{
		format.Attribute("idcaller", &row.Caller), format.Attribute("idreceiver", &row.Receiver),
		format.Attribute("duration", &row.Duration), format.Attribute("timestamp", &row.Timestamp),
	}
})

type reading struct {
	Sensor value.Null[string]
	Level  value.Null[float64]
	Count  value.Null[int32]
	At     value.Null[int64]
}

var readingSchema = format.NewSchema(func(row *reading) []format.Column {
	return []format.Column{
		format.Attribute("sensor", &row.Sensor), format.Attribute("level", &row.Level),
		format.Attribute("count", &row.Count), format.Timestamp("at", &row.At),
	}
})

const (
	benchRows = 200_000
	callJSON  = `{"idcaller":"%d","idreceiver":"%d","duration":%d,"timestamp":%d}` + "\n"
)

func calls(form string) (input []byte) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range int64(benchRows) {
		input = fmt.Appendf(input, form, 6e8+random.Int32N(1e8), 6e8+random.Int32N(1e8), random.IntN(600), 1_700_000_000_000+50*i)
	}
	return input
}

// readings takes its forms at random.
func readings(forms ...string) (input []byte) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range int64(benchRows) {
		at := time.UnixMilli(1_700_000_000_000 + 50*i).UTC().Format("2006-01-02 15:04:05.000")
		input = fmt.Appendf(input, pick(random, forms...), "north hall, door"[:3+random.IntN(8)], 200*random.Float64()-20, random.IntN(5000), at)
	}
	return input
}

// BenchmarkRead times one goroutine, which also copies the input as a system call would.
func BenchmarkRead(b *testing.B) {
	text, byTime := Formats[0], format.Options{Skims: true, TimeField: "timestamp", Unused: []bool{true, true, true, true}}
	mixed := readings(
		`{"sensor": "%s", "level": %.2f, "count": %d, "at": "%s"}`+"\n", `{"sensor": "%s", "level": %.2f, "count": null, "at": "%[4]s"}`+"\n",
		`{"at": "%[4]s", "sensor": "%[1]s", "unit": "m", "level": %.1[2]f}`+"\n")
	for _, c := range []struct {
		name    string
		format  *format.Format
		shape   *format.Shape
		options format.Options
		input   []byte
	}{
		{"csv/calls", text, callSchema.Shape, format.Options{}, calls("%d,%d,%d,%d\n")},
		{"csv/quoted", text, callSchema.Shape, format.Options{}, calls("\"%d\",\"%d\",%d,%d\r\n")},
		{"csv/mixed", text, readingSchema.Shape, format.Options{}, readings("%s,%.2f,%d,%s\n", "\"%s, x\",%.2f,,%[4]s\n")},
		{"csv/skim", text, callSchema.Shape, byTime, calls("%d,%d,%d,%d\n")},
		{"csv/table", newTableCSV(nil), callSchema.Shape, format.Options{}, calls("%d,%d,%d,%d\n")},
		{"json/calls", text, callSchema.Shape, format.Options{}, calls(callJSON)},
		{"json/mixed", text, readingSchema.Shape, format.Options{}, mixed},
		{"json/skim", text, callSchema.Shape, byTime, calls(callJSON)},
		{"json/table", newTableJSON(nil), readingSchema.Shape, format.Options{}, mixed},
	} {
		b.Run(c.name, func(b *testing.B) {
			for c.options.OnDemand = true; b.Loop(); {
				readToEnd(b, c.format.Open(bytes.NewReader(c.input), c.shape, c.options))
			}
			reportRows(b)
		})
	}
}

func readToEnd(b *testing.B, r format.Reader) {
	for {
		batch, err := r.Next()
		if err == io.EOF {
			return
		}
		if err != nil || batch.Len() == 0 || len(batch.Malformed) > 0 {
			b.Fatal(batch, err)
		}
		batch.Release()
	}
}

func reportRows(b *testing.B) {
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/benchRows, "ns/row")
}

func BenchmarkReadMessages(b *testing.B) {
	messages, decoder := bytes.Fields(calls(callJSON)), newMessages(callSchema.Shape, format.Options{}, nil)
	for b.Loop() {
		for i, message := range messages {
			if decoder.Add(message, int64(i)); i%1000 == 999 {
				decoder.Take().Release()
			}
		}
	}
	reportRows(b)
}

func BenchmarkWrite(b *testing.B) {
	for name, s := range map[string]style{"csv": plainCSV, "json": jsonObjects} {
		b.Run(name+"/calls", func(b *testing.B) { benchmarkWrite(b, s, callSchema, calls("%d,%d,%d,%d\n")) })
		b.Run(name+"/readings", func(b *testing.B) { benchmarkWrite(b, s, readingSchema, readings("%s,%.2f,%d,%s\n")) })
	}
}

func benchmarkWrite[T any](b *testing.B, s style, schema *format.Schema[T], input []byte) {
	r := newReader(bytes.NewReader(input), schema.Shape, format.Options{OnDemand: true})
	batch, err := r.Next()
	if err == nil {
		batch, err = r.Next() // The first is short.
	}
	if err != nil {
		b.Fatal(err)
	}
	rows, encoder := format.Rows[T](batch)[:4000], s.newEncoder(schema.Shape, format.WriteOptions{})
	for out := []byte(nil); b.Loop(); {
		for range benchRows / len(rows) {
			out = out[:0]
			for i := range rows {
				out = encoder.AppendRow(out, unsafe.Pointer(&rows[i]))
			}
		}
	}
	reportRows(b)
}
