package main

import (
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/cqlgen/cqlgen/examples/library/overheat"
	"github.com/cqlgen/cqlgen/goruntime/engine"
)

func Example() {
	main()
	// Output:
	// kiln averaged 84.5 °C in the minute to 12:01
	// reading 5 was late
	// kiln averaged 95.0 °C in the minute to 12:02
}

func hot(at int64) overheat.Readings {
	return overheat.Readings{Sensor: "kiln", Celsius: overheat.Some(90.0), At: at}
}

func TestAdvanceClosesWindowsOnAQuietStream(t *testing.T) {
	alerts := 0
	query := overheat.New(overheat.Handlers{Alerts: func(overheat.Alerts) { alerts++ }})
	if err := errors.Join(query.PushReadings(hot(0)), query.Advance(time.UnixMilli(59_999))); err != nil || alerts != 0 {
		t.Fatalf("before the end of the minute: %d alerts, error %v", alerts, err)
	}
	if err := query.Advance(time.UnixMilli(60_000)); err != nil || alerts != 1 {
		t.Fatalf("at the end of the minute: %d alerts, error %v", alerts, err)
	}
	reject, isReject := errors.AsType[overheat.Reject](query.PushReadings(hot(1)))
	if !isReject || reject.Kind != "late" || !strings.Contains(reject.Record, `"sensor":"kiln"`) {
		t.Errorf("with no handler, a late event gave %+v", reject)
	}
}

func TestMisuseIsAnError(t *testing.T) {
	var query *overheat.Query
	var fromHandler error
	query = overheat.New(overheat.Handlers{Alerts: func(overheat.Alerts) { fromHandler = query.End() }})
	for want, reading := range map[string]overheat.Readings{
		"VARCHAR(16)": {Sensor: strings.Repeat("é", 17)},
		"UTF-8":       {Sensor: "\xff"},
		"finite":      {Celsius: overheat.Some(math.NaN())},
	} {
		if err := query.PushReadings(reading); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gave %v", reading, err)
		}
	}
	if err := errors.Join(query.PushReadings(hot(0)), query.End()); err != nil {
		t.Fatal(err)
	}
	if !errors.Is(fromHandler, engine.ErrReentered) {
		t.Errorf("a call from a handler gave %v", fromHandler)
	}
	if err := query.PushReadings(hot(1)); !errors.Is(err, engine.ErrEnded) {
		t.Errorf("a push after the end gave %v", err)
	}
}
