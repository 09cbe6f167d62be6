package storm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/types"
)

type staticMethod struct{ class, name string }

// otherFunctions are those outside the class Sql.
var otherFunctions = map[expr.Func]staticMethod{
	expr.Year: {"Dates", "year"}, expr.Month: {"Dates", "month"}, expr.Day: {"Dates", "day"},
	expr.Hour: {"Dates", "hour"}, expr.Minute: {"Dates", "minute"}, expr.Second: {"Dates", "second"},
	expr.DayOfWeek: {"Dates", "dayOfWeek"}, expr.WeekOfYear: {"Dates", "weekOfYear"}, expr.WallClock: {"Dates", "wallClock"},
	expr.FormatTime: {"Layouts", "formatTime"}, expr.ParseTime: {"Layouts", "readTime"},
	expr.EventTime: {"Task", "eventTime"}, expr.DistanceKm: {"Earth", "distanceKm"},
	expr.TrimScale: {"Decimals", "trimScale"}, expr.ObjectType: {"Json", "objectType"},
}

// arithmetic has the functions that the class Decimals has in place of Sql.
var arithmetic = []expr.Func{
	expr.Add, expr.Subtract, expr.Multiply, expr.Divide, expr.Remainder, expr.Negate, expr.Abs, expr.Round, expr.Floor, expr.Ceil,
}

func methodOf(e *expr.Call) staticMethod {
	if method, found := otherFunctions[e.Func]; found {
		return method
	}
	if e.T.Kind == types.Decimal && slices.Contains(arithmetic, e.Func) {
		return staticMethod{"Decimals", functions[e.Func]}
	}
	return staticMethod{"Sql", functions[e.Func]}
}

// textCasts has the casts to text of the kinds that their Java class does not tell.
var textCasts = map[types.Kind]staticMethod{
	types.Timestamp: {"Cast", "timestampToText"}, types.Date: {"Dates", "dateToText"},
	types.Time: {"Dates", "timeToText"}, types.Object: {"Json", "objectToText"},
}

// conversion returns the method that casts one kind to another, unless the Java value stays the same.
func conversion(from, to types.Kind) (method staticMethod, needed bool) {
	switch {
	case from == to:
		return method, false
	case to == types.Text && textCasts[from].name != "":
		return textCasts[from], true
	case to == types.Object:
		return staticMethod{"Json", kinds[to].cast}, true
	case to == types.Date || to == types.Time:
		return staticMethod{"Dates", kinds[to].cast}, true
	case to == types.Timestamp && from == types.Text:
		return staticMethod{"Cast", "toTimestamp"}, true
	default:
		return staticMethod{"Cast", kinds[to].cast}, kinds[from].box != kinds[to].box
	}
}

func decimalLiteral(digits string) code {
	whole, fraction, _ := strings.Cut(digits, ".")
	if unscaled, err := strconv.ParseInt(whole+fraction, 10, 64); err == nil {
		return call("BigDecimal.valueOf", long(unscaled), text("%d", len(fraction)))
	}
	return call("new BigDecimal", quote(digits))
}

// hasDecimals reports whether the program needs the one class of values that is not in java.lang.
func hasDecimals(g *graph.Graph) (found bool) {
	for _, n := range g.Nodes {
		found = found || slices.ContainsFunc(n.Schema.Columns, func(c graph.Column) bool { return c.Type.Kind == types.Decimal })
		for _, root := range n.Expressions() {
			expr.Walk(root, func(e expr.Expr) { found = found || e.Type().Kind == types.Decimal })
		}
		if op, reads := n.Op.(*graph.ReadSQL); reads {
			found = found || slices.ContainsFunc(op.Reply.Columns, func(c graph.Column) bool { return c.Type.Kind == types.Decimal })
		}
	}
	return found
}
