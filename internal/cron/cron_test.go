package cron

import (
	"reflect"
	"strings"
	"testing"

	"github.com/cqlgen/cqlgen/graph"
)

func bits(values ...int) (set uint64) {
	for _, value := range values {
		set |= 1 << value
	}
	return set
}

func TestParse(t *testing.T) {
	for text, change := range map[string]func(*graph.Schedule){
		"0 0 0 * * ?": func(*graph.Schedule) {},
		"*/20 5/25 22-1 ? * * *": func(s *graph.Schedule) {
			s.Seconds, s.Minutes, s.Hours = bits(0, 20, 40), bits(5, 30, 55), bits(22, 23, 0, 1)
		},
		"0 0 0 1,10-14/2 nov-2 ?": func(s *graph.Schedule) { s.Days, s.Months = bits(1, 10, 12, 14), bits(11, 12, 1, 2) },
		"0 0 0 L * ?":             func(s *graph.Schedule) { s.Days, s.DaysFromEnd = 0, bits(0) },
		"0 0 0 L-3W * ?":          func(s *graph.Schedule) { s.Days, s.DaysFromEnd, s.NearestWeekday = 0, bits(3), true },
		"0 0 0 15W * ?":           func(s *graph.Schedule) { s.Days, s.NearestWeekday = bits(15), true },
		"0 0 0 ? * FRI-2":         func(s *graph.Schedule) { s.Weekdays = bits(5, 6, 0, 1) },
		"0 0 0 ? * L":             func(s *graph.Schedule) { s.Weekdays = bits(6) },
		"0 0 0 ? * 6L":            func(s *graph.Schedule) { s.Weekdays, s.Week = bits(5), -1 },
		"0 0 0 ? * MON#2":         func(s *graph.Schedule) { s.Weekdays, s.Week = bits(1), 2 },
		"0 0 0 * * ? 2031,2029":   func(s *graph.Schedule) { s.Years = []int{2029, 2031} },
	} {
		want := &graph.Schedule{Seconds: 1, Minutes: 1, Hours: 1, Days: 1<<32 - 2, Months: 1<<13 - 2, Weekdays: 1<<7 - 1}
		change(want)
		if got, err := Parse(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v; want %+v", text, got, err, want)
		}
	}
}

func TestParseNamesTheWrongField(t *testing.T) {
	for text, word := range map[string]string{
		"* * * * *": "6 or 7", "60 * * * * ?": "second", "0 */0 * * * ?": "step of the minute", "0 0 ? * * ?": "hour",
		"0 0 0 1 * MON": "must be ?", "0 0 0 L,1 * ?": "day of the month", "0 0 0 * JANUARY ?": "month",
		"0 0 0 ? * 2#6": "week of the month", "0 0 0 ? * 0": "day of the week", "0 0 0 * * ? 1969": "year", "1,, 0 0 * * ?": "second",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("%s: got %v, want an error about %q", text, err, word)
		}
	}
}
