package kafka

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/cqlgen/cqlgen/goruntime/connector"
)

// madeUpLog is a partition as a broker keeps it.
type madeUpLog struct {
	*rand.Rand
	batches [][]byte
	// ends has the offset after each batch.
	ends   []int64
	next   int64
	aborts []madeUpAbort
}

type madeUpAbort struct{ producer, first, marker int64 }

// newLog has messages of the two old formats, every codec, gaps from compaction, and transactions that overlap.
func newLog(t *testing.T, seed uint64) *madeUpLog {
	l := &madeUpLog{Rand: rand.New(rand.NewPCG(seed, 1))}
	for range l.IntN(4) {
		l.addOld()
	}
	begun := map[int64]int64{}
	for range 40 {
		producer := l.Int64N(4)
		first, isOpen := begun[producer]
		switch {
		case producer == 0:
			l.add(t, -1, int16(l.IntN(2)*appendTimeBit), l.records())
		case isOpen && l.IntN(3) == 0:
			commits := byte(l.IntN(2))
			if delete(begun, producer); commits == 0 {
				l.aborts = append(l.aborts, madeUpAbort{producer, first, l.next})
			}
			l.add(t, producer, transactionBit|markerBit, []kmsg.Record{{Key: []byte{0, 0, 0, commits}}})
		default:
			if !isOpen {
				begun[producer] = l.next
			}
			l.add(t, producer, transactionBit, l.records())
		}
	}
	return l
}

func (l *madeUpLog) text() []byte {
	if length := []int{-1, 0, 5, 70, 300}[l.IntN(5)]; length >= 0 {
		return bytes.Repeat([]byte{byte(l.Uint32())}, length)
	}
	return nil
}

func (l *madeUpLog) records() (records []kmsg.Record) {
	for delta := range l.Int32N(100) {
		r := kmsg.Record{OffsetDelta: delta, TimestampDelta64: l.Int64N(1<<34) - 1<<33, Key: l.text(), Value: l.text()}
		for range l.IntN(3) {
			r.Headers = append(r.Headers, kmsg.Header{Key: fmt.Sprint(l.IntN(9)), Value: l.text()})
		}
		if l.IntN(5) > 0 {
			records = append(records, r)
		}
	}
	return records
}

func (l *madeUpLog) add(t *testing.T, producer int64, attributes int16, records []kmsg.Record) {
	batch := kmsg.RecordBatch{
		FirstOffset: l.next, PartitionLeaderEpoch: int32(len(l.batches) / 10), Magic: presentFormat, Attributes: attributes,
		FirstTimestamp: 1 << 40, MaxTimestamp: 1 << 41, ProducerID: producer, NumRecords: int32(len(records)),
	}
	for _, r := range records {
		r.Length, batch.LastOffsetDelta = int32(len(r.AppendTo(nil))-1), r.OffsetDelta
		batch.Records = r.AppendTo(batch.Records)
	}
	if name := []string{"none", "none", "none", "none", "gzip", "snappy", "lz4", "zstd"}[l.IntN(8)]; name != "none" && records != nil {
		packed, codec := compressor(t, name).Compress(new(bytes.Buffer), batch.Records)
		batch.Records, batch.Attributes = packed, attributes|int16(codec)
	}
	if attributes&markerBit == 0 {
		batch.LastOffsetDelta += l.Int32N(2)
	}
	l.append(mended(batch.AppendTo(nil)), int64(batch.LastOffsetDelta)+1)
}

var compressors = map[string]kgo.Compressor{}

func compressor(t *testing.T, name string) kgo.Compressor {
	if compressors[name] == nil {
		made, err := kgo.DefaultCompressor(codecs[name])
		must(t, err)
		compressors[name] = made
	}
	return compressors[name]
}

// mended gives a batch its length and its checksum.
func mended(batch []byte) []byte {
	binary.BigEndian.PutUint32(batch[lengthAt:], uint32(len(batch)-lengthEnd))
	if batch[formatAt] == presentFormat {
		binary.BigEndian.PutUint32(batch[formatAt+1:], crc32.Checksum(batch[checksumEnd:], castagnoli))
	} else {
		binary.BigEndian.PutUint32(batch[lengthEnd:], crc32.ChecksumIEEE(batch[formatAt:]))
	}
	return batch
}

func (l *madeUpLog) addOld() {
	if l.IntN(2) == 0 {
		l.append(mended((&kmsg.MessageV0{Offset: l.next, Key: l.text(), Value: l.text()}).AppendTo(nil)), 1)
	} else {
		l.append(mended((&kmsg.MessageV1{Offset: l.next, Magic: 1, Timestamp: 7, Key: l.text(), Value: l.text()}).AppendTo(nil)), 1)
	}
}

func (l *madeUpLog) append(batch []byte, offsets int64) {
	l.next += offsets
	l.batches, l.ends = append(l.batches, batch), append(l.ends, l.next)
}

// answer has a whole batch, and then is cut off after some more bytes.
func (l *madeUpLog) answer(from int64, more int) *kmsg.FetchResponseTopicPartition {
	first, _ := slices.BinarySearch(l.ends, from+1)
	batches := slices.Concat(l.batches[first:]...)
	answer := &kmsg.FetchResponseTopicPartition{RecordBatches: batches[:min(len(batches), len(l.batches[first])+more)]}
	for _, a := range slices.Backward(l.aborts) {
		if a.marker >= from {
			answer.AbortedTransactions = append(answer.AbortedTransactions,
				kmsg.FetchResponseTopicPartitionAbortedTransaction{ProducerID: a.producer, FirstOffset: a.first})
		}
	}
	return answer
}

// byClient returns the messages between two offsets as franz-go reads them.
func (l *madeUpLog) byClient(t *testing.T, in *input, from, end int64) (messages []connector.Message) {
	options := kgo.ProcessFetchPartitionOpts{Offset: from, IsolationLevel: kgo.ReadCommitted()}
	if in.config.uncommitted {
		options.IsolationLevel = kgo.ReadUncommitted()
	}
	fetched, _ := kgo.ProcessFetchPartition(options, l.answer(from, 1<<30), kgo.DefaultDecompressor(), nil)
	must(t, fetched.Err)
	for _, r := range fetched.Records {
		m := connector.Message{
			Offset: r.Offset, Value: r.Value, Time: r.Timestamp.UnixMilli(), LeaderEpoch: r.LeaderEpoch,
			IsTombstone: r.Value == nil, IsAppendTime: r.Attrs.TimestampType() == 1,
		}
		if in.needsExtras {
			m.Extras = &connector.Extras{Key: r.Key}
			for _, h := range r.Headers {
				m.Extras.Headers = append(m.Extras.Headers, connector.Header{Name: h.Key, Value: h.Value})
			}
		}
		if r.Offset < end {
			messages = append(messages, m)
		}
	}
	return messages
}

func newIdleInput(uncommitted, needsExtras bool) *input {
	return &input{topic: &topic{config: &config{uncommitted: uncommitted}}, needsExtras: needsExtras}
}

func TestBatchesReadAsTheClientReadsThem(t *testing.T) {
	for seed := range uint64(24) {
		l, in := newLog(t, seed), newIdleInput(seed%3 == 0, seed%2 == 0)
		at, end, share := position{next: l.Int64N(l.next/4) * int64(seed%4/3)}, l.next-l.Int64N(50), leastShare<<l.IntN(6)
		want, u := l.byClient(t, in, at.next, end), newUnpacker(in)
		var messages []connector.Message
		for at.next < end {
			chunks, to, err := u.unpack(l.answer(at.next, l.IntN(100_000)), at, end, share)
			if must(t, err); to.next <= at.next {
				t.Fatalf("seed %d: it got no further than offset %d", seed, at.next)
			}
			size := 0
			for _, c := range chunks {
				messages, size = c.messages(messages, in.needsExtras), size+c.size()
				if wanted := want[:min(len(messages), len(want))]; !reflect.DeepEqual(wanted, messages) {
					t.Fatalf("seed %d, from offset %d:\n%s", seed, at.next, cmp.Diff(wanted, messages))
				}
				want = want[len(messages):]
				in.recycle(c)
			}
			if at = to; size > share*3/2 {
				t.Errorf("seed %d: %d bytes were kept for a share of %d", seed, size, share)
			}
		}
		if len(want) > 0 {
			t.Errorf("seed %d: %d messages are missing, from offset %d", seed, len(want), want[0].Offset)
		}
	}
}

func TestADamagedBatchIsAnError(t *testing.T) {
	l := &madeUpLog{Rand: rand.New(rand.NewPCG(1, 1))}
	record := kmsg.Record{Key: []byte("k"), Value: []byte("value"), Headers: []kmsg.Header{{Key: "h", Value: []byte("v")}}}
	for len(l.batches) == 0 || l.batches[0][checksumEnd+1]&codecBits != 0 {
		l.batches = nil
		l.add(t, -1, 0, []kmsg.Record{record})
	}
	whole := l.batches[0]
	read := func(batch []byte) error {
		answer := &kmsg.FetchResponseTopicPartition{RecordBatches: batch}
		chunks, _, err := newUnpacker(newIdleInput(false, true)).unpack(answer, position{}, math.MaxInt64, leastShare)
		for _, c := range chunks {
			c.messages(nil, true)
		}
		return err
	}
	must(t, read(whole))
	for at := checksumEnd; at < len(whole); at++ {
		if err := read(mended(slices.Clone(whole[:at]))); err == nil {
			t.Errorf("a batch that ends after %d of its %d bytes is read", at, len(whole))
		}
		for _, bits := range []byte{0x01, 0x7E, 0x80, 0xFF} {
			changed := slices.Clone(whole)
			changed[at] ^= bits
			if err := read(changed); err == nil || !strings.Contains(err.Error(), "is damaged") {
				t.Errorf("a change of byte %d gives %v", at, err)
			}
			_ = read(mended(changed)) // It may now be another batch, but must not be read beyond its end.
		}
	}
}
