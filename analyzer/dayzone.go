package analyzer

import (
	"regexp"
	"strconv"
	"time"
	_ "time/tzdata" // A program must compile alike on a machine without zone files.

	"github.com/cqlgen/cqlgen/internal/ast"
)

// fixedZone matches the offsets that Java takes for a zone, such as GMT+08:00.
var fixedZone = regexp.MustCompile(`^(?i:GMT|UTC)?([+-])(1[0-8]|0?\d)(?::?([0-5]\d))?$`)

// dayZone returns the zone in which the days of RANGE TODAY start: its name, or else its offset.
func (a *analyzer) dayZone(w *ast.Window) (name string, offset int64) {
	zone := w.Zone
	if setting := a.settings["streaming.operator.timezone"]; zone == nil && setting != nil {
		zone = setting.Value
	}
	if zone == nil {
		return "", 0
	}
	if m := fixedZone.FindStringSubmatch(zone.Value); m != nil {
		hours, _ := strconv.ParseInt(m[1]+m[2], 10, 64)
		minutes, _ := strconv.ParseInt(m[1]+"0"+m[3], 10, 64)
		return "", (hours*60 + minutes) * time.Minute.Milliseconds()
	}
	if _, err := time.LoadLocation(zone.Value); err != nil || zone.Value == "Local" {
		a.Errorf(zone.Span, "unknown time zone %s", a.quote(zone)).Hintf("write a name such as 'Asia/Shanghai', or an offset such as 'GMT+08:00'")
	}
	return zone.Value, 0
}
