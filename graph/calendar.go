package graph

// Calendar makes a RangeWindow count days, weeks or months in place of milliseconds. Unit 0 is the one
// that holds 1 January 1970, and each starts at the first instant of its first day in the zone. If a
// zone skips a day, so that two windows would close at one instant, only the first of them exists.
type Calendar struct {
	Unit CalendarUnit
	// Zone is UTC, an offset such as +08:00, or a name of the IANA database.
	Zone string
}

// CalendarUnit is what a Calendar counts.
type CalendarUnit string

// The units. A week starts on Monday.
const (
	Days   CalendarUnit = "DAY"
	Weeks  CalendarUnit = "WEEK"
	Months CalendarUnit = "MONTH"
)
