// This program uses a query as a library: it pushes readings in, and gets alerts back.
package main

//go:generate sh -c "go run ../../cmd/cqlgen --target=go --package overheat overheat/overheat.cql > overheat/query.go"

import (
	"fmt"
	"log"
	"time"

	"github.com/cqlgen/cqlgen/examples/library/overheat"
)

func main() {
	query := overheat.New(overheat.Handlers{
		Alerts: func(alert overheat.Alerts) {
			until := time.UnixMilli(alert.Until).UTC()
			fmt.Printf("%s averaged %.1f °C in the minute to %s\n", alert.Sensor, alert.Mean.V, until.Format("15:04"))
		},
		Reject: func(reject overheat.Reject) { fmt.Printf("reading %d was %s\n", reject.Event, reject.Kind) },
	})

	noon := time.Date(2026, time.March, 2, 12, 0, 0, 0, time.UTC)
	for _, reading := range []struct {
		second  int
		sensor  string
		celsius float64
	}{
		{10, "kiln", 78}, {40, "kiln", 91}, {38, "cellar", 12}, {70, "kiln", 95}, {20, "kiln", 60},
	} {
		err := query.PushReadings(overheat.Readings{
			Sensor:  reading.sensor,
			Celsius: overheat.Some(reading.celsius),
			At:      noon.Add(time.Duration(reading.second) * time.Second).UnixMilli(),
		})
		if err != nil {
			log.Fatal(err)
		}
	}
	if err := query.End(); err != nil {
		log.Fatal(err)
	}
}
