package cqlgen.runtime.value;

import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;

/** A {@link Picker} of values that are objects. */
public final class ObjectPick<T extends Comparable<T>> extends Picker {
  private T value;

  public ObjectPick(Pick pick) {
    super(pick);
  }

  /** Takes a value into account. */
  public void add(T x) {
    int order = ranks() && !isNull() ? Order.compareWithScale(x, value) : 0;
    if (takes(order < 0, order > 0)) {
      value = x;
    }
  }

  /** Adds the values of a later slice. */
  public void merge(ObjectPick<T> later) {
    if (needsValueOf(later)) {
      add(later.value);
    }
  }

  /** The value, or null for NULL. */
  public T result() {
    return isNull() ? null : value;
  }

  @Override
  void write(StateWriter state) {
    state.value(value);
  }

  @Override
  void read(StateReader state) {
    value = state.valueOr(null);
  }
}
