package cqlgen.runtime.value;

/** The accumulator of avg(x) for floating numbers. Its result fits even where the sum does not. */
public final class DoubleAvg {
  private static final int SHIFT = 64;

  private final ExactSum total = new ExactSum();
  private long count;

  /** Makes an empty accumulator. */
  public DoubleAvg() {}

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
  public void merge(DoubleAvg later) {
    total.merge(later.total);
    count += later.count;
  }

  /** Forgets all values. */
  public void reset() {
    total.reset();
    count = 0;
  }

  /** The rounded sum over the count, or NULL if there are no values. */
  public Double result() {
    if (count == 0) {
      return null;
    }
    double sum = total.rounded();
    if (Double.isFinite(sum)) {
      return sum / count;
    }
    double mean = Math.scalb(total.exact().scaled(-SHIFT).rounded() / count, SHIFT);
    return Math.min(Math.max(mean, -Double.MAX_VALUE), Double.MAX_VALUE);
  }
}
