package cqlgen.runtime.value;

import cqlgen.runtime.state.Packable;
import cqlgen.runtime.state.Savable;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;

/** The accumulator of sum(x) for integers. It adds in 128 bits, so only the result can overflow. */
public final class LongSum implements Savable, Packable {
  public static final int WORDS = 3;

  private long high;
  private long low;
  private long count;

  /** Makes an empty accumulator. */
  public LongSum() {}

  /** Takes a value into account. */
  public void add(long x) {
    addWords(x >> 63, x);
    count++;
  }

  /** Undoes {@code add} exactly. */
  public void remove(long x) {
    addWords(x > 0 ? -1 : 0, -x);
    count--;
  }

  /** Whether the result is NULL. */
  public boolean isNull() {
    return count == 0;
  }

  /** Adds the values of a later slice. */
  public void merge(LongSum later) {
    addWords(later.high, later.low);
    count += later.count;
  }

  @Override
  public int pack(long[] words, int start) {
    words[start] = high;
    words[start + 1] = low;
    words[start + 2] = count;
    return start + WORDS;
  }

  @Override
  public int unpack(long[] words, int start) {
    high = words[start];
    low = words[start + 1];
    count = words[start + 2];
    return start + WORDS;
  }

  @Override
  public void save(StateWriter state) {
    state.number(high);
    state.number(low);
    state.number(count);
  }

  @Override
  public void restore(StateReader state) {
    high = state.number();
    low = state.number();
    count = state.number();
  }

  /** The sum, or 0 if there are no values. */
  public long result() {
    if (!isLong()) {
      throw Overflow.of("sum", "BIGINT");
    }
    return low;
  }

  long count() {
    return count;
  }

  Dyadic exact() {
    return Dyadic.ofWords(high, low);
  }

  double rounded() {
    return isLong() ? low : exact().rounded();
  }

  private boolean isLong() {
    return high == low >> 63;
  }

  private void addWords(long otherHigh, long otherLow) {
    high += otherHigh + carry(low, otherLow);
    low += otherLow;
  }

  /** The carry out of the unsigned sum of two words. */
  static long carry(long a, long b) {
    return ((a & b) | ((a | b) & ~(a + b))) >>> 63;
  }
}
