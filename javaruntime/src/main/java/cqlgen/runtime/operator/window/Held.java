package cqlgen.runtime.operator.window;

import cqlgen.runtime.state.Holds;
import cqlgen.runtime.value.Turn;

/** A row from its arrival until it has left. Each operator adds what it needs to know of it. */
public class Held<T> {
  public final T row;

  public Object instance;

  /** Null until it has entered. */
  public Turn turn;

  /** What it slides, turns over or sorts by. */
  long at;

  /** What tells it apart, or which rows it looks back at. */
  Object key;

  byte[] order;

  /** Null if the row will never leave. */
  Holds.Hold hold;

  /** Where it arrived, or null if it was restored apart from that. */
  WindowPartition<T, ?> partition;

  /** Null unless it is saved apart from its partition. */
  Stowage.Stowed stowed;

  protected Held(T row) {
    this.row = row;
  }
}
