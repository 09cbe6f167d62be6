package cqlgen.runtime.value;

/** The accumulator of sum(x) for floating numbers. */
public final class DoubleSum extends DoubleTotal {
  /** Makes an empty accumulator. */
  public DoubleSum() {}

  /** The sum, rounded once, or NULL if there are no values. */
  public Double result() {
    return count == 0 ? null : Fit.finite(total.rounded(), "sum");
  }
}
