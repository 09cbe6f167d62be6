package kafka

// record is a message as a batch spells it.
type record struct {
	entry
	// headers are not taken apart yet.
	key, value, headers []byte
}

// read takes the first of some records, whose offset and time count from those of their batch. It returns the rest.
func (r *record) read(records []byte) (rest []byte, isSound bool) {
	length, at := varint(records, 0)
	if length < 0 || length > int64(len(records)-at) {
		return nil, false
	}
	bytes, rest := records[:at+int(length)], records[at+int(length):]
	r.time, at = varint(bytes, at+1) // The byte between means nothing yet.
	r.offset, at = varint(bytes, at)
	if length, at = varint(bytes, at); max(length, 0) > int64(len(bytes)-at) {
		return nil, false
	}
	r.keyLength, r.key = int32(max(length, -1)), bytes[at:at+int(max(length, 0))]
	if length, at = varint(bytes, at+len(r.key)); max(length, 0) >= int64(len(bytes)-at) {
		return nil, false
	}
	r.valueLength, r.value = int32(max(length, -1)), bytes[at:at+int(max(length, 0))]
	r.headers = bytes[at+len(r.value):]
	r.headersLength = int32(len(r.headers))
	return rest, true
}

// varint returns the number at a place and the place after it, which lies beyond the end if there is none.
// Unlike the libraries' functions, it is small enough to be inlined.
func varint(bytes []byte, at int) (n int64, after int) {
	var bits uint64
	for shift := 0; at < len(bytes); shift += 7 {
		b := bytes[at]
		at++
		if bits |= uint64(b&0x7F) << (shift & 63); b < 0x80 {
			return int64(bits>>1) ^ -int64(bits&1), at
		}
	}
	return 0, len(bytes) + 1
}
