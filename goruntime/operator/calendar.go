package operator

import (
	"sort"
	"time"
)

// Calendar numbers the days, weeks or months of a zone. Number 0 holds 1 January 1970.
type Calendar struct {
	Unit CalendarUnit
	Zone *time.Location
}

// CalendarUnit is what a Calendar counts.
type CalendarUnit int

// The units. A week starts on Monday.
const (
	Days CalendarUnit = iota
	Weeks
	Months
)

const (
	secondsPerDay = millisecondsPerDay / 1000
	// epochWeekday counts from 0 for Monday.
	epochWeekday = 3
)

// unitAt returns the last unit that has started by t. A nil calendar counts milliseconds.
func (c *Calendar) unitAt(t int64) int64 {
	if c == nil {
		return t
	}
	year, month, day := time.UnixMilli(t).In(c.Zone).Date()
	unit := dayNumber(year, month, day)
	switch c.Unit {
	case Weeks:
		unit = floorDiv(unit+epochWeekday, 7)
	case Months:
		unit = int64(year-1970)*12 + int64(month-time.January)
	}
	// Clocks that go back over midnight show a day again that has ended.
	if c.startOf(unit+1) <= t {
		unit++
	}
	return unit
}

func dayNumber(year int, month time.Month, day int) int64 {
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay
}

// startOf returns the first instant of a unit.
func (c *Calendar) startOf(unit int64) int64 {
	switch {
	case c == nil:
		return unit
	case c.Unit == Weeks:
		unit = 7*unit - epochWeekday
	case c.Unit == Months:
		unit = dayNumber(1970, time.January+time.Month(unit), 1)
	}
	return c.firstSecond(unit*secondsPerDay) * 1000
}

// firstSecond returns when the zone's clocks first reach a midnight, which they may skip or repeat.
// time.Date leaves both cases open.
func (c *Calendar) firstSecond(midnight int64) int64 {
	offsetAt := func(second int64) int64 {
		_, offset := time.Unix(second, 0).In(c.Zone).Zone()
		return int64(offset)
	}
	before, after := offsetAt(midnight-secondsPerDay), offsetAt(midnight+secondsPerDay)
	for _, offset := range [...]int64{before, after} {
		if offsetAt(midnight-offset) == offset {
			return midnight - offset
		}
	}
	from := midnight - after
	return from + int64(sort.Search(int(after-before), func(i int) bool { return offsetAt(from+int64(i)) != before }))
}
