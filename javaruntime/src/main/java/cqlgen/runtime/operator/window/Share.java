package cqlgen.runtime.operator.window;

import cqlgen.runtime.state.StateWriter;
import cqlgen.runtime.value.Turn;

/**
 * What one row, or pair of rows, gives to the aggregates of its group. Each aggregating query has
 * its own class, whose constructor evaluates the arguments.
 */
public interface Share<T> {
  void addTo(T total, Turn turn);

  /** Undoes {@link #addTo} exactly. A window that no row leaves does without it. */
  default void removeFrom(T total, Turn turn) {
    throw new IllegalStateException("a row has left a window that keeps all");
  }

  /**
   * Writes the arguments, which may have read a clock. Only a row that will leave has them kept.
   */
  default void save(StateWriter state) {
    throw new IllegalStateException("a window has kept a share that it has no use for");
  }
}
