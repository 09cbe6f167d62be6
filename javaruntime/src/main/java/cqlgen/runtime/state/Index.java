package cqlgen.runtime.state;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Finds items by key, in a table with linear probing. Unlike a HashMap it shrinks when they leave.
 * Null is a key like any other.
 */
public class Index<E extends Index.Item<?>> {
  /** Something with a key. */
  public static class Item<K> {
    public final K key;
    final int hash;

    protected Item(K key) {
      this.key = key;
      this.hash = hashOf(key);
    }
  }

  private static final int FEWEST_SLOTS = 16;

  /** Written only so that the JIT keeps the loads behind it. */
  long fetched;

  private E[] slots = newArray(FEWEST_SLOTS);

  /** Zero for an empty slot. */
  private int[] hashes = new int[FEWEST_SLOTS];

  private int size;

  @SuppressWarnings("unchecked") // The array never leaves this class.
  private E[] newArray(int length) {
    return (E[]) new Item<?>[length];
  }

  /**
   * Mixes differently from the routing between tasks, whose keys would otherwise crowd together.
   */
  private static int hashOf(Object key) {
    int mixed = Objects.hashCode(key) * 0x85EBCA6B;
    return mixed ^ mixed >>> 15 | Integer.MIN_VALUE;
  }

  public final int size() {
    return size;
  }

  /** The item with a key, or null. */
  public E get(Object key) {
    int hash = hashOf(key);
    int mask = hashes.length - 1;
    for (int slot = hash & mask; hashes[slot] != 0; slot = slot + 1 & mask) {
      if (hashes[slot] == hash && Objects.equals(key, slots[slot].key)) {
        return slots[slot];
      }
    }
    return null;
  }

  /** Adds an item whose key is new. */
  public void add(E item) {
    place(item, item.hash);
    size++;
    reserve(0);
  }

  final void reserve(int more) {
    if (2 * (size + more) > slots.length) {
      resize(4 * Integer.highestOneBit(size + more));
    }
  }

  private void place(E item, int hash) {
    int mask = hashes.length - 1;
    int slot = hash & mask;
    while (hashes[slot] != 0) {
      slot = slot + 1 & mask;
    }
    slots[slot] = item;
    hashes[slot] = hash;
  }

  /** Removes an item if it is here. Later ones move into the gap, so that no search stops short. */
  @SuppressWarnings("PMD.CompareObjectsWithEquals") // Its identity saves a look at each key.
  public void remove(E item) {
    int mask = hashes.length - 1;
    int gap = item.hash & mask;
    while (slots[gap] != item) {
      if (hashes[gap] == 0) {
        return;
      }
      gap = gap + 1 & mask;
    }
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
    E[] oldSlots = slots;
    int[] oldHashes = hashes;
    slots = newArray(length);
    hashes = new int[length];
    for (int slot = 0; slot < oldSlots.length; slot++) {
      if (oldHashes[slot] != 0) {
        place(oldSlots[slot], oldHashes[slot]);
      }
    }
  }

  /** All the items, in no order. */
  public final Stream<E> stream() {
    return Arrays.stream(slots).filter(Objects::nonNull);
  }

  private static long fetchKey(Object key) {
    return key instanceof String text && !text.isEmpty() ? text.charAt(text.length() - 1) : 0;
  }

  /**
   * Each pass follows one more reference, in a loop so short that the processor has many loads
   * under way at once.
   */
  final void fetch(Item<?>[] items) {
    long sum = 0;
    for (Item<?> item : items) {
      sum += item == null ? 0 : item.hash;
    }
    for (Item<?> item : items) {
      sum += item == null ? 0 : fetchKey(item.key);
    }
    fetched += sum;
  }
}
