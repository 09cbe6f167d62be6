package main

import (
	"bytes"
	"math/rand/v2"
	"strconv"
)

const (
	// opening is the number of calls that are not timed. Their last row shows that the program runs.
	opening = 20

	firstTime, callEvery        = 1_735_689_600_000, 50 // 2025-01-01, in milliseconds
	firstPhone, phones, longest = 600_000_000, 10_000, 599
)

// calls are lines of CSV like those of the other benchmarks, made beforehand so that sending them takes little time.
type calls struct {
	text []byte
	// starts has the place of each, and the end of the last.
	starts []int
}

// newCalls has every so many made by one caller and at the greatest length, so that both queries are sure to give them a row.
func newCalls(timed, sureEvery int) *calls {
	const usualLength = 38
	random := rand.New(rand.NewPCG(1, 1))
	c := &calls{make([]byte, 0, (opening+timed)*usualLength), make([]int, 1, opening+timed+1)}
	for i := range opening + timed {
		caller, duration := firstPhone+random.IntN(phones), random.IntN(longest+1)
		if i < opening || (i+1-opening)%sureEvery == 0 {
			caller, duration = firstPhone, longest
		}
		for _, field := range []int64{int64(caller), firstPhone + random.Int64N(phones), int64(duration), firstTime + int64(i)*callEvery} {
			c.text = append(strconv.AppendInt(c.text, field, 10), ',')
		}
		c.text[len(c.text)-1], c.starts = '\n', append(c.starts, len(c.text))
	}
	return c
}

func (c *calls) count() int { return len(c.starts) - 1 }

func (c *calls) between(from, to int) []byte { return c.text[c.starts[from]:c.starts[to]] }

// callOf finds the number of a row's call from its time, which is the last column. It is negative for a header.
func callOf(row []byte) int {
	time, _ := strconv.ParseInt(string(row[bytes.LastIndexByte(row, ',')+1:]), 10, 64)
	return int(max((time-firstTime)/callEvery, -1))
}
