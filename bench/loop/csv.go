package main

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"log"
	"math"
	"os"
	"strconv"
)

// ended is the time of a reader that has no more rows.
const ended = math.MaxInt64

// A reader holds the current row of calls or places. The caller's bytes last until the next.
type reader struct {
	lines  *bufio.Reader
	caller []byte
	number int64 // a call's duration, or a place's cell
	time   int64
}

func open(path string) *reader {
	file, err := os.Open(path)
	check(err)
	return &reader{lines: bufio.NewReaderSize(file, 1<<16)}
}

func (r *reader) nextCall() bool  { return r.next(true) }
func (r *reader) nextPlace() bool { return r.next(false) }

func (r *reader) next(hasReceiver bool) bool {
	line, err := r.lines.ReadSlice('\n')
	if err == io.EOF {
		r.time = ended
		return false
	}
	check(err)
	at := bytes.IndexByte(line, ',')
	r.caller = line[:at]
	if hasReceiver {
		at += 1 + bytes.IndexByte(line[at+1:], ',')
	}
	r.number, at = digits(line, at+1)
	r.time, _ = digits(line, at+1)
	return true
}

func digits(line []byte, at int) (n int64, end int) {
	for ; line[at] >= '0'; at++ {
		n = n*10 + int64(line[at]-'0')
	}
	return n, at
}

type writer struct {
	file *os.File
	rows *bufio.Writer
}

func create(path string) *writer {
	file, err := os.Create(path)
	check(err)
	return &writer{file, bufio.NewWriterSize(file, 1<<16)}
}

func (w *writer) row(caller []byte, numbers ...int64) {
	row := append(w.rows.AvailableBuffer(), caller...)
	for _, n := range numbers {
		row = strconv.AppendInt(append(row, ','), n, 10)
	}
	_, err := w.rows.Write(append(row, '\n'))
	check(err)
}

func (w *writer) close() { check(errors.Join(w.rows.Flush(), w.file.Close())) }

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
