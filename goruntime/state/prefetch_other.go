//go:build !amd64 && !arm64

package state

func prefetchPairs(*uintptr, int) {}
