package cqlgen.runtime.state;

import java.util.Arrays;

/**
 * What one cut lacks of one {@link Entries}. It writes blocks, each of which has the part's place
 * in its operator, and then records: the step from the last number, a length, and the entry.
 */
final class Owed {
  /** So many entries take well under a millisecond. */
  private static final int WORDS_IN_STEP = 32;

  /** The cut before, while that lacks entries too. */
  Owed earlier;

  private final Sweep sweep;
  private final int part;
  private final Entries entries;
  private final int limit;
  private final long[] bits;
  private int nextWord;

  /** Null until there is a record for it. */
  private StateWriter block;

  private int lastNumber;

  Owed(Sweep sweep, int part, Entries entries) {
    this.sweep = sweep;
    this.part = part;
    this.entries = entries;
    limit = entries.limit();
    bits = entries.cut(limit);
    dropBeyondLimit();
    earlier = entries.owed;
    entries.owed = this;
  }

  private void dropBeyondLimit() {
    if (bits.length > 0) {
      bits[bits.length - 1] &= -1L >>> -limit;
    }
  }

  /** The numbers of all entries at the cut are below this. */
  int limitInUse() {
    int words = bits.length;
    while (words > 0 && entries.inUse(words - 1 << 6) == 0) {
      words--;
    }
    return Math.min(limit, words << 6);
  }

  long word(int index) {
    return index < bits.length ? bits[index] : 0;
  }

  long count() {
    return Arrays.stream(bits).map(Long::bitCount).sum();
  }

  void takeAll() {
    Arrays.setAll(bits, word -> entries.inUse(word << 6));
    dropBeyondLimit();
  }

  /** Writes an entry if it is owed. */
  void settle(int number) {
    if (take(number)) {
      write(number);
    }
  }

  /** Likewise, for a number that had no entry at the cut. */
  void settleAsFree(int number) {
    if (take(number)) {
      end(begin(number));
    }
  }

  private boolean take(int number) {
    if (number >= limit || (bits[number >>> 6] & 1L << number) == 0) {
      return false;
    }
    bits[number >>> 6] &= ~(1L << number);
    return true;
  }

  /** Writes up to a block, and tells whether nothing is owed any more. */
  boolean step() {
    for (int words = 0; words < WORDS_IN_STEP && nextWord < bits.length; nextWord++) {
      if (bits[nextWord] == 0) {
        continue;
      }
      words++;
      int first = nextWord << 6;
      entries.fetch(first, bits[nextWord]);
      for (long left = bits[nextWord]; left != 0; left &= left - 1) {
        write(first + Long.numberOfTrailingZeros(left));
        if (block == null) {
          bits[nextWord] = left & left - 1;
          return false;
        }
      }
      bits[nextWord] = 0;
    }
    if (nextWord < bits.length) {
      return false;
    }
    handOver();
    leave();
    return true;
  }

  private void write(int number) {
    int start = begin(number);
    entries.write(number, block);
    end(start);
  }

  private int begin(int number) {
    if (block == null) {
      block = sweep.emptyBlock();
      block.count(part);
      lastNumber = 0;
    }
    block.count(number - lastNumber);
    lastNumber = number;
    return block.beginSized();
  }

  private void end(int start) {
    block.endSized(start);
    if (block.size() >= Sweep.BLOCK_BYTES) {
      handOver();
    }
  }

  private void handOver() {
    if (block != null) {
      sweep.add(block);
      block = null;
    }
  }

  @SuppressWarnings("PMD.CompareObjectsWithEquals")
  private void leave() {
    if (entries.owed == this) {
      entries.owed = earlier;
    }
    for (Owed later = entries.owed; later != null; later = later.earlier) {
      if (later.earlier == this) {
        later.earlier = earlier;
      }
    }
  }
}
