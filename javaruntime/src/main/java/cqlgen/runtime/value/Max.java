package cqlgen.runtime.value;

import cqlgen.runtime.state.Savable;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;

/** The accumulator of max(x). */
public final class Max<T extends Comparable<T>> implements Savable {
  private T greatest;

  /** A copy of a Long, whose box lies among old events and has long left the cache. */
  private long unboxed;

  /** Makes an empty accumulator. */
  public Max() {}

  /** Takes a value into account unless it is NULL. */
  public void add(T x) {
    if (x instanceof Long number) {
      if (greatest == null || number > unboxed) {
        greatest = x;
        unboxed = number;
      }
    } else if (x != null && (greatest == null || Order.compareWithScale(x, greatest) > 0)) {
      greatest = x;
    }
  }

  /** Adds the values of a later slice. */
  public void merge(Max<T> later) {
    add(later.greatest);
  }

  @Override
  public void save(StateWriter state) {
    state.value(greatest);
  }

  @Override
  public void restore(StateReader state) {
    add(state.<T>value());
  }

  /** The greatest value, or NULL if there are no values. */
  public T result() {
    return greatest;
  }
}
