package value

import (
	"sync"
	"time"
)

var zones sync.Map

// Zone returns a zone that the compiler has checked: UTC if the name is empty, an offset such as
// +08:00, or one of the IANA database. A program that names one of those imports time/tzdata.
func Zone(name string) *time.Location {
	if name == "" || name == "UTC" {
		return time.UTC
	}
	if zone, known := zones.Load(name); known {
		return zone.(*time.Location)
	}
	zone, err := time.LoadLocation(name)
	if offset, notOffset := time.Parse("-07:00", name); notOffset == nil {
		_, seconds := offset.Zone()
		zone = time.FixedZone(name, seconds)
	} else if err != nil {
		panic("value: " + err.Error())
	}
	zones.Store(name, zone)
	return zone
}

func part(t Null[int64], zone Null[string], of func(time.Time) int) Null[int32] {
	if !t.Valid {
		return Null[int32]{}
	}
	return Some(int32(of(time.UnixMilli(t.V).In(Zone(zone.V)))))
}

// Year is the year of a TIMESTAMP in a zone.
func Year(t Null[int64], zone Null[string]) Null[int32] { return part(t, zone, time.Time.Year) }

// Month is the month of a TIMESTAMP in a zone, from 1.
func Month(t Null[int64], zone Null[string]) Null[int32] {
	return part(t, zone, func(t time.Time) int { return int(t.Month()) })
}

// Day is the day of the month of a TIMESTAMP in a zone.
func Day(t Null[int64], zone Null[string]) Null[int32] { return part(t, zone, time.Time.Day) }

// Hour is the hour of a TIMESTAMP in a zone.
func Hour(t Null[int64], zone Null[string]) Null[int32] { return part(t, zone, time.Time.Hour) }

// Minute is the minute of a TIMESTAMP in a zone.
func Minute(t Null[int64], zone Null[string]) Null[int32] { return part(t, zone, time.Time.Minute) }

// Second is the second of a TIMESTAMP in a zone.
func Second(t Null[int64], zone Null[string]) Null[int32] { return part(t, zone, time.Time.Second) }

// DayOfWeek is the day of the week of a TIMESTAMP in a zone, from 1 on Monday.
func DayOfWeek(t Null[int64], zone Null[string]) Null[int32] { return part(t, zone, weekday) }

func weekday(t time.Time) int { return (int(t.Weekday())+6)%7 + 1 }

// WeekOfYear is the ISO 8601 week of a TIMESTAMP in a zone.
func WeekOfYear(t Null[int64], zone Null[string]) Null[int32] {
	return part(t, zone, func(t time.Time) int {
		_, week := t.ISOWeek()
		return week
	})
}

// WallClock is the machine's time, in milliseconds since 1970.
func WallClock() Null[int64] { return Some(time.Now().UnixMilli()) }
