// Package cron reads the cron expressions of the Quartz scheduler.
package cron

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cqlgen/cqlgen/graph"
)

// field is one position of an expression.
type field struct {
	name        string
	least, most int
	// words name the values from least on.
	words []string
}

var (
	seconds  = field{name: "second", most: 59}
	minutes  = field{name: "minute", most: 59}
	hours    = field{name: "hour", most: 23}
	days     = field{name: "day of the month", least: 1, most: 31}
	months   = field{"month", 1, 12, strings.Fields("JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC")}
	weekdays = field{"day of the week", 1, 7, strings.Fields("SUN MON TUE WED THU FRI SAT")}
	years    = field{name: "year", least: 1970, most: 2199}
)

// Parse reads the fields second, minute, hour, day of the month, month, day of the week and,
// optionally, year.
func Parse(text string) (*graph.Schedule, error) {
	fields := strings.Fields(strings.ToUpper(text))
	if len(fields) != 6 && len(fields) != 7 {
		return nil, fmt.Errorf("it needs 6 or 7 fields, but has %d", len(fields))
	}
	if !isAny(fields[3]) && !isAny(fields[5]) {
		return nil, errors.New("either the day of the month or the day of the week must be ?")
	}
	p := &parser{}
	p.Seconds, p.Minutes, p.Hours = p.set(seconds, fields[0]), p.set(minutes, fields[1]), p.set(hours, fields[2])
	p.days(fields[3])
	p.Months = p.set(months, fields[4])
	p.weekdays(fields[5])
	if len(fields) == 7 && fields[6] != "*" {
		p.Years = p.list(years, fields[6])
	}
	if p.err != nil {
		return nil, p.err
	}
	return &p.Schedule, nil
}

func isAny(text string) bool { return text == "?" || text == "*" }

// parser keeps its first error, and goes on with harmless values.
type parser struct {
	graph.Schedule
	err error
}

// days reads a list, or one of L, L-3, LW, L-3W and 15W.
func (p *parser) days(text string) {
	if isAny(text) {
		text = "*"
	}
	text, p.NearestWeekday = strings.CutSuffix(text, "W")
	switch offset, fromEnd := strings.CutPrefix(text, "L-"); {
	case text == "L":
		p.DaysFromEnd = 1
	case fromEnd:
		p.DaysFromEnd = 1 << p.value(field{name: "distance from the last day", most: 30}, offset)
	case p.NearestWeekday:
		p.Days = 1 << p.value(days, text)
	default:
		p.Days = p.set(days, text)
	}
}

// weekdays reads a list, or one of L, FRIL and FRI#3. Quartz counts from 1 for Sunday.
func (p *parser) weekdays(text string) {
	day, week, numbered := strings.Cut(text, "#")
	switch {
	case isAny(text):
		p.Weekdays = p.set(weekdays, "*")
	case text == "L":
		p.Weekdays = 1 << weekdays.most
	case numbered:
		p.Weekdays, p.Week = 1<<p.value(weekdays, day), p.value(field{name: "week of the month", least: 1, most: 5}, week)
	case strings.HasSuffix(text, "L"):
		p.Weekdays, p.Week = 1<<p.value(weekdays, strings.TrimSuffix(text, "L")), -1
	default:
		p.Weekdays = p.set(weekdays, text)
	}
	p.Weekdays >>= 1
}

func (p *parser) set(f field, text string) (bits uint64) {
	for _, value := range p.list(f, text) {
		bits |= 1 << value
	}
	return bits
}

// list returns the values of a field in ascending order.
func (p *parser) list(f field, text string) []int {
	var values []int
	for _, term := range strings.Split(text, ",") {
		values = append(values, p.term(f, term)...)
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// term reads *, a value or a range, with an optional step. A range may wrap around, as FRI-MON does.
func (p *parser) term(f field, text string) []int {
	span, stepText, stepped := strings.Cut(text, "/")
	first, last, step := f.least, f.most, 1
	if stepped {
		step = p.value(field{name: "step of the " + f.name, least: 1, most: f.most}, stepText)
	}
	switch from, to, isRange := strings.Cut(span, "-"); {
	case isRange:
		first, last = p.value(f, from), p.value(f, to)
	case span == "*", stepped && span == "":
	case stepped:
		first = p.value(f, span)
	default:
		return []int{p.value(f, span)}
	}
	size := f.most - f.least + 1
	var values []int
	for i := 0; i <= (last-first+size)%size; i += step {
		values = append(values, f.least+(first-f.least+i)%size)
	}
	return values
}

func (p *parser) value(f field, text string) int {
	if i := slices.Index(f.words, text); i >= 0 {
		return f.least + i
	}
	n, err := strconv.Atoi(text)
	if err == nil && n >= f.least && n <= f.most {
		return n
	}
	if p.err == nil {
		p.err = fmt.Errorf("the %s must be from %d to %d, not %q", f.name, f.least, f.most, text)
	}
	return f.least
}
