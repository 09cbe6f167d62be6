package cqlgen.runtime.state;

import java.util.Arrays;

/**
 * The entries of some state by number, and which of them have changed. A checkpoint is a cut: the
 * entries that it lacks are then owed, and each is written before it changes or by a {@link Sweep}.
 */
public abstract class Entries {
  private static final int FEWEST_WORDS = 16;

  /** A bit for each entry that has changed since the last cut. It is null until they are noted. */
  private long[] changed;

  /** Likewise, between that cut and the one before. */
  private long[] changedBefore = {};

  /** The newest of the cuts that still lack entries, or null. */
  Owed owed;

  /** How many there are. */
  public abstract int size();

  /** All numbers are below this. */
  public abstract int limit();

  /** Writes an entry with its key, or nothing if the number is free. It changes no entry. */
  public abstract void write(int number, StateWriter out);

  /** Has a bit for each of 64 numbers from the first, unless that one is surely free. */
  protected long inUse(int first) {
    return -1L;
  }

  /** Brings the entries into the cache that have a bit, counting from a number. */
  protected void fetch(int first, long bits) {}

  /** Has changes noted from now on. It comes before the first entry. */
  public final void track() {
    changed = new long[FEWEST_WORDS];
  }

  public final boolean isTracked() {
    return changed != null;
  }

  /** Brings into the cache what a change of some entries needs. The result means nothing. */
  public final long expect(int[] numbers) {
    long sum = 0;
    for (int i = 0; changed != null && i < numbers.length; i++) {
      int word = numbers[i] >>> 6;
      sum += (word < changed.length ? changed[word] : 0) + (owed == null ? 0 : owed.word(word));
    }
    return sum;
  }

  /** Must come before the entry with a number is made, changed or removed. */
  public final void change(int number) {
    if (changed == null) {
      return;
    }
    int word = number >>> 6;
    if (word >= changed.length) {
      changed = Arrays.copyOf(changed, 2 * word);
    }
    changed[word] |= 1L << number;
    for (Owed cut = owed; cut != null; cut = cut.earlier) {
      cut.settle(number);
    }
  }

  /** Takes the place of {@link #change} for a number that was free until just now. */
  public final void occupy(int number) {
    for (Owed cut = owed; cut != null; cut = cut.earlier) {
      cut.settleAsFree(number);
    }
    change(number);
  }

  /** Ends an interval, and returns a bit for each entry that has changed in the last two. */
  final long[] cut(int limit) {
    int words = (limit + 63) >>> 6;
    long[] bits = Arrays.copyOf(changedBefore, words);
    for (int word = Math.min(words, changed.length) - 1; word >= 0; word--) {
      bits[word] |= changed[word];
    }
    changedBefore = changed;
    changed = new long[Math.max(words, FEWEST_WORDS)];
    return bits;
  }
}
