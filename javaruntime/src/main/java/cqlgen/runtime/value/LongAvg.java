package cqlgen.runtime.value;

/** The accumulator of avg(x) for integers. */
public final class LongAvg {
  private final LongSum sum = new LongSum();

  /** Makes an empty accumulator. */
  public LongAvg() {}

  /** Takes a value into account unless it is NULL. */
  public void add(Long x) {
    sum.add(x);
  }

  /** Undoes {@code add} exactly. */
  public void remove(Long x) {
    sum.remove(x);
  }

  /** Adds the values of a later slice. */
  public void merge(LongAvg later) {
    sum.merge(later.sum);
  }

  /** Forgets all values. */
  public void reset() {
    sum.reset();
  }

  /** The sum, rounded to a DOUBLE, over the count, or NULL if there are no values. */
  public Double result() {
    return sum.count() == 0 ? null : sum.rounded() / sum.count();
  }
}
