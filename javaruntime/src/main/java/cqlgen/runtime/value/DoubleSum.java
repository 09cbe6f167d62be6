package cqlgen.runtime.value;

/** The accumulator of sum(x) for floating numbers. It is exact, and so depends on no order. */
public final class DoubleSum {
  private final ExactSum total = new ExactSum();
  private long count;

  /** Makes an empty accumulator. */
  public DoubleSum() {}

  /** Takes a value into account unless it is NULL. */
  public void add(Double x) {
    if (x != null) {
      total.add(x);
      count++;
    }
  }

  /** Undoes {@code add} exactly. */
  public void remove(Double x) {
    if (x != null) {
      total.add(-x);
      total.settle();
      count--;
    }
  }

  /** Adds the values of a later slice. */
  public void merge(DoubleSum later) {
    total.merge(later.total);
    count += later.count;
  }

  /** Forgets all values. */
  public void reset() {
    total.reset();
    count = 0;
  }

  /** The sum, rounded once, or NULL if there are no values. */
  public Double result() {
    return count == 0 ? null : Fit.finite(total.rounded(), "sum");
  }
}
