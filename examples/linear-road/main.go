// Command linear-road prints made-up position reports for the toll query beside it.
package main

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
)

const (
	reportEvery = 30
	roads       = 2
	miles       = 20
	// Traffic crawls past the works on the miles that are multiples of this.
	worksEvery = 7
)

type report struct{ time, car, mph, road, heading, mile int }

type car struct {
	id, road, heading int
	position          float64
}

func main() {
	minutes := flag.Int("minutes", 20, "how long the traffic lasts")
	flag.Parse()
	if err := write(os.Stdout, traffic(*minutes)); err != nil {
		log.Fatal(err)
	}
}

// traffic has a car join each second, and report until it drives off either end of its road.
func traffic(minutes int) (reports []report) {
	random := rand.New(rand.NewPCG(1, 2))
	var due [reportEvery][]car
	for now := range minutes * 60 {
		joining := car{id: now, road: random.IntN(roads), heading: 1 - 2*random.IntN(2), position: random.Float64() * miles}
		var staying []car
		for _, c := range append(due[now%reportEvery], joining) {
			mile, mph := int(c.position), 45+random.IntN(30)
			if mile%worksEvery == 0 {
				mph = 10 + random.IntN(25)
			}
			reports = append(reports, report{now, c.id, mph, c.road, c.heading, mile})
			if c.position += float64(c.heading*mph*reportEvery) / 3600; c.position >= 0 && c.position < miles {
				staying = append(staying, c)
			}
		}
		due[now%reportEvery] = staying
	}
	return reports
}

func write(out io.Writer, reports []report) error {
	// A bufio.Writer keeps its first error for Flush.
	buffered := bufio.NewWriter(out)
	_, _ = fmt.Fprintln(buffered, "time,car,mph,road,heading,mile")
	for _, r := range reports {
		_, _ = fmt.Fprintf(buffered, "%d,%d,%d,%d,%d,%d\n", r.time, r.car, r.mph, r.road, r.heading, r.mile)
	}
	return buffered.Flush()
}
