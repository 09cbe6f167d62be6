package cqlgen.runtime.value;

/** The accumulator of max(x). */
public final class Max<T extends Comparable<T>> {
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

  /** Forgets all values. */
  public void reset() {
    greatest = null;
  }

  /** The greatest value, or NULL if there are no values. */
  public T result() {
    return greatest;
  }
}
