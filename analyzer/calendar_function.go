package analyzer

import (
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/types"
)

const (
	secondMillis = 1000
	dayMillis    = 86_400_000
)

var (
	moments = class{"a TIMESTAMP, a DATE or the text of one", func(k types.Kind) bool {
		return k == types.Timestamp || k == types.Date || k == types.Text
	}, types.Timestamp}
	clockReadings = class{"a TIMESTAMP, a TIME or the text of one", func(k types.Kind) bool {
		return k.IsTemporal() || k == types.Text
	}, types.Timestamp}
)

// wantMoment is want with a hint for the usual mistake, a time that is still an integer.
func (c checker) wantMoment(user string, wanted class, arg operand) bool {
	if arg.kind().IsInteger() {
		text := c.quote(arg.syntax)
		c.Errorf(arg.syntax.Place(), "%s needs %s, but %s is %s", user, wanted.name, text, arg.kind()).
			Hintf("write to_timestamp(%[1]s) if it counts seconds, or CAST(%[1]s AS TIMESTAMP) for milliseconds", text)
		return false
	}
	return c.want(user, wanted, arg)
}

// calendarPart types year, hour and their kin, with an optional zone.
func calendarPart(c checker, f expr.Func, args []operand) expr.Expr {
	name, wanted, moment, zone := string(f), moments, args[0].Expr, "UTC"
	switch f {
	case "dayofmonth":
		f = expr.Day
	case expr.Hour, expr.Minute, expr.Second:
		wanted = clockReadings
	}
	if !c.wantMoment(name, wanted, args[0]) {
		return invalid
	}
	if kind := args[0].kind(); len(args) == 2 {
		text, constant := c.constantText(name, "zone", "Europe/Madrid", args[1])
		if !constant {
			return invalid
		}
		if zone = c.timeZone(text.Value, text.Span); kind == types.Date || kind == types.Time {
			c.Errorf(text.Span, "%s is a %s, which is the same in every zone", c.quote(args[0].syntax), kind).Hintf("leave the zone out")
		}
	} else if kind == types.Text && wanted.includes(types.Time) {
		moment = widen(moment, types.Time)
	}
	return exprs.Call(f, types.Integer, widen(moment, types.Timestamp), exprs.String(zone))
}

// shiftDate types dateadd and datesub, which yield text.
func shiftDate(c checker, f expr.Func, args []operand) expr.Expr {
	if date, days := c.wantMoment(string(f), moments, args[0]), c.want(string(f), integers, args[1]); !date || !days {
		return invalid
	}
	direction := map[expr.Func]expr.Func{"dateadd": expr.Add, "datesub": expr.Subtract}[f]
	shift := exprs.Call(expr.Multiply, types.BigInt, widen(args[1].Expr, types.BigInt), integerConstant(dayMillis, types.BigInt))
	return widen(widen(exprs.Call(direction, types.BigInt, millisOf(args[0]), shift), types.Date), types.Text)
}

func millisOf(moment operand) expr.Expr {
	return widen(widen(moment.Expr, types.Timestamp), types.BigInt)
}

func dateDifference(c checker, f expr.Func, args []operand) expr.Expr {
	if a, b := c.wantMoment(string(f), moments, args[0]), c.wantMoment(string(f), moments, args[1]); !a || !b {
		return invalid
	}
	apart := exprs.Call(expr.Subtract, types.BigInt, millisOf(args[0]), millisOf(args[1]))
	return widen(exprs.Call(expr.Divide, types.BigInt, apart, integerConstant(dayMillis, types.BigInt)), types.Integer)
}

// secondsToTimestamp types to_timestamp. A fraction is rounded to the millisecond.
func secondsToTimestamp(c checker, f expr.Func, args []operand) expr.Expr {
	if !c.want(string(f), numbers, args[0]) {
		return invalid
	}
	kind := max(arithmeticKind(args[0]), types.BigInt)
	if kind == types.Real {
		kind = types.Double
	}
	millis := exprs.Call(expr.Multiply, kind, widen(args[0].Expr, kind), integerConstant(secondMillis, kind))
	if kind != types.BigInt {
		millis = exprs.Call(expr.Round, kind, millis)
	}
	return widen(widen(millis, types.BigInt), types.Timestamp)
}

func fromUnixTime(c checker, f expr.Func, args []operand) expr.Expr {
	moment, layout := secondsToTimestamp(c, f, args), exprs.String("%y4-%M2-%d2 %H2:%m2:%s2")
	if len(args) == 2 {
		layout = c.layout(string(f), args[1])
	}
	if !isValid(moment) || !isValid(layout) {
		return invalid
	}
	return exprs.Call(expr.FormatTime, types.Text, moment, layout)
}

func wallClock(_ checker, f expr.Func, _ []operand) expr.Expr { return exprs.Call(f, types.BigInt) }
