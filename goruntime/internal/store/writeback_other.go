//go:build !linux || arm

package store

import "os"

func startWriteback(*os.File, int64, int64) {}
