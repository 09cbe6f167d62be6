package cqlgen.runtime.state;

import static cqlgen.runtime.state.Slab.NONE;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;

/**
 * Gives each key a record of words, in a table with linear probing. An integer or a short ASCII
 * text lies in its record, and so costs no object. Null is a key like any other.
 */
public final class KeyTable {
  /** The words of a record before this one are the key's. */
  public static final int FIRST_WORD = KeyWords.COUNT;

  /** Stands for a record where keys must be put in order. */
  public final class Handle implements Comparable<Handle> {
    public final int id;
    private final long high;
    private final long low;
    private byte[] sortable;

    private Handle(int id) {
      this.id = id;
      high = records.get(id, 0);
      low = records.get(id, 1);
    }

    @Override
    public int compareTo(Handle other) {
      if (KeyWords.isOutside(low) || KeyWords.isOutside(other.low)) {
        return Arrays.compareUnsigned(sortable(), other.sortable());
      }
      return high == other.high
          ? Long.compareUnsigned(low, other.low)
          : Long.compareUnsigned(high, other.high);
    }

    private byte[] sortable() {
      if (sortable == null) {
        sortable = Key.sortable(key(id));
      }
      return sortable;
    }
  }

  /** Writes a record with its key. */
  @FunctionalInterface
  public interface Saving {
    void save(int id, StateWriter out);
  }

  private static final int FEWEST_SLOTS = 16;

  public final Slab records;

  /** Written only so that the JIT keeps the loads behind it. */
  long fetched;

  private final int lastFetched;
  private final Sparse<Object> outside = new Sparse<>();

  /** A hash and an id, or zero for an empty slot. */
  private long[] slots = new long[FEWEST_SLOTS];

  private int size;

  // The keys that are expected, from 1 on, and at 0 any other.
  private long[] spelt = new long[KeyWords.COUNT];
  private int[] hashes = new int[1];
  private Object[] objects = new Object[1];
  private int[] likely = new int[1];
  private int sought;

  /** Whether each expected key that has a likely id has just that one. */
  private boolean isLikelySure;

  /**
   * From {@link #FIRST_WORD} on, each record has so many words that {@link #expect} fetches, and
   * then so many others.
   */
  public KeyTable(int words, int rareWords) {
    records = new Slab(FIRST_WORD + words + rareWords);
    lastFetched = FIRST_WORD + words - 1;
  }

  public int size() {
    return size;
  }

  /** The id of a key's record, or {@link Slab#NONE}. */
  public int find(Object key) {
    objects[0] = key;
    spell(0);
    return seek(0);
  }

  /** Likewise, for one of the keys that {@link #expect} has had, which count from 0. */
  public int findExpected(int number) {
    return isLikelySure && likely[number + 1] != NONE ? likely[number + 1] : seek(number + 1);
  }

  private void spell(int number) {
    int at = KeyWords.COUNT * number;
    KeyWords.spell(objects[number], spelt, at);
    hashes[number] = KeyWords.hash(spelt[at], spelt[at + 1]);
  }

  private int seek(int number) {
    sought = number;
    int hash = hashes[number];
    for (int slot = home(hash); slots[slot] != 0; slot = after(slot)) {
      if (hashIn(slots[slot]) == hash && hasKey((int) slots[slot], number)) {
        return (int) slots[slot];
      }
    }
    return NONE;
  }

  private boolean hasKey(int id, int number) {
    long[] words = records.words(id);
    int start = records.start(id);
    long low = spelt[KeyWords.COUNT * number + 1];
    return words[start] == spelt[KeyWords.COUNT * number]
        && words[start + 1] == low
        && (!KeyWords.isOutside(low) || Objects.equals(objects[number], outside.get(id)));
  }

  private static int hashIn(long slot) {
    return (int) (slot >>> Integer.SIZE);
  }

  private int home(int hash) {
    return (int) (Integer.toUnsignedLong(hash) * slots.length >>> Integer.SIZE);
  }

  private int after(int slot) {
    return slot + 1 & slots.length - 1;
  }

  /** Adds the key that has just not been found, and returns the id of its record. */
  public int addSought() {
    int id = records.allocate();
    long low = spelt[KeyWords.COUNT * sought + 1];
    records.set(id, 0, spelt[KeyWords.COUNT * sought]);
    records.set(id, 1, low);
    if (KeyWords.isOutside(low) && objects[sought] != null) {
      outside.put(id, objects[sought]);
    }
    place((long) hashes[sought] << Integer.SIZE | id);
    if (2 * ++size > slots.length) {
      resize(2 * slots.length);
    }
    return id;
  }

  private void place(long entry) {
    int slot = home(hashIn(entry));
    while (slots[slot] != 0) {
      slot = after(slot);
    }
    slots[slot] = entry;
  }

  private void resize(int length) {
    long[] old = slots;
    slots = new long[length];
    for (long entry : old) {
      if (entry != 0) {
        place(entry);
      }
    }
  }

  /** Removes a key. Later ones move into the gap, so that no search stops short. */
  public void remove(int id) {
    int gap = homeOf(id);
    while ((int) slots[gap] != id) {
      gap = after(gap);
    }
    int mask = slots.length - 1;
    for (int slot = after(gap); slots[slot] != 0; slot = after(slot)) {
      if ((slot - home(hashIn(slots[slot])) & mask) >= (slot - gap & mask)) {
        slots[gap] = slots[slot];
        gap = slot;
      }
    }
    slots[gap] = 0;
    isLikelySure = false;
    outside.take(id);
    records.free(id);
    size--;
    if (slots.length > FEWEST_SLOTS && size < slots.length / 16) {
      resize(slots.length / 2);
    }
  }

  private int homeOf(int id) {
    return home(KeyWords.hash(records.get(id, 0), records.get(id, 1)));
  }

  /** Reads what {@link #remove} will need, to bring it into the cache. */
  public long fetchSlot(int id) {
    return slots[homeOf(id)];
  }

  @SuppressWarnings("unchecked") // The caller knows what it has added.
  public <K> K key(int id) {
    long low = records.get(id, 1);
    return (K) (KeyWords.isOutside(low) ? outside.get(id) : KeyWords.read(records.get(id, 0), low));
  }

  /** Writes a key as {@link StateWriter#value} does, but makes no object of a text. */
  public void save(int id, StateWriter out) {
    long low = records.get(id, 1);
    if (KeyWords.isText(low)) {
      out.asciiValue(records.get(id, 0), low, (byte) low);
    } else {
      out.value(key(id));
    }
  }

  /**
   * Its records as entries of saved state, whose numbers are their ids. The function brings into
   * the cache what a record refers to.
   */
  public Entries entries(Saving saving, IntToLongFunction fetchMore) {
    return new Entries() {
      @Override
      public int size() {
        return size;
      }

      @Override
      public int limit() {
        return records.limit();
      }

      @Override
      protected long inUse(int first) {
        return records.inUse(first);
      }

      @Override
      protected void fetch(int first, long bits) {
        long wanted = bits & records.inUse(first);
        long sum = 0;
        for (long left = wanted; left != 0; left &= left - 1) {
          sum += records.fetch(first + Long.numberOfTrailingZeros(left));
        }
        for (long left = wanted; left != 0; left &= left - 1) {
          sum += fetchMore.applyAsLong(first + Long.numberOfTrailingZeros(left));
        }
        fetched += sum;
      }

      @Override
      public void write(int id, StateWriter out) {
        if ((records.inUse(id) & 1L << id) != 0) {
          saving.save(id, out);
        }
      }
    };
  }

  public Handle handle(int id) {
    return new Handle(id);
  }

  /**
   * Looks up the keys that come next, which brings their records into the cache. It returns their
   * ids from 1 on, with NONE for those that it has not found at once.
   */
  public int[] expect(IntFunction<?> keys, int from, int to) {
    int count = to - from;
    if (count >= hashes.length) {
      spelt = new long[KeyWords.COUNT * (count + 1)];
      hashes = new int[count + 1];
      likely = new int[count + 1];
    }
    // Storing into a young array spares the collector's barrier most of its work.
    objects = new Object[count + 1];
    for (int number = 1; number <= count; number++) {
      objects[number] = keys.apply(from + number - 1);
    }
    fetched += fetchKeys(count);
    for (int number = 1; number <= count; number++) {
      spell(number);
    }
    findLikely(count);
    isLikelySure = true;
    return likely;
  }

  /** Each loop is so short that the processor has many of its loads under way at once. */
  private void findLikely(int count) {
    fetched += fetchSlots(count);
    for (int number = 1; number <= count; number++) {
      int slot = home(hashes[number]);
      while (hashIn(slots[slot]) != hashes[number] && slots[slot] != 0) {
        slot = after(slot);
      }
      likely[number] = (int) slots[slot];
    }
    fetched += fetchRecords(count);
    for (int number = 1; number <= count; number++) {
      if (likely[number] != NONE && !hasKey(likely[number], number)) {
        likely[number] = NONE;
      }
    }
  }

  private long fetchKeys(int count) {
    long sum = 0;
    for (int number = 1; number <= count; number++) {
      sum += fetchText(objects[number]);
    }
    return sum;
  }

  private static int fetchText(Object key) {
    return key instanceof String text ? text.length() : 0;
  }

  private long fetchSlots(int count) {
    long sum = 0;
    for (int number = 1; number <= count; number++) {
      sum += slots[home(hashes[number])];
    }
    return sum;
  }

  private long fetchRecords(int count) {
    long sum = 0;
    for (int number = 1; number <= count; number++) {
      int id = likely[number];
      sum += id == NONE ? 0 : records.get(id, 0) + records.get(id, lastFetched);
    }
    for (int number = 1; number <= count && !outside.isUnused(); number++) {
      sum += fetchText(outside.get(likely[number]));
    }
    return sum;
  }
}
