package text

import "github.com/cqlgen/cqlgen/goruntime/format"

// The words of a date and a clock that are all zeros, and what takes any other byte of them beyond ASCII.
const (
	zeroDate, dateSlack   = 0x2d30302d30303030, 0x7f76767f76767676 // 0000-00-
	zeroClock, clockSlack = 0x30303a30303a3030, 0x76767f76767f7676 // 00:00:00
)

// In a common year, so many days come before each month and the year's end.
var daysBeforeMonth = [...]uint64{0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365}

const secondsEnd = len("2026-01-31 09:30:00")

// usualMoment reads a table's time if it is one that [nanosOf] takes.
func (r *cellRules) usualMoment(f *format.Field, text string) (ticks int64, isUsual bool) {
	if len(text) < secondsEnd || r.isISO && text[10] != 'T' || !r.isISO && text[10] != ' ' {
		return 0, false
	}
	if last := len(text) - 1; f.Style == format.Instant {
		if text[last] != 'Z' {
			return 0, false
		}
		text = text[:last]
	}
	nanos, isUsual := nanosOf(text)
	return ticksOf(f, nanos), isUsual
}

// usualTimestamp is the same for any other input, whose times may have an offset such as +01:00.
func usualTimestamp(f *format.Field, text string) (ticks int64, isUsual bool) {
	if len(text) < secondsEnd || text[10] != 'T' && text[10] != ' ' {
		return 0, false
	}
	var ahead uint64
	if zone := text[len(text)-len("+01:00"):]; zone[5] == 'Z' {
		text = text[:len(text)-1]
	} else if zone[0] == '+' || zone[0] == '-' {
		hours, minutes := pairOf(zone[1:3]), pairOf(zone[4:6])
		if zone[3] != ':' || hours > 23 || minutes > 59 {
			return 0, false
		}
		if text, ahead = text[:len(text)-len(zone)], (hours*60+minutes)*60e9; zone[0] == '-' {
			ahead = -ahead
		}
	}
	nanos, isUsual := nanosOf(text)
	return ticksOf(f, nanos-ahead), isUsual
}

// pairOf returns over 99 unless it is given two digits.
func pairOf(text string) uint64 {
	tens, ones := uint64(text[0]-'0'), uint64(text[1]-'0')
	if ones > 9 {
		return 100
	}
	return tens*10 + ones
}

func ticksOf(f *format.Field, nanos uint64) int64 {
	switch {
	case f.Scale <= 3:
		return int64(nanos / 1e6)
	case f.Scale <= 6:
		return int64(nanos / 1000)
	}
	return int64(nanos)
}

// nanosOf reads a time of this century that has its seconds, unless it is on February 29. Any byte may follow the date.
func nanosOf(text string) (nanos uint64, isUsual bool) {
	const daysTo2000 = 10_957
	if len(text) < secondsEnd || len(text) == secondsEnd+1 || len(text) > secondsEnd+10 {
		return 0, false
	}
	base := baseOf(text)
	date, clock := wordAt(base, 0)^zeroDate, wordAt(base, 11)^zeroClock
	if (date+dateSlack|date|(clock+clockSlack)|clock)&highBits != 0 {
		return 0, false
	}
	// Each byte becomes the number of two digits that starts there.
	date, clock = date*10+date>>8, clock*10+clock>>8
	year, month, day := date>>16&0xff, date>>40&0xff-1, pairOf(text[8:10])-1
	hour, minute, second := clock&0xff, clock>>24&0xff, clock>>48&0xff
	if date&0xff != 20 || month > 11 || day >= daysBeforeMonth[month+1]-daysBeforeMonth[month] || hour > 23 || minute > 59 || second > 59 {
		return 0, false
	}
	leapDays := (year + 3) / 4
	if month > 1 {
		leapDays = year/4 + 1
	}
	seconds := (daysTo2000+year*365+leapDays+daysBeforeMonth[month]+day)*daySeconds + hour*3600 + minute*60 + second
	if len(text) > secondsEnd {
		fraction := text[secondsEnd+1:]
		for i := range len(fraction) {
			if fraction[i]-'0' > 9 {
				return 0, false
			}
			nanos = nanos*10 + uint64(fraction[i]-'0')
		}
		if nanos *= powersOfTen[9-len(fraction)]; text[secondsEnd] != '.' {
			return 0, false
		}
	}
	return seconds*1e9 + nanos, true
}
