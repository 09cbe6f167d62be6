//go:build amd64 || arm64

package state

// prefetchPairs starts to bring so many pairs of places into the cache, of which there must be one. It does not
// wait for them, as a load would.
//
//go:noescape
func prefetchPairs(places *uintptr, pairs int)
