package cqlgen.runtime.value;

import cqlgen.runtime.state.Packable;
import cqlgen.runtime.state.Savable;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;

/** The accumulator of avg(x) for integers. */
public final class LongAvg implements Savable, Packable {
  public static final int WORDS = LongSum.WORDS;

  private final LongSum sum = new LongSum();

  /** Makes an empty accumulator. */
  public LongAvg() {}

  /** Takes a value into account. */
  public void add(long x) {
    sum.add(x);
  }

  /** Undoes {@code add} exactly. */
  public void remove(long x) {
    sum.remove(x);
  }

  /** Whether the result is NULL. */
  public boolean isNull() {
    return sum.isNull();
  }

  /** Adds the values of a later slice. */
  public void merge(LongAvg later) {
    sum.merge(later.sum);
  }

  @Override
  public int pack(long[] words, int start) {
    return sum.pack(words, start);
  }

  @Override
  public int unpack(long[] words, int start) {
    return sum.unpack(words, start);
  }

  @Override
  public void save(StateWriter state) {
    sum.save(state);
  }

  @Override
  public void restore(StateReader state) {
    sum.restore(state);
  }

  /** The sum, rounded to a DOUBLE, over the count, or 0 if there are no values. */
  public double result() {
    return sum.count() == 0 ? 0 : sum.rounded() / sum.count();
  }
}
