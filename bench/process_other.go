//go:build !unix

package main

import (
	"log"
	"os"
	"os/exec"
)

// This file lets `go build ./...` pass on every system.

func init() { log.Fatal("error: the benchmarks need Linux or macOS, to read a process's peak memory") }

func cancelWithChildren(*exec.Cmd) {}

func peakBytes(*os.ProcessState) float64 { return 0 }
