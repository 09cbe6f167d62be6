package report

import "time"

// Milliseconds spells a short time.
func Milliseconds(d time.Duration) string { return figure(d.Seconds()*1000, " ms") }
