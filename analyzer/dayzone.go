package analyzer

import (
	"time"

	"github.com/cqlgen/cqlgen/internal/ast"
)

// dayZone returns the zone in which the days of RANGE TODAY start: its name, or else its offset.
func (a *analyzer) dayZone(w *ast.Window) (name string, offset int64) {
	zone := w.Zone
	if setting := a.settings["streaming.operator.timezone"]; zone == nil && setting != nil {
		zone = setting.Value
	}
	if zone == nil {
		return "", 0
	}
	name = a.timeZone(zone.Value, zone.Span)
	if fixed, err := time.Parse("-07:00", name); err == nil {
		_, seconds := fixed.Zone()
		return "", int64(seconds) * secondMillis
	}
	return name, 0
}
