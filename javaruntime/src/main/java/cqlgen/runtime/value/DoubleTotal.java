package cqlgen.runtime.value;

import cqlgen.runtime.state.Packable;
import cqlgen.runtime.state.Savable;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;

/** The count and sum of floating numbers. It is exact, and so depends on no order. */
public abstract class DoubleTotal implements Savable, Packable {
  public static final int WORDS = 1 + ExactSum.WORDS;

  final ExactSum total = new ExactSum();
  long count;

  DoubleTotal() {}

  /** Takes a value into account. */
  public final void add(double x) {
    total.add(x);
    count++;
  }

  /** Undoes {@code add} exactly. */
  public final void remove(double x) {
    total.add(-x);
    total.settle();
    count--;
  }

  /** Whether the result is NULL. */
  public final boolean isNull() {
    return count == 0;
  }

  /** Adds the values of a later slice. */
  public final void merge(DoubleTotal later) {
    total.merge(later.total);
    count += later.count;
  }

  @Override
  public final int pack(long[] words, int start) {
    words[start] = count;
    return total.pack(words, start + 1);
  }

  @Override
  public final int unpack(long[] words, int start) {
    count = words[start];
    return total.unpack(words, start + 1);
  }

  @Override
  public final boolean fits() {
    return total.fits();
  }

  @Override
  public final void save(StateWriter state) {
    total.save(state);
    state.number(count);
  }

  @Override
  public final void restore(StateReader state) {
    total.restore(state);
    count = state.number();
  }
}
