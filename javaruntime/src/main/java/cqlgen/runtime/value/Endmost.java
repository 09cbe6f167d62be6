package cqlgen.runtime.value;

import cqlgen.runtime.state.Savable;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;

/** The value at one end of some events, even if that is NULL. */
public abstract class Endmost<T> implements Savable {
  T value;
  boolean seen;

  Endmost() {}

  /** Takes the value of the next event into account. */
  public abstract void add(T x);

  /** Adds the values of a later slice. */
  public final void merge(Endmost<T> later) {
    if (later.seen) {
      add(later.value);
    }
  }

  @Override
  public final void save(StateWriter state) {
    state.flag(seen);
    state.value(value);
  }

  @Override
  public final void restore(StateReader state) {
    seen = state.flag();
    value = state.value();
  }

  /** The value, or NULL if there are no values. */
  public final T result() {
    return value;
  }
}
