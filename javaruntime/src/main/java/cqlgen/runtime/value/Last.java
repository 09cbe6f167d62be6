package cqlgen.runtime.value;

/** The accumulator of lastval(x). */
public final class Last<T> extends Endmost<T> {
  /** Makes an empty accumulator. */
  public Last() {}

  @Override
  public void add(T x) {
    value = x;
    seen = true;
  }
}
