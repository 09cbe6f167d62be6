package cqlgen.runtime.value;

/** The accumulator of firstval(x). */
public final class First<T> extends Endmost<T> {
  /** Makes an empty accumulator. */
  public First() {}

  @Override
  public void add(T x) {
    if (!seen) {
      value = x;
      seen = true;
    }
  }
}
