package cqlgen.runtime.value;

/** The accumulator of lastval(x). */
public final class Last<T> {
  private T value;
  private boolean seen;

  /** Makes an empty accumulator. */
  public Last() {}

  /** Keeps a value, even NULL. */
  public void add(T x) {
    value = x;
    seen = true;
  }

  /** Adds the values of a later slice. */
  public void merge(Last<T> later) {
    if (later.seen) {
      add(later.value);
    }
  }

  /** Forgets all values. */
  public void reset() {
    value = null;
    seen = false;
  }

  /** The last value, or NULL if there are no values. */
  public T result() {
    return value;
  }
}
