package cqlgen.runtime.value;

import cqlgen.runtime.state.Savable;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;

/** The accumulator of avg(x) for integers. */
public final class LongAvg implements Savable {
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

  @Override
  public void save(StateWriter state) {
    sum.save(state);
  }

  @Override
  public void restore(StateReader state) {
    sum.restore(state);
  }

  /** The sum, rounded to a DOUBLE, over the count, or NULL if there are no values. */
  public Double result() {
    return sum.count() == 0 ? null : sum.rounded() / sum.count();
  }
}
