package cqlgen.runtime.operator;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * An aggregate's groups by key, in a table with linear probing. Unlike a HashMap it can fetch many
 * groups from memory at once, and it shrinks when they leave.
 */
final class Groups<I, K, P extends Partial<I, P>> {
  private static final int FEWEST_SLOTS = 16;
  private static final int FETCHED_TOGETHER = 64;
  private static final int GROUPS_THAT_STAY_CACHED = 1000;

  /** Written only so that the JIT keeps the loads behind it. */
  long fetched;

  private Group<I, K, P>[] slots = newArray(FEWEST_SLOTS);

  /** Zero for an empty slot. */
  private int[] hashes = new int[FEWEST_SLOTS];

  private int size;

  @SuppressWarnings("unchecked") // The array never leaves this class.
  private Group<I, K, P>[] newArray(int length) {
    return (Group<I, K, P>[]) new Group<?, ?, ?>[length];
  }

  /**
   * Mixes differently from the routing between tasks, whose keys would otherwise crowd together.
   */
  private static int hashOf(Object key) {
    int mixed = Objects.hashCode(key) * 0x85EBCA6B;
    return mixed ^ mixed >>> 15 | Integer.MIN_VALUE;
  }

  /** The key's slot, or the empty one where it would go. */
  private int slotOf(Object key, int hash) {
    int mask = hashes.length - 1;
    int slot = hash & mask;
    while (hashes[slot] != 0 && (hashes[slot] != hash || !Objects.equals(key, slots[slot].key))) {
      slot = slot + 1 & mask;
    }
    return slot;
  }

  Group<I, K, P> get(K key) {
    return slots[slotOf(key, hashOf(key))];
  }

  void add(Group<I, K, P> group) {
    place(group, hashOf(group.key));
    size++;
    if (2 * size > slots.length) {
      resize(2 * slots.length);
    }
  }

  private void place(Group<I, K, P> group, int hash) {
    int slot = slotOf(group.key, hash);
    slots[slot] = group;
    hashes[slot] = hash;
  }

  /** Moves later groups back into the gap, so that no search stops short of them. */
  void remove(K key) {
    int mask = hashes.length - 1;
    int gap = slotOf(key, hashOf(key));
    for (int slot = gap + 1 & mask; hashes[slot] != 0; slot = slot + 1 & mask) {
      if ((slot - hashes[slot] & mask) >= (slot - gap & mask)) {
        slots[gap] = slots[slot];
        hashes[gap] = hashes[slot];
        gap = slot;
      }
    }
    slots[gap] = null;
    hashes[gap] = 0;
    size--;
    if (slots.length > FEWEST_SLOTS && 16 * size < slots.length) {
      resize(slots.length / 2);
    }
  }

  private void resize(int length) {
    Group<I, K, P>[] oldSlots = slots;
    int[] oldHashes = hashes;
    slots = newArray(length);
    hashes = new int[length];
    for (int slot = 0; slot < oldSlots.length; slot++) {
      if (oldHashes[slot] != 0) {
        place(oldSlots[slot], oldHashes[slot]);
      }
    }
  }

  Stream<Group<I, K, P>> stream() {
    return Arrays.stream(slots).filter(Objects::nonNull);
  }

  /**
   * Brings the groups of some keys into the cache. Each pass follows one more reference, in a loop
   * so short that the processor has many loads under way at once.
   */
  void fetch(IntFunction<K> keys, int from, int to) {
    if (size < GROUPS_THAT_STAY_CACHED) {
      return;
    }
    int[] wanted = new int[to - from];
    for (int i = from; i < to; i++) {
      wanted[i - from] = hashOf(keys.apply(i));
    }
    int mask = hashes.length - 1;
    long sum = 0;
    for (int hash : wanted) {
      sum += hashes[hash & mask] + (slots[hash & mask] == null ? 0 : 1);
    }
    Group<I, K, P>[] found = newArray(wanted.length);
    int count = 0;
    for (int hash : wanted) {
      int slot = hash & mask;
      while (hashes[slot] != 0 && hashes[slot] != hash) {
        slot = slot + 1 & mask;
      }
      if (hashes[slot] != 0) {
        found[count++] = slots[slot];
      }
    }
    for (int i = 0; i < count; i++) {
      sum += found[i].newestStart();
    }
    for (int i = 0; i < count; i++) {
      sum += found[i].fetch();
    }
    fetched = sum;
  }

  /**
   * Visits groups in order, and fetches a few at a time likewise, which halves a snapshot's cost.
   */
  void visit(List<Group<I, K, P>> all, Consumer<Group<I, K, P>> visitor) {
    for (int from = 0; from < all.size(); from += FETCHED_TOGETHER) {
      int to = Math.min(from + FETCHED_TOGETHER, all.size());
      long sum = 0;
      for (int i = from; i < to; i++) {
        sum += all.get(i).newestStart();
      }
      for (int i = from; i < to; i++) {
        sum += all.get(i).fetch() + all.get(i).oldestStart();
      }
      for (int i = from; i < to; i++) {
        sum += all.get(i).fetchSlices();
      }
      fetched = sum;
      all.subList(from, to).forEach(visitor);
    }
  }
}
