package text

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

type noted struct {
	Note string
	At   string
}

var notedSchema = format.NewSchema(func(r *noted) []format.Column {
	return []format.Column{format.Attribute("note", &r.Note), format.Attribute("at", &r.At)}
})

func timesOf(text string, skims bool) (times []int64) {
	reader := newReader(strings.NewReader(text), notedSchema.Shape, format.Options{TimeField: "at", Unused: []bool{true, true}, Skims: skims, BlockSize: 700})
	for b, err := reader.Next(); err == nil; b, err = reader.Next() {
		for _, at := range b.Times {
			times = append(times, at.Value)
		}
	}
	return times
}

func TestSkimmingTakesNothingElseForTheTime(t *testing.T) {
	for _, text := range []string{
		"note,at\nx,1\n\"y,2\nw\",9\nz,3\n",
		`{"note":"at","at":1}` + "\n" + `{"more":{"at":2},"note":"y","at" : 9}` + "\n" + `{"AT":9,"x\"at":8,"note":"","at":3}`,
		`{"note":"x","At":1}` + "\n" + `{"note":"y","\u0061t":9}` + "\n" + `{"list":["at",9],"note":"z","at":3}`,
	} {
		if times := timesOf(text, true); !slices.Equal(times, []int64{1, 9, 3}) {
			t.Errorf("got the times %v of\n%s", times, text)
		}
	}
}

func TestSkimmingSeesThatALeapSecondRunsOver(t *testing.T) {
	rows := "x,2016-12-31T23:59:59.000Z\n"
	rows = strings.Repeat(rows, 40) + "x,2016-12-31T23:59:60.500Z\n" + strings.Repeat("x,2017-01-01T00:00:00.200Z\n", 40)
	if times := timesOf("note,at\n"+rows, true); slices.IsSorted(times) {
		t.Errorf("got the times %v", times)
	}
}

func TestSkimmingMissesNoDisorder(t *testing.T) {
	spellings := []func(time.Time) string{
		func(at time.Time) string { return fmt.Sprint(at.UnixMilli()) },
		func(at time.Time) string { return at.Format("2006-01-02 15:04:05") },
		func(at time.Time) string { return at.Format("2006-01-02T15:04:05.000Z07:00") },
		func(at time.Time) string {
			return at.In(time.FixedZone("", 3600)).Format("2006-01-02T15:04:05.000Z07:00")
		},
		func(at time.Time) string {
			return at.In(time.FixedZone("", 7200)).Format("2006-01-02T15:04:05.000Z07:00")
		},
		func(time.Time) string { return "2026-13-45 00:00:00" },
	}
	abridged, disordered := 0, 0
	for seed := range uint64(600) {
		random := rand.New(rand.NewPCG(seed, 0))
		form := [][2]string{
			{"note,at\n", "x,%s\n"}, {"at,note\r\n", "%s,x\r\n"}, {"note,at\n", `"x,y","%s"` + "\n"}, {"", `{"note":"x","at":"%s"}` + "\n"},
			{"", `{"at": "%s", "note": "longer than one of the vectors"}` + "\r\n"},
		}[seed%5]
		text, at, usual, odd := form[0], time.Date(2025, 12, 31, 23, 50, 0, 0, time.UTC), random.IntN(5), random.IntN(150)
		for i := range 100 {
			at = at.Add(time.Duration(random.IntN(20)) * time.Second)
			if i == odd {
				text += fmt.Sprintf(form[1], spellings[[]int{usual, random.IntN(6)}[random.IntN(2)]](at.Add(time.Duration(random.IntN(3)-1)*time.Hour)))
			} else {
				text += fmt.Sprintf(form[1], spellings[usual](at))
			}
		}
		all, skimmed := timesOf(text, false), timesOf(text, true)
		if slices.IsSorted(all) != slices.IsSorted(skimmed) {
			t.Fatalf("seed %d: skimming gives %v of\n%s", seed, skimmed, text)
		}
		if len(skimmed) < len(all) {
			abridged++
		}
		if !slices.IsSorted(all) {
			disordered++
		}
	}
	if abridged < 500 || disordered < 100 {
		t.Errorf("only %d inputs were abridged, and %d out of order", abridged, disordered)
	}
}
