// Package goruntime carries the sources of the packages below it, which generated Go programs import,
// so that a generated project can include them.
package goruntime

import "embed"

// Files holds this folder. A project needs only the Go files of its sub-folders that are not tests.
//
//go:embed *
var Files embed.FS
