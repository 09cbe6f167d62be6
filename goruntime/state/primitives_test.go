package state

import (
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func longKey(i int) Key { return KeyOfText(fmt.Sprint("a key that is too long to pack ", i)) }

func TestPrimitivesGiveMemoryBack(t *testing.T) {
	scope := NewScope(0)
	var table Table[int]
	logs := []*Log[int]{NewLog[int](&scope, Expiry{Milliseconds: 10}), NewTimedLog(&scope, 10, func(*int) {})}
	for i := range 5001 {
		scope.Time, scope.Origin = int64(i/5000*5), int64(i)
		table.Put(longKey(i), i)
		for _, log := range logs {
			log.Append(longKey(i), i)
		}
	}
	for i := range 5000 {
		table.Delete(longKey(i))
	}
	if room := table.Room() + lanes*len(table.buckets); room > 4096 || table.Get(longKey(5000)) != 5000 {
		t.Errorf("the table has room for %d, and the value %d", room, table.Get(longKey(5000)))
	}
	scope.FireUntil(10)
	if scope.Time = 10; scope.OldestHeld() != 5000 {
		t.Errorf("event %d is held", scope.OldestHeld())
	}
	for i, log := range logs {
		room := max(len(log.entries.ring), len(log.keys.links.ring), len(log.keys.longs.ring), len(log.keys.buckets)/8)
		if room > 1024 || log.Has(longKey(0)) || !log.Has(longKey(5000)) {
			t.Errorf("log %d has room for %d, and should have only the last row", i, room)
		}
	}
}

// A heartbeat removes a row and appends one, and would take quadratic time if searches met the removed.
func TestSearchesUnlinkRemovedRows(t *testing.T) {
	scope := NewScope(0)
	var expired []int
	log, key := NewTimedLog(&scope, 10, func(row *int) { expired = append(expired, *row) }), NoKey()
	for i := range 100 {
		for row := log.First(key); row != nil; row = log.Next() {
			log.Remove()
		}
		log.Append(key, i)
	}
	length := 0
	for position := positionIn(*log.keys.bucket(key.Hash()), log.keys.links.tail); position >= 0; position = log.keys.links.at(position).previous {
		length++
	}
	if scope.FireUntil(10); length > 2 || !slices.Equal(expired, []int{99}) {
		t.Errorf("the chain had %d rows, and %v expired", length, expired)
	}
}

type expirer func(deadline int64)

func (e expirer) Expire(deadline int64) { e(deadline) }

func TestTimersFireByDeadlineThenRankThenKey(t *testing.T) {
	scope := NewScope(0)
	var fired []string
	timer := func(name string) *Timer {
		return &Timer{Standing{Key: KeyOfText(name)}, expirer(func(deadline int64) { fired = append(fired, fmt.Sprint(name, deadline)) })}
	}
	first, second, moved := NewTimers(&scope, nil), NewTimers(&scope, nil), timer("moved")
	second.Set(timer("a"), 5)
	first.Set(moved, 1)
	first.Set(timer("c"), 5)
	first.Set(timer("b"), 5)
	first.Set(moved, 7)
	if scope.FireUntil(6); !slices.Equal(fired, []string{"b5", "c5", "a5"}) || scope.Due() != 7 {
		t.Errorf("%v have fired, and the next is due at %d", fired, scope.Due())
	}
}

func TestAVersionIsWrittenOnceAndANewerOneIsRefused(t *testing.T) {
	transfer := func(c Codec) {
		c.BeginOperator()
		new(Table[int]).Transfer(c, nil)
		new(Table[int]).Transfer(c, nil)
	}
	var w Writer
	transfer(Codec{W: &w})
	transfer(Codec{W: &w})
	if got, want := hex.EncodeToString(w.Buffer), strings.Repeat("8000"+"0100"+"00", 2); got != want {
		t.Errorf("wrote %s, want %s", got, want)
	}
	for saved, isRead := range map[string]bool{"\x00\x00": true, "\x80\x00\x01\x00\x00": true, "\x80\x00\x02\x00\x00": false} {
		r := NewReader([]byte(saved))
		if transfer(Codec{R: r}); (r.End() == nil) != isRead {
			t.Errorf("%x gives the error %v", saved, r.Err())
		}
	}
}

func TestSpoolKeepsItsElementsBetweenRingAndPages(t *testing.T) {
	var s spool[int64]
	random, paged := rand.New(rand.NewPCG(1, 1)), 0
	for range 60 {
		for range random.IntN(2 * longestRing) {
			added := s.add()
			if *added != 0 {
				t.Fatalf("a new element is %d", *added)
			}
			*added = s.tail
		}
		if s.isPaged() {
			paged++
		}
		s.dropBefore(s.tail - int64(random.IntN(s.Len()+1)>>random.IntN(8)))
		for position := s.head; position < s.tail; position++ {
			if got := *s.at(position); got != position+1 {
				t.Fatalf("position %d has %d", position, got)
			}
		}
		if s.pages.Len() > s.Len()/pageLength+2 {
			t.Fatalf("%d elements have %d pages", s.Len(), s.pages.Len())
		}
	}
	if paged < 10 || paged > 50 {
		t.Errorf("%d of 60 rounds used pages", paged)
	}
}

func TestSetKnowsItsKeysAfterARestore(t *testing.T) {
	keys := []Key{{}, NoKey(), longKey(1), KeyOfCounts(1, 0)}
	for size := 1; size <= 16; size++ {
		keys = append(keys, KeyOfText(strings.Repeat("\x00", size)), KeyOfText(strings.Repeat("\x01", size)))
	}
	for n := range int64(63) {
		keys = append(keys, KeyOfInt(1<<n), KeyOfInt(-1<<n))
	}
	var set, restored Set
	for _, key := range keys {
		if !set.Add(key) || set.Add(key) {
			t.Errorf("%v is not new just once", key)
		}
	}
	var w Writer
	set.Transfer(Codec{W: &w})
	restored.Transfer(Codec{R: NewReader(w.Buffer)})
	if slices.ContainsFunc(keys, restored.Add) || !restored.Add(KeyOfInt(3)) {
		t.Error("the restored set has other keys")
	}
}
