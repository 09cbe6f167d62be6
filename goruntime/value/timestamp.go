package value

import (
	"errors"
	"math"
	"strconv"
	"time"
)

var (
	errNotTimestamp = errors.New("is not an ISO 8601 date such as 2026-01-26 or 2026-01-26T15:57:02Z")
	errNoSuchTime   = errors.New("names a day or a time that does not exist")
)

// AppendTimestamp appends a time in milliseconds as 2026-01-26T15:57:02Z, with three decimals if
// needed. A year outside 0 to 9999 has a sign and at least six digits.
func AppendTimestamp(dst []byte, millis int64) []byte {
	days, rest := divideDown(millis, dayMillis)
	year, month, day := dateOfDay(days).Date()
	seconds, fraction := uint32(rest)/1000, uint32(rest)%1000
	mo, d, h, mi, s := &pairs[month], &pairs[day], &pairs[seconds/3600], &pairs[seconds/60%60], &pairs[seconds%60]
	dst = append(appendYear(dst, year), '-', mo[0], mo[1], '-', d[0], d[1], 'T', h[0], h[1], ':', mi[0], mi[1], ':', s[0], s[1])
	if fraction != 0 {
		dst = appendPair(append(dst, '.', byte('0'+fraction/100)), int(fraction%100))
	}
	return append(dst, 'Z')
}

func appendYear(dst []byte, year int) []byte {
	if year >= 0 && year <= 9999 {
		return appendPair(appendPair(dst, year/100), year%100)
	}
	sign := byte('+')
	if year < 0 {
		sign, year = '-', -year
	}
	dst = append(dst, sign)
	for unit := 100_000; unit > year; unit /= 10 {
		dst = append(dst, '0')
	}
	return strconv.AppendInt(dst, int64(year), 10)
}

// ParseTimestamp reads an ISO 8601 date, then optionally a T or a space and a time, whose seconds,
// fraction and offset are optional in turn, or any other spelling that cannot be ambiguous. It returns
// milliseconds, and drops anything finer.
func ParseTimestamp(text []byte) (int64, error) {
	s := scanner{rest: text}
	var m moment
	m.scanDate(&s)
	if s.skip('T') || s.skip(' ') || s.skip('t') {
		m.scanTime(&s)
		m.scanOffset(&s)
	}
	if !s.finished() {
		return parseFreeform(text, nil)
	}
	return m.unixMilli()
}

// moment is the fields of a timestamp as they were written.
type moment struct {
	year, month, day                     int64
	hour, minute, second, milli          int64
	offsetSign, offsetHour, offsetMinute int64
}

func (m *moment) scanDate(s *scanner) {
	if sign := s.sign(); sign != 0 {
		m.year = sign * s.number(6, 9)
	} else {
		m.year = s.pair()*100 + s.pair()
	}
	s.require(s.skip('-'))
	m.month = s.pair()
	s.require(s.skip('-'))
	m.day = s.pair()
}

func (m *moment) scanTime(s *scanner) {
	// Spreadsheets drop an hour's leading zero.
	m.hour = s.number(1, 2)
	s.require(s.skip(':'))
	m.minute = s.pair()
	if s.skip(':') {
		m.scanSeconds(s)
	}
}

func (m *moment) scanSeconds(s *scanner) {
	m.second = s.pair()
	if s.skip('.') || s.skip(',') {
		fraction := decimal{fraction: s.digits()}
		s.require(fraction.digits() > 0)
		m.milli = int64(fraction.digit(0)*100 + fraction.digit(1)*10 + fraction.digit(2))
	}
}

func (m *moment) scanOffset(s *scanner) {
	if len(s.rest) > 1 {
		s.skip(' ')
	}
	if isWord(s.rest, "z") || isWord(s.rest, "utc") {
		s.rest = nil
		return
	}
	if m.offsetSign = s.sign(); m.offsetSign == 0 {
		return
	}
	m.offsetHour = s.pair()
	if s.skip(':') || len(s.rest) > 0 {
		m.offsetMinute = s.pair()
	}
}

func (m *moment) unixMilli() (int64, error) {
	// As in PostgreSQL, 24:00 and a leap second run over into what follows.
	isDayEnd := m.hour == 24 && m.minute+m.second+m.milli == 0
	midnight := time.Date(int(m.year), time.Month(m.month), int(m.day), 0, 0, 0, 0, time.UTC)
	isInAnyYear := m.month >= 1 && m.month <= 12 && m.day >= 1 && m.day <= 28
	if !isInAnyYear && int64(midnight.Month()) != m.month || m.hour > 23 && !isDayEnd || m.minute > 59 || m.second > 60 ||
		m.offsetHour > 23 || m.offsetMinute > 59 {
		return 0, errNoSuchTime
	}
	minutes := m.hour*60 + m.minute - m.offsetSign*(m.offsetHour*60+m.offsetMinute)
	seconds := midnight.Unix() + minutes*60 + m.second
	millis := seconds*1000 + m.milli
	if seconds > math.MaxInt64/1000 || seconds < math.MinInt64/1000-1 || (millis < 0) != (seconds < 0) {
		return 0, errOutOfRange
	}
	return millis, nil
}
