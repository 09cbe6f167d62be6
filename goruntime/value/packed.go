package value

import (
	"cmp"
	"encoding/binary"
	"iter"
	"math"
	"strings"
	"unsafe"
)

// An ARRAY, a MAP, a MULTISET or a ROW is held as one string, in which it is packed. So it is copied, compared,
// hashed and saved as text is. An item is any packed value, NULL included: a tag, and what the tag calls for.
// Items of one type sort as their values do, with NULL first. Checkpoints hold these bytes.
const (
	// EndTag closes a list, a map or a text. Within a text it is followed by zeroEscape.
	EndTag = iota
	NullTag
	falseTag
	trueTag
	// These two have eight bytes.
	intTag
	floatTag
	// These three have escaped bytes. A DECIMAL's are its [DecimalOrder], so it loses its scale.
	decimalTag
	// TextTag starts UTF-8.
	TextTag
	bytesTag
	// ListTag starts the items of an ARRAY or a ROW.
	ListTag
	// MapTag starts keys and values in turn. A MULTISET is a map from its elements to their counts.
	MapTag

	zeroEscape = 0xff
	signBit    = 1 << 63
)

// NullItem is NULL, packed.
const NullItem = string(rune(NullTag))

// Packable lists the types that hold a single value.
type Packable interface {
	bool | Number | Decimal | string
}

// AppendItem appends a value that is not NULL. A string is taken for text.
func AppendItem[T Packable](dst []byte, x T) []byte {
	switch x := any(x).(type) {
	case int64:
		return AppendIntItem(dst, x)
	case string:
		return AppendTextItem(dst, x)
	case int32:
		return AppendIntItem(dst, int64(x))
	case int16:
		return AppendIntItem(dst, int64(x))
	case int8:
		return AppendIntItem(dst, int64(x))
	case float64:
		return appendFloatItem(dst, x)
	case float32:
		return appendFloatItem(dst, float64(x))
	case Decimal:
		return appendEscaped(append(dst, decimalTag), DecimalOrder(Some(x)).V)
	}
	if any(x) == true {
		return append(dst, trueTag)
	}
	return append(dst, falseTag)
}

// AppendIntItem is [AppendItem] for an integer or a time.
func AppendIntItem(dst []byte, x int64) []byte {
	return binary.BigEndian.AppendUint64(append(dst, intTag), uint64(x)^signBit)
}

// AppendTextItem is [AppendItem] for text.
func AppendTextItem(dst []byte, x string) []byte { return appendEscaped(append(dst, TextTag), x) }

// intItemSize is that of an integer or a time.
const intItemSize = 9

// AppendBytesItem is [AppendItem] for BYTES.
func AppendBytesItem(dst []byte, x string) []byte { return appendEscaped(append(dst, bytesTag), x) }

func appendFloatItem(dst []byte, x float64) []byte {
	bits := math.Float64bits(x)
	return binary.BigEndian.AppendUint64(append(dst, floatTag), bits^(uint64(int64(bits)>>63)|signBit))
}

func appendEscaped(dst []byte, x string) []byte {
	for {
		zero := strings.IndexByte(x, 0)
		if zero < 0 {
			return append(append(dst, x...), EndTag)
		}
		dst, x = append(append(dst, x[:zero+1]...), zeroEscape), x[zero+1:]
	}
}

// Pack makes an item of a single value.
func Pack[T Packable](x Null[T]) string {
	if !x.Valid {
		return NullItem
	}
	var room [32]byte
	return string(AppendItem(room[:0], x.V))
}

// PackBytes is [Pack] for BYTES.
func PackBytes(x Null[string]) string {
	if !x.Valid {
		return NullItem
	}
	return string(AppendBytesItem(nil, x.V))
}

// PackNested is [Pack] for a value that is packed already.
func PackNested(x Null[string]) string {
	return cmp.Or(x.V, NullItem)
}

// Unpack undoes any of the three. A string may be a part of the item.
func Unpack[T Packable](item string) (x Null[T]) {
	if item == "" || item[0] == NullTag {
		return x
	}
	switch to := any(&x.V).(type) {
	case *int64:
		*to = intOfItem(item)
	case *string:
		*to = stringOfItem(item)
	case *int32:
		*to = int32(intOfItem(item))
	case *int16:
		*to = int16(intOfItem(item))
	case *int8:
		*to = int8(intOfItem(item))
	case *float64:
		*to = floatOfItem(item)
	case *float32:
		*to = float32(floatOfItem(item))
	case *Decimal:
		*to = DecimalOfOrder(Some(stringOfItem(item))).V
	case *bool:
		*to = item[0] == trueTag
	}
	x.Valid = true
	return x
}

func intOfItem(item string) int64 {
	return int64(binary.BigEndian.Uint64(unsafe.Slice(unsafe.StringData(item), len(item))[1:]) ^ signBit)
}

func floatOfItem(item string) float64 {
	ordered := intOfItem(item)
	return math.Float64frombits(uint64(ordered) ^ uint64(ordered>>63)>>1)
}

func stringOfItem(item string) string {
	if item[0] >= ListTag {
		return item
	}
	escaped := item[1 : len(item)-1]
	if strings.IndexByte(escaped, 0) < 0 {
		return escaped
	}
	return strings.ReplaceAll(escaped, "\x00\xff", "\x00")
}

// ItemEnd returns the index after the item that starts at an index.
func ItemEnd(packed string, at int) int {
	for depth := 0; ; {
		switch tag := packed[at]; tag {
		case intTag, floatTag:
			at += intItemSize
		case decimalTag, TextTag, bytesTag:
			for {
				if at += strings.IndexByte(packed[at:], EndTag) + 1; at == len(packed) || packed[at] != zeroEscape {
					break
				}
			}
		case ListTag, MapTag:
			at, depth = at+1, depth+1
		case EndTag:
			at, depth = at+1, depth-1
		default:
			at++
		}
		if depth == 0 {
			return at
		}
	}
}

// Items yields those of a list, or the keys and values of a map. The empty string, which stands where a value is
// NULL or has overflowed, has none.
func Items(packed string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := 1; at < len(packed)-1; {
			end := ItemEnd(packed, at)
			if !yield(packed[at:end]) {
				return
			}
			at = end
		}
	}
}

// Entries yields the keys of a map with their values.
func Entries(packed string) iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		for at := 1; at < len(packed)-1; {
			middle := ItemEnd(packed, at)
			end := ItemEnd(packed, middle)
			if !yield(packed[at:middle], packed[middle:end]) {
				return
			}
			at = end
		}
	}
}

// JoinItems makes one argument of several, for a function that takes any number of items.
func JoinItems(items ...string) string { return strings.Join(items, "") }

// ListOf makes an ARRAY or a ROW.
func ListOf(items ...string) string { return enclose(ListTag, items) }

func enclose(tag byte, items []string) string {
	size := 2
	for _, item := range items {
		size += len(item)
	}
	packed := append(make([]byte, 0, size), tag)
	for _, item := range items {
		packed = append(packed, item...)
	}
	return unsafe.String(unsafe.SliceData(append(packed, EndTag)), size)
}

// ItemAt returns the element or field of a number, which counts from 1. It is NULL if there is none.
func ItemAt(list string, number int64) string {
	if at := itemStart(list, number); at > 0 {
		return list[at:ItemEnd(list, at)]
	}
	return NullItem
}

// IntAt unpacks the [ItemAt] of a number, which is a BIGINT or a time.
func IntAt(list string, number int64) Null[int64] {
	if at := itemStart(list, number); at > 0 && list[at] != NullTag {
		return Some(intOfItem(list[at:]))
	}
	return Null[int64]{}
}

// TextAt is like IntAt, for text.
func TextAt(list string, number int64) Null[string] {
	at := itemStart(list, number)
	if at == 0 || list[at] == NullTag {
		return Null[string]{}
	}
	if end := at + strings.IndexByte(list[at:], EndTag); list[end+1] != zeroEscape {
		return Some(list[at+1 : end])
	}
	return Some(stringOfItem(list[at:ItemEnd(list, at)]))
}

// itemStart returns 0 if a list has no item of that number.
func itemStart(list string, number int64) int {
	for at := 1; at < len(list)-1 && number > 0; number-- {
		switch {
		case number == 1:
			return at
		case list[at] == intTag:
			at += intItemSize
		case list[at] == NullTag:
			at++
		default:
			at = ItemEnd(list, at)
		}
	}
	return 0
}

// EachItem makes a list of what a function gives for each item of another.
func EachItem(list string, change func(item string) string) string {
	changed := append(make([]byte, 0, len(list)), ListTag)
	for item := range Items(list) {
		changed = append(changed, change(item)...)
	}
	return string(append(changed, EndTag))
}
