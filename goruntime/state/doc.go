// Package state has the three primitives in which operators keep what they remember, and the bytes of
// checkpoints.
//
//	Log     rows by key, which expire in the order that they came
//	Table   a value for each key
//	Timers  deadlines
//
// Each saves and restores itself, and gives memory back as it empties. Through a [Scope] they tell which
// input events are still needed, so that no offset beyond those is committed. [Queue] and [Heap] are their
// parts, and also serve inside a Table's values.
//
// # Saved bytes
//
// Nothing in them says what they are, so a reader must ask for what was written, in order. An unsigned
// number is a varint, a signed one a zigzag varint, a truth value one byte, a floating number its 8
// bytes, lowest first, and a text its length and then its bytes. A list follows its length. Indexes and
// heaps are rebuilt.
//
// Where a primitive first occurs in an operator's state, it writes its version. Format 1 has no versions,
// and its bytes are version 1 of each.
//
// # Entries that are saved apart
//
// A checkpoint has only a hole for the entries of a log, or of a table that uses [Table.TransferChanges]. A
// [Saver] writes them in chunks: the primitive's name, and a section of records. A record has the entry's number
// as its difference from the one before, and then its bytes as a text, which is empty if the entry has gone.
// The last record of each number counts.
package state
