package kafka

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// The places in a batch, and the bits of its attributes.
const (
	lengthAt, lengthEnd, formatAt, checksumEnd = 8, 12, 16, 21
	presentFormat                              = 2

	codecBits, appendTimeBit, transactionBit, markerBit = 7, 8, 16, 32
)

var (
	castagnoli   = crc32.MakeTable(crc32.Castagnoli)
	errMalformed = errors.New("its lengths do not fit its bytes")
)

// unpacker reads the batches of an answer. The client would do that too, but it makes a record of 168 bytes for
// each message, which takes longer than decoding it.
type unpacker struct {
	gatherer
	decompressor kgo.Decompressor

	// The rest is of the answer in hand. Its position also counts the markers of transactions, and the messages
	// of aborted ones.
	position
	end int64
	// aborts has the aborted transactions that have not begun yet, and aborted the producers that are within one.
	aborts  []kmsg.FetchResponseTopicPartitionAbortedTransaction
	aborted map[int64]bool
	// packed is the size of the batches that have been read, and unpacked about that of their messages.
	packed, unpacked int
}

func newUnpacker(in *input) *unpacker {
	return &unpacker{gatherer: gatherer{in: in}, decompressor: kgo.DefaultDecompressor(), aborted: map[int64]bool{}}
}

// unpack returns the messages from a position up to an end, as far as they fill a share, and the position after them.
func (u *unpacker) unpack(answer *kmsg.FetchResponseTopicPartition, from position, end int64, share int) ([]*chunk, position, error) {
	u.position, u.end, u.aborts, u.packed, u.unpacked = from, end, nil, 0, 0
	if clear(u.aborted); !u.in.config.uncommitted {
		u.aborts = answer.AbortedTransactions
		slices.SortFunc(u.aborts, func(a, b kmsg.FetchResponseTopicPartitionAbortedTransaction) int {
			return cmp.Compare(a.FirstOffset, b.FirstOffset)
		})
	}
	u.begin(share)
	err := u.readBatches(answer.RecordBatches)
	chunks := u.finish()
	if len(answer.RecordBatches) > 0 || u.next < answer.LastStableOffset {
		u.fetchBytes = u.fetchBytesAfter(answer.RecordBatches, share)
	}
	return chunks, u.position, err
}

func lengthOf(batch []byte) int {
	return lengthEnd + int(int32(binary.BigEndian.Uint32(batch[lengthAt:])))
}

// fetchBytesAfter learns from an answer how far its batches unpack, and how large they are. A broker sends nothing of a
// batch that is larger than what is asked for. What exceeds the share is fetched again, so it aims a little lower.
func (u *unpacker) fetchBytesAfter(batches []byte, share int) int {
	if u.unpacked == 0 {
		return mostFetched
	}
	return max(lengthOf(batches)*5/4, int(int64(share*7/8)*int64(u.packed)/int64(u.unpacked)))
}

// readBatches leaves a last batch that the broker has cut short.
func (u *unpacker) readBatches(batches []byte) (err error) {
	for len(batches) > formatAt && lengthOf(batches) <= len(batches) && u.hasRoom() && u.next < u.end {
		length := lengthOf(batches)
		switch {
		case length < checksumEnd:
			err = errMalformed
		case batches[formatAt] == presentFormat:
			err = u.readBatch(batches[:length])
		default:
			err = u.readOldBatch(batches[:length])
		}
		if err != nil {
			return fmt.Errorf("the batch at offset %d is damaged: %w", binary.BigEndian.Uint64(batches), err)
		}
		batches, u.packed = batches[length:], u.packed+length
	}
	return nil
}

func (u *unpacker) readBatch(bytes []byte) error {
	var batch kmsg.RecordBatch
	if batch.ReadFrom(bytes) != nil || batch.NumRecords < 0 {
		return errMalformed
	}
	if crc32.Checksum(bytes[checksumEnd:], castagnoli) != uint32(batch.CRC) {
		return errors.New("its checksum is wrong")
	}
	// Compaction may have removed the last messages, or all.
	after := batch.FirstOffset + int64(batch.LastOffsetDelta) + 1
	if u.counts(&batch, after) && after > u.next {
		if isWhole, err := u.readRecords(&batch); !isWhole {
			return err
		}
	}
	if after > u.next {
		u.next, u.epoch = after, batch.PartitionLeaderEpoch
	}
	return nil
}

// counts reports whether a batch is neither the marker that ends a transaction, nor a part of an aborted one.
func (u *unpacker) counts(batch *kmsg.RecordBatch, after int64) bool {
	for ; len(u.aborts) > 0 && u.aborts[0].FirstOffset < after; u.aborts = u.aborts[1:] {
		u.aborted[u.aborts[0].ProducerID] = true
	}
	if batch.Attributes&markerBit != 0 {
		delete(u.aborted, batch.ProducerID)
		return false
	}
	return batch.Attributes&transactionBit == 0 || !u.aborted[batch.ProducerID]
}

func (u *unpacker) readRecords(batch *kmsg.RecordBatch) (isWhole bool, err error) {
	records, err := u.decompressor.Decompress(batch.Records, kgo.CompressionCodecType(batch.Attributes&codecBits))
	if err != nil {
		return false, err
	}
	u.unpacked += len(records) + int(batch.NumRecords)*messageOverhead
	r := record{entry: entry{epoch: batch.PartitionLeaderEpoch, isAppendTime: batch.Attributes&appendTimeBit != 0}}
	for range batch.NumRecords {
		var isSound bool
		if records, isSound = r.read(records); isSound && u.in.needsExtras {
			_, isSound = readHeaders(r.headers)
		}
		if !isSound {
			return false, errMalformed
		}
		if r.offset, r.time = batch.FirstOffset+r.offset, batch.FirstTimestamp+r.time; r.isAppendTime {
			r.time = batch.MaxTimestamp
		}
		if !u.take(&r) {
			return false, nil
		}
	}
	return true, nil
}

// readOldBatch leaves to the client what was written before Kafka 0.11, which had no transactions and no headers.
func (u *unpacker) readOldBatch(bytes []byte) error {
	options, alone := kgo.ProcessFetchPartitionOpts{Offset: u.next}, kmsg.FetchResponseTopicPartition{RecordBatches: bytes}
	fetched, _ := kgo.ProcessFetchPartition(options, &alone, u.decompressor, nil)
	for _, r := range fetched.Records {
		u.unpacked += len(r.Key) + len(r.Value) + messageOverhead
		e := entry{
			offset: r.Offset, time: r.Timestamp.UnixMilli(), epoch: noEpoch, isAppendTime: r.Attrs.TimestampType() == 1,
			valueLength: lengthOrNone(r.Value), keyLength: lengthOrNone(r.Key),
		}
		if !u.take(&record{entry: e, key: r.Key, value: r.Value}) {
			break
		}
	}
	return fetched.Err
}

func lengthOrNone(bytes []byte) int32 {
	if bytes == nil {
		return -1
	}
	return int32(len(bytes))
}

// take passes over a message that has been read before. It reports whether to go on.
func (u *unpacker) take(r *record) bool {
	switch {
	case r.offset < u.next:
	case r.offset >= u.end:
		u.next, u.epoch = u.end, noEpoch
		return false
	case !u.hasRoom():
		return false
	default:
		u.add(r)
		u.next, u.epoch = r.offset+1, r.epoch
	}
	return true
}
