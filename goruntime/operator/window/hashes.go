package window

// ExpectHashes is Expect for all coming events, whose keys have been hashed.
func (gs *groups) ExpectHashes(hashes []uint32) { gs.ahead.ExpectHashes(hashes) }

// ExpectHashes is Expect for all coming events, whose keys have been hashed.
func (w *Rolling[M, S]) ExpectHashes(hashes []uint32) { w.ahead.ExpectHashes(hashes) }
