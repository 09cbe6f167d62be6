package cqlgen.runtime.value;

import cqlgen.runtime.state.Savable;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;

/** The accumulator of min(x). */
public final class Min<T extends Comparable<T>> implements Savable {
  private T least;

  /** A copy of a Long, whose box lies among old events and has long left the cache. */
  private long unboxed;

  /** Makes an empty accumulator. */
  public Min() {}

  /** Takes a value into account unless it is NULL. */
  public void add(T x) {
    if (x instanceof Long number) {
      if (least == null || number < unboxed) {
        least = x;
        unboxed = number;
      }
    } else if (x != null && (least == null || Order.compareWithScale(x, least) < 0)) {
      least = x;
    }
  }

  /** Adds the values of a later slice. */
  public void merge(Min<T> later) {
    add(later.least);
  }

  @Override
  public void save(StateWriter state) {
    state.value(least);
  }

  @Override
  public void restore(StateReader state) {
    add(state.<T>value());
  }

  /** The least value, or NULL if there are no values. */
  public T result() {
    return least;
  }
}
