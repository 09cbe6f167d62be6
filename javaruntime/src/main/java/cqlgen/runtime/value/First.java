package cqlgen.runtime.value;

/** The accumulator of firstval(x). */
public final class First<T> {
  private T value;
  private boolean seen;

  /** Makes an empty accumulator. */
  public First() {}

  /** Keeps a value, even NULL, if it is the first. */
  public void add(T x) {
    if (!seen) {
      value = x;
      seen = true;
    }
  }

  /** Adds the values of a later slice. */
  public void merge(First<T> later) {
    if (later.seen) {
      add(later.value);
    }
  }

  /** Forgets all values. */
  public void reset() {
    value = null;
    seen = false;
  }

  /** The first value, or NULL if there are no values. */
  public T result() {
    return value;
  }
}
