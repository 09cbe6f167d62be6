package cqlgen.runtime.value;

import cqlgen.runtime.state.Savable;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.math.BigDecimal;

/** The accumulator of avg(x) for DECIMAL. */
public final class BigDecimalAvg implements Savable {
  private final BigDecimalSum sum = new BigDecimalSum();

  /** Makes an empty accumulator. */
  public BigDecimalAvg() {}

  /** Takes a value into account unless it is NULL. */
  public void add(BigDecimal x) {
    sum.add(x);
  }

  /** Undoes {@link #add}. */
  public void remove(BigDecimal x) {
    sum.remove(x);
  }

  /** Adds the values of a later slice. */
  public void merge(BigDecimalAvg later) {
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
    return sum.average();
  }
}
